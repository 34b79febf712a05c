add_executable(hlslres-twin
  Companions.cpp Contents.cpp ExecutorRun.cpp Main.cpp Reflection.cpp Stage.cpp
  StageCalls.cpp Variation.cpp Verdict.cpp VulkanRun.cpp)
target_link_libraries(hlslres-twin PRIVATE HLSLResRunTool)
target_link_options(hlslres-twin PRIVATE -no-pie -Wl,--as-needed)
add_dependencies(hlslres-twin hlslres-compile)
set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS hlslres-twin)
