hlslres_add_tool(hlslres-compile Main.cpp LINK HLSLResDriver)
# Relocating the program and loading libstdc++ take as long as a small shader.
target_link_options(hlslres-compile PRIVATE -no-pie -Wl,--as-needed)
if(HLSLRES_STATIC_LLVM AND NOT HLSLRES_SANITIZE)
  target_link_options(hlslres-compile PRIVATE -static-libstdc++ -static-libgcc)
endif()

add_custom_command(TARGET hlslres-compile POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_NAME:hlslres-compile>
    $<TARGET_FILE_DIR:hlslres-compile>/hlslres-dxc${CMAKE_EXECUTABLE_SUFFIX})
