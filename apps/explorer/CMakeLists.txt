# Debian's cpp-httplib brings in OpenSSL and Brotli, whose loading would slow the start of every
# command by a third. So only a small module links it, and `explore` loads that from among the
# built-in files. Only Linux can load a module from memory, so other systems link the server.
include(CMakeDependentOption)
cmake_dependent_option(SENTEI_HTTP_MODULE "Load the web server only for explore" ON
                       "CMAKE_SYSTEM_NAME STREQUAL Linux" OFF)
include(${PROJECT_SOURCE_DIR}/cmake/Httplib.cmake)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(SENTEI_HTTP_MODULE)
  add_library(sentei_http MODULE http/httplib_server.cpp)
  set_target_properties(sentei_http PROPERTIES PREFIX "" OUTPUT_NAME http)
  target_compile_definitions(sentei_http PRIVATE SENTEI_HTTP_MODULE)
  set(module $<TARGET_FILE:sentei_http>)
  list(APPEND sources http/module_loader.cpp)
  set(server ${CMAKE_DL_LIBS})
else()
  add_library(sentei_http STATIC http/httplib_server.cpp)
  set(server sentei_http)
endif()
set_target_properties(sentei_http PROPERTIES UNITY_BUILD OFF)
target_link_libraries(sentei_http PRIVATE sentei_httplib)
sentei_offer_headers(sentei_http ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB_RECURSE web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
set(built_in ${web_files} ${PROJECT_SOURCE_DIR}/lib/render/page.css ${module})
set(built_in_source ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
add_custom_command(OUTPUT ${built_in_source}
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${built_in}"
                           -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/web -DOUTPUT=${built_in_source}
                           -P ${PROJECT_SOURCE_DIR}/cmake/BuildIn.cmake
                   DEPENDS ${built_in} ${PROJECT_SOURCE_DIR}/cmake/BuildIn.cmake
                   COMMENT "Building in the explorer's files" VERBATIM)
# The linter leaves it out, as it may run before anything is built.
add_library(sentei_built_in OBJECT ${built_in_source})
set_target_properties(sentei_built_in PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
sentei_offer_headers(sentei_built_in ${CMAKE_CURRENT_SOURCE_DIR})

add_library(sentei_explorer STATIC ${sources} $<TARGET_OBJECTS:sentei_built_in>)
sentei_group_by_folder(sentei_explorer)
sentei_offer_headers(sentei_explorer ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sentei_explorer PUBLIC sentei::api
                      PRIVATE nlohmann_json::nlohmann_json ${server})
