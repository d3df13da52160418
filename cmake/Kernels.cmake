find_path(SENTEI_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)

set(SENTEI_SIMD_LEVELS Portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND SENTEI_SIMD_LEVELS Avx2 Avx512)
else()
  # If Highway 1.0 could ask the system about an ARM processor, its NEON code would need the
  # cryptographic instructions, which a Raspberry Pi 4 lacks.
  set(SENTEI_FLAGS_Portable -DTOOLCHAIN_MISS_SYS_AUXV_H)
endif()
# Keep these in step with widest_level in lib/simd/level.cpp.
set(SENTEI_FLAGS_Avx2 -march=haswell -maes -mtune=generic)
# Highway 1.0 takes its Ice Lake target only if AVX-VNNI is on too, which Ice Lake lacks. Those are
# instructions for dot products. No kernel may have one, so the assembler is told to refuse them.
set(SENTEI_FLAGS_Avx512 -march=icelake-client -mavxvnni -mtune=generic)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-Wa,-march=+noavx_vnni SENTEI_CAN_REFUSE_VNNI)
if(SENTEI_CAN_REFUSE_VNNI)
  list(APPEND SENTEI_FLAGS_Avx512 -Wa,-march=+noavx_vnni)
endif()

# Compiles a file of Highway kernels into `target` once for each SimdLevel. Highway's own dispatch
# needs its library, whose start-up alone takes as long as reading a small corpus.
function(sentei_add_kernels target source)
  get_filename_component(name ${source} NAME_WE)
  foreach(level IN LISTS SENTEI_SIMD_LEVELS)
    add_library(${name}_${level} OBJECT ${source})
    set_target_properties(${name}_${level} PROPERTIES UNITY_BUILD OFF)
    target_include_directories(${name}_${level} PRIVATE
                               $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
    target_include_directories(${name}_${level} SYSTEM PRIVATE ${SENTEI_HIGHWAY_INCLUDE})
    target_compile_options(${name}_${level} PRIVATE ${SENTEI_FLAGS_${level}})
    target_compile_definitions(${name}_${level} PRIVATE SENTEI_SIMD_LEVEL=k${level}
                                                        HWY_COMPILE_ONLY_STATIC)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${name}_${level}>)
  endforeach()
endfunction()
