find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sentei ${sources})
sentei_group_by_folder(sentei)
# CLI11 is slow to compile, and this file seldom changes.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(sentei PRIVATE SENTEI_VERSION="${PROJECT_VERSION}")
target_link_libraries(sentei PRIVATE sentei_learners CLI11::CLI11)
