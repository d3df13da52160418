# What the libraries link. Programs that use the installed package need them too.

# The compiler of the active conda environment goes with that environment's libraries.
if(DEFINED ENV{CONDA_PREFIX})
  string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/" sentei_conda_at)
  if(sentei_conda_at EQUAL 0)
    list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
  endif()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)

function(sentei_find_libraries)
  # With another compiler, a conda environment on the PATH would give some of them, and its headers
  # would then hide the system's for the rest. To build against one, name it in CMAKE_PREFIX_PATH.
  set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
  find_package(Boost CONFIG REQUIRED COMPONENTS iostreams)
  find_package(ICU REQUIRED COMPONENTS uc)
  find_package(TBB REQUIRED)
  find_package(fmt REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(nlohmann_json REQUIRED)
endfunction()
sentei_find_libraries()
