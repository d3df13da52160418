# Builds the libraries that prepare-libcxx has unpacked in SOURCES.
cmake_minimum_required(VERSION 3.22)
project(libcxx_libraries LANGUAGES C CXX)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -w")
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_INSTALL_MESSAGE NEVER)
set(BUILD_SHARED_LIBS ON)
foreach(option TBB_TEST TBB_STRICT TBB_ENABLE_IPO TBBMALLOC_BUILD RE2_BUILD_TESTING BUILD_GMOCK)
  set(${option} OFF)
endforeach()
set(TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH ON)
set(FMT_INSTALL ON)
foreach(library onetbb fmtlib pugixml re2 googletest)
  add_subdirectory(${SOURCES}/${library} ${library})
endforeach()

# Boost's own build would take longer to start than these take to compile.
set(iostreams ${SOURCES}/iostreams/src)
add_library(boost_iostreams ${iostreams}/bzip2.cpp ${iostreams}/lzma.cpp ${iostreams}/mapped_file.cpp)
target_link_libraries(boost_iostreams PRIVATE bz2 lzma)
add_library(headers INTERFACE)
set_target_properties(boost_iostreams PROPERTIES EXPORT_NAME iostreams)
install(TARGETS boost_iostreams headers EXPORT boost)
install(EXPORT boost NAMESPACE Boost:: FILE BoostConfig.cmake DESTINATION lib/cmake/Boost)

# Debian splits cpp-httplib into a header and a library, but its source is a header alone.
install(FILES ${SOURCES}/cpp-httplib/httplib.h DESTINATION include)

# RE2's CMake build does not describe it to pkg-config.
file(WRITE ${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/re2.pc
     "Name: re2\nDescription:\nVersion: 0\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -lre2\n")
