file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernels.cpp)
list(REMOVE_ITEM sources ${kernels})

add_library(sentei_miners STATIC ${sources})
sentei_group_by_folder(sentei_miners)
target_link_libraries(sentei_miners PUBLIC sentei_lib)
# Highway's own checks, which only debug builds have, call its library.
target_link_libraries(sentei_miners PRIVATE $<$<CONFIG:Debug>:hwy>)
foreach(source IN LISTS kernels)
  sentei_add_kernels(sentei_miners ${source})
endforeach()
