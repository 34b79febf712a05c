hlslres_add_tool(hlslres-fuzz Mutate.cpp MutateText.cpp Targets.cpp
  LINK HLSLResDriver
  UPSTREAM MLIRParser)
target_link_libraries(hlslres-fuzz PRIVATE SPIRV-Tools)
target_link_options(hlslres-fuzz PRIVATE -fsanitize=fuzzer)
