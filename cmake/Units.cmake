# Most of the compiler's and the linter's time goes on library headers, so each folder is compiled
# as one unit. -DCMAKE_UNITY_BUILD=OFF compiles file by file.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each folder as one unit")

function(sentei_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(path ${source} ABSOLUTE)
    get_filename_component(folder ${path} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
