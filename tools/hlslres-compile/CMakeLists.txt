hlslres_add_tool(hlslres-compile Main.cpp LINK HLSLResDriver)
# Relocating a position-independent program takes as long as a small shader.
target_link_options(hlslres-compile PRIVATE -no-pie)

# The build tree has the layout of an installed one.
configure_file(${PROJECT_SOURCE_DIR}/share/hlslres/hlsl.h
  ${PROJECT_BINARY_DIR}/share/hlslres/hlsl.h COPYONLY)
