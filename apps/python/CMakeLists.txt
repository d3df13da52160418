find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# nanobind uses the stable ABI, from Python 3.12, only if this target exists. FindPython makes it
# from CMake 3.26, and it differs from Python::Module on Windows alone.
if(NOT TARGET Python::SABIModule)
  add_library(Python::SABIModule ALIAS Python::Module)
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
sentei_group_by_folder(_core)
sentei_offer_headers(_core ${CMAKE_CURRENT_SOURCE_DIR})
get_target_property(nanobind_library _core LINK_LIBRARIES)
set_target_properties(${nanobind_library} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(${nanobind_library} PRIVATE -Wno-shadow)
target_link_libraries(_core PRIVATE sentei::api sentei_command_line)

target_compile_definitions(_core PRIVATE SENTEI_VERSION="${PROJECT_VERSION}")

# The package links the machine's libraries. `make wheel` gives a wheel that carries them.
install(TARGETS _core sentei DESTINATION sentei COMPONENT python EXCLUDE_FROM_ALL)

# With BUILD/package on PYTHONPATH, Python imports the package without installing it.
set(package ${PROJECT_BINARY_DIR}/package/sentei)
sentei_link_files(${package} ${CMAKE_CURRENT_SOURCE_DIR}/sentei sentei/*.py)
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/sentei ${package}/sentei SYMBOLIC)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
add_custom_target(python DEPENDS _core sentei)

# A module left by another configuration could be imported in place of this one.
get_target_property(suffix _core SUFFIX)
file(GLOB modules ${package}/_core.*.so)
list(REMOVE_ITEM modules ${package}/_core${suffix})
foreach(module IN LISTS modules)
  file(REMOVE ${module})
endforeach()
