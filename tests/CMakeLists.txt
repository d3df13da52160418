find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(sentei_tests ${sources})
target_link_libraries(sentei_tests PRIVATE sentei_miners GTest::gtest_main)
# The brute-force oracles need some optimisation, but not enough to wait for.
target_compile_options(sentei_tests PRIVATE -O1)
