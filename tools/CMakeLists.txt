add_subdirectory(hlslres-opt)
add_subdirectory(hlslres-translate)
