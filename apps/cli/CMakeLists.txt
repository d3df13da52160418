find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sentei ${sources})
target_compile_definitions(sentei PRIVATE SENTEI_VERSION="${PROJECT_VERSION}")
target_link_libraries(sentei PRIVATE sentei_learners CLI11::CLI11)
