find_package(GTest REQUIRED NO_SYSTEM_ENVIRONMENT_PATH)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(sentei_tests ${sources})
sentei_group_by_folder(sentei_tests)
target_link_libraries(sentei_tests PRIVATE sentei_learners GTest::gtest_main)
target_compile_definitions(sentei_tests PRIVATE SENTEI_SHARED="${PROJECT_SOURCE_DIR}/../shared")
# The brute-force oracles need some optimisation, but not enough to wait for.
target_compile_options(sentei_tests PRIVATE -O1)

add_executable(own_criterion ${PROJECT_SOURCE_DIR}/docs/examples/own_criterion.cpp)
target_link_libraries(own_criterion PRIVATE sentei_miners)
set_target_properties(own_criterion PROPERTIES UNITY_BUILD OFF)
add_dependencies(sentei_tests own_criterion)
