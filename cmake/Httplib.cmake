# Defines the target sentei_httplib. Debian compiles cpp-httplib into a library. Elsewhere it is a
# header alone, which is used without the TLS and compression that its CMake package would link.
add_library(sentei_httplib INTERFACE)
find_path(SENTEI_HTTPLIB_INCLUDE httplib.h REQUIRED NO_SYSTEM_ENVIRONMENT_PATH)
file(STRINGS ${SENTEI_HTTPLIB_INCLUDE}/httplib.h httplib_definitions REGEX "^inline Server::Server\\(")
if(httplib_definitions)
  find_package(Threads REQUIRED)
  target_include_directories(sentei_httplib SYSTEM INTERFACE ${SENTEI_HTTPLIB_INCLUDE})
  target_link_libraries(sentei_httplib INTERFACE Threads::Threads)
else()
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(sentei_httplib INTERFACE PkgConfig::httplib)
endif()
