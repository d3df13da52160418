# Compiles with Clang and libc++, against the libraries that prepare-libcxx has built.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
get_filename_component(ported ${CMAKE_CURRENT_LIST_DIR}/../../build-libcxx/libraries ABSOLUTE)

set(llvm ${ported}/root/usr/lib/llvm-19)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
set(CMAKE_CXX_FLAGS_INIT "-nostdinc++ -isystem ${llvm}/include/c++/v1 -DBOOST_NO_CXX98_FUNCTION_BASE")
foreach(product EXE SHARED MODULE)
  set(CMAKE_${product}_LINKER_FLAGS_INIT
      "-stdlib=libc++ -L${llvm}/lib -Wl,--disable-new-dtags,-rpath,${llvm}/lib")
endforeach()
set(CMAKE_PREFIX_PATH ${ported})
