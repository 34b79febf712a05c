if(HLSLRES_SANITIZE)
  add_compile_options(-fno-sanitize=all)
  add_link_options(-fno-sanitize=all)
endif()

add_executable(hlslres-run Main.cpp)
target_link_libraries(hlslres-run PRIVATE HLSLResRunTool)
# Only the JIT and LLVM's host back end, but still too much to relocate.
target_link_options(hlslres-run PRIVATE -no-pie -Wl,--as-needed)
add_dependencies(hlslres-run hlslres-compile)
set_property(GLOBAL APPEND PROPERTY HLSLRES_TOOLS hlslres-run)

# Under these names it chooses its back end by itself.
foreach(name hlslres-dxil-run hlslres-vulkan-run)
  add_custom_command(TARGET hlslres-run POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink hlslres-run
      $<TARGET_FILE_DIR:hlslres-run>/${name})
endforeach()
