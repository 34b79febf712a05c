# Runs our output, and so uses nothing of the compiler, nor its precompiled header.

# Sanitizers cannot follow JIT code, lanes on their own stacks, or a driver.
if(HLSLRES_SANITIZE)
  add_compile_options(-fno-sanitize=all)
endif()

add_library(HLSLResJob STATIC Job/Parse.cpp Job/Run.cpp Job/Values.cpp)
target_include_directories(HLSLResJob PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(HLSLResJob SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})

add_library(HLSLResRuntimeDXIL STATIC
  DXIL/BitFieldOps.cpp DXIL/BufferOps.cpp DXIL/Dispatch.cpp DXIL/Draw.cpp
  DXIL/HandleOps.cpp DXIL/MathOps.cpp DXIL/Metadata.cpp DXIL/Retarget.cpp
  DXIL/SampleOps.cpp DXIL/Scheduler.cpp DXIL/Shader.cpp DXIL/StageOps.cpp
  DXIL/TexelOps.cpp DXIL/WaveOps.cpp)
target_link_libraries(HLSLResRuntimeDXIL PUBLIC HLSLResJob LLVM)

find_package(Vulkan QUIET)
if(Vulkan_FOUND)
  add_library(HLSLResRuntimeVulkan STATIC
    Vulkan/Descriptors.cpp Vulkan/Device.cpp Vulkan/Features.cpp
    Vulkan/Pipeline.cpp Vulkan/Submission.cpp)
  # Not libLLVM.so: lavapipe loads its own version of that.
  target_link_libraries(HLSLResRuntimeVulkan PUBLIC HLSLResJob LLVMSupport Vulkan::Vulkan)
endif()
