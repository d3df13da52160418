# cpp-httplib brings in OpenSSL and Brotli, whose loading would slow the start of every command by
# a third. So only a small module links it, and `explore` loads that from among the built-in files.
include(${PROJECT_SOURCE_DIR}/cmake/Httplib.cmake)
add_library(sentei_http MODULE http/httplib_server.cpp)
set_target_properties(sentei_http PROPERTIES UNITY_BUILD OFF PREFIX "" OUTPUT_NAME http)
target_link_libraries(sentei_http PRIVATE sentei_httplib)
sentei_offer_headers(sentei_http ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB_RECURSE web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
set(built_in ${web_files} ${PROJECT_SOURCE_DIR}/lib/render/page.css)
set(built_in_source ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
add_custom_command(OUTPUT ${built_in_source}
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${built_in};$<TARGET_FILE:sentei_http>"
                           -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/web -DOUTPUT=${built_in_source}
                           -P ${PROJECT_SOURCE_DIR}/cmake/BuildIn.cmake
                   DEPENDS ${built_in} sentei_http ${PROJECT_SOURCE_DIR}/cmake/BuildIn.cmake
                   COMMENT "Building in the explorer's files" VERBATIM)
# The linter leaves it out, as it may run before anything is built.
add_library(sentei_built_in OBJECT ${built_in_source})
set_target_properties(sentei_built_in PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
sentei_offer_headers(sentei_built_in ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sentei_explorer STATIC ${sources} $<TARGET_OBJECTS:sentei_built_in>)
sentei_group_by_folder(sentei_explorer)
sentei_offer_headers(sentei_explorer ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sentei_explorer PUBLIC sentei::api
                      PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
