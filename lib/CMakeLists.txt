file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sentei_lib STATIC ${sources})
sentei_group_by_folder(sentei_lib)
target_compile_features(sentei_lib PUBLIC cxx_std_20)
target_include_directories(sentei_lib PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/sentei>)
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
