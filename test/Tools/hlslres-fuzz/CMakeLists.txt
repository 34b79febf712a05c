# libdxcompiler.so would bring a second copy of the compiler, whose counters
# libFuzzer would have to read after each input.
file(GLOB reflection ${PROJECT_SOURCE_DIR}/lib/DXCompiler/Reflection/*.cpp)
hlslres_add_program(hlslres-fuzz
  Compile.cpp Main.cpp MutateContainer.cpp MutateModule.cpp MutateText.cpp
  ReadContainer.cpp ReadText.cpp ../../DXCompiler/PrintReflection.cpp ${reflection}
  LINK HLSLResDriver
  UPSTREAM MLIRParser)
target_link_libraries(hlslres-fuzz PRIVATE SPIRV-Tools)
target_link_options(hlslres-fuzz PRIVATE -fsanitize=fuzzer)
set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS hlslres-fuzz)
