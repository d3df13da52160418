# `make conda` builds and tests this. Reading pyproject.toml needs rattler-build's --experimental.
context:
  version: ${{ load_from_file("../../pyproject.toml").project.version }}

recipe:
  name: sentei
  version: ${{ version }}

source:
  path: ../..

outputs:
  - staging:
      name: sentei-build
    requirements:
      build:
        - ${{ compiler("cxx") }}
        - ${{ stdlib("c") }}
        - cmake
        - ninja
        - pkg-config
      host:
        - cli11
        - cpp-httplib
        - expat
        - fmt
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
        - python 3.12.*
        - python-abi3
        - pip
        - nanobind
        - scikit-build-core
      # Only the headers of these are used.
      ignore_run_exports:
        from_package: [cpp-httplib, libhwy, xxhash]
    build:
      script:
        # rattler-build hides the caller's environment, so a compiler cache is passed on.
        env:
          CMAKE_CXX_COMPILER_LAUNCHER: ${{ env.get("CMAKE_CXX_COMPILER_LAUNCHER", default="") }}
          CCACHE_DIR: ${{ env.get("CCACHE_DIR", default="") }}
        content:
          - export CMAKE_BUILD_PARALLEL_LEVEL=$CPU_COUNT CMAKE_GENERATOR=Ninja
          - $PREFIX/bin/python -m pip install -v --no-build-isolation --no-deps -C build-dir=build .
          # The program itself takes the place of pip's script, which would start Python first.
          - rm $PREFIX/bin/sentei
          - cmake --install build --prefix $PREFIX --strip

  - package:
      name: sentei-cli
    inherit: sentei-build
    build:
      files: [bin/sentei, share/**]
    requirements:
      ignore_run_exports:
        by_name: [_python_abi3_support, cpython, python_abi]
    tests:
      - script: sentei --version
    about:
      summary: The command sentei, with its manual page and shell completions

  # It uses Python's stable ABI, so one build serves 3.12 and later.
  - package:
      name: sentei
    inherit: sentei-build
    build:
      python:
        version_independent: true
      files: [lib/python*/**]
      # rattler-build reckons search paths as if site-packages were in the prefix itself, though it
      # is installed in lib/python3.N. So ".." is what leads to lib.
      dynamic_linking:
        rpaths: [lib/, ..]
    requirements:
      host:
        - python 3.12.*
        - python-abi3
      run:
        - ${{ pin_subpackage("sentei-cli", exact=True) }}
        - python
        - numpy >=1.24
        - pandas >=2
        - scipy >=1.10
      run_constraints:
        - scikit-learn >=1.6
        - pyspark >=4
    tests:
      - python:
          imports: [sentei]
    about:
      summary: Exact mining of itemsets, sequences, trees and graphs, with readable classifiers

  - package:
      name: sentei-devel
    inherit: sentei-build
    build:
      files: [include/**, lib/cmake/**, lib/libsentei_*]
    requirements:
      ignore_run_exports:
        by_name: [_python_abi3_support, cpython, python_abi]
      # The library is static, so find_package(sentei) looks for all that it links.
      run:
        - expat
        - libboost-devel
        - nlohmann_json
        - pkg-config
        - re2
        - tbb-devel
        - zlib
    tests:
      - package_contents:
          include: [sentei/sentei.h]
    about:
      summary: Sentei's C++ library, for find_package(sentei)
