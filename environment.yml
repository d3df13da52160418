# The compiler and every library, to build Sentei from source with no root. See docs/install.md.
name: sentei
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - binutils
  - cmake
  - make
  - ninja
  - pkg-config
  - cli11
  - cpp-httplib
  - expat
  - fmt
  - gtest
  - icu
  - libarchive
  - libboost-devel
  - libhwy
  - nlohmann_json
  - pugixml
  - re2
  - tbb-devel
  - xxhash
  - zlib
  - zstd
  # These are for the Python package.
  - python>=3.10
  - pip
  - nanobind
  - scikit-build-core
  - numpy
  - pandas
  - scipy
