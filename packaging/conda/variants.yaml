# The oldest systems that the packages serve, and the GCC of conda-forge's cxx-compiler, with which
# users link the static library.
c_stdlib:
  - if: linux
    then: sysroot
  - if: osx
    then: macosx_deployment_target
c_stdlib_version:
  - if: linux
    then: "2.28"
  - if: osx
    then: "13.3"
cxx_compiler_version:
  - if: linux
    then: "15"
