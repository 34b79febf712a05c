add_subdirectory(CAPI)
add_subdirectory(DXCompiler)
add_subdirectory(Tools)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

get_property(tools GLOBAL PROPERTY HLSLRES_TOOLS)
get_property(test_tools GLOBAL PROPERTY HLSLRES_TEST_TOOLS)
add_custom_target(check-hlslres
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${tools} ${test_tools} USES_TERMINAL)
