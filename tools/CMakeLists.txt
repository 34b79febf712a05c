add_subdirectory(hlslres-lsp-server)
add_subdirectory(hlslres-opt)
add_subdirectory(hlslres-plugin)
add_subdirectory(hlslres-translate)
