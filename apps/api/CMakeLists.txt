# Front ends and users' programs see only the headers in sentei/ and those that they include. The
# rest of this folder, and every room below it, is private.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sentei_api STATIC ${sources})
add_library(sentei::api ALIAS sentei_api)
set_target_properties(sentei_api PROPERTIES EXPORT_NAME api)
set_property(GLOBAL APPEND PROPERTY SENTEI_ROOMS sentei_api)
sentei_group_by_folder(sentei_api)
target_compile_features(sentei_api PUBLIC cxx_std_20)
target_compile_options(sentei_api INTERFACE ${SENTEI_STOP_TOKEN_FLAG})
target_link_libraries(sentei_api PUBLIC Boost::headers fmt::fmt
                      PRIVATE sentei::learners sentei::requests sentei::similarity
                              sentei::summaries nlohmann_json::nlohmann_json)

set(public ${PROJECT_BINARY_DIR}/rooms/sentei_api)
set(private ${PROJECT_BINARY_DIR}/rooms/sentei_api_private)
file(REMOVE_RECURSE ${public} ${private})
sentei_link_files(${private} ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/*.h)
sentei_link_files(${public} ${CMAKE_CURRENT_SOURCE_DIR} sentei/*.h)
file(GLOB own_headers sentei/*.h)
sentei_reached_headers(reached ${own_headers})
sentei_link_files(${public} ${PROJECT_SOURCE_DIR} ${reached})
target_include_directories(sentei_api PRIVATE ${private} PUBLIC $<BUILD_INTERFACE:${public}>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/sentei>)

file(READ spacy_parser.py spacy_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS spacy_parser.py)
configure_file(spacy_script.h.in spacy_script.h @ONLY)
target_include_directories(sentei_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
