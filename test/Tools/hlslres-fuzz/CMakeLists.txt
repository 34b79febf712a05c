hlslres_add_tool(hlslres-fuzz Mutate.cpp Targets.cpp
  LINK HLSLResDriver
  UPSTREAM MLIRParser)
target_include_directories(hlslres-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(hlslres-fuzz PRIVATE SPIRV-Tools)
target_link_options(hlslres-fuzz PRIVATE -fsanitize=fuzzer)
