find_package(Boost REQUIRED COMPONENTS iostreams)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sentei_lib STATIC ${sources})
target_compile_features(sentei_lib PUBLIC cxx_std_20)
target_include_directories(sentei_lib PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sentei_lib PUBLIC Boost::headers TBB::tbb fmt::fmt
                                 PRIVATE Boost::iostreams ICU::uc PkgConfig::zstd
                                         nlohmann_json::nlohmann_json pugixml::pugixml)
