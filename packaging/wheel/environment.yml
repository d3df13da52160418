# What makes and tests a wheel. The script `build` gives Python its version.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python
  - pip
  - scikit-build-core
  - nanobind
  - ninja
  - auditwheel>=6.4
  - patchelf
  - wheel
  - numpy
  - pandas
  - scipy
  - pytest
