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
sentei_group_by_folder(sentei_lib)
target_compile_features(sentei_lib PUBLIC cxx_std_20)
target_include_directories(sentei_lib PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sentei_lib PUBLIC Boost::headers TBB::tbb fmt::fmt
                                 PRIVATE Boost::iostreams ICU::uc PkgConfig::zstd
                                         nlohmann_json::nlohmann_json pugixml::pugixml)

# Boost.Graph's Graphviz header is slow to compile, and this file seldom changes.
set_source_files_properties(pictures/dot.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(READ pictures/page.css page_style)
file(READ pictures/page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pictures/page.css pictures/page.js)
configure_file(pictures/page_assets.h.in page_assets.h @ONLY)
target_include_directories(sentei_lib PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
