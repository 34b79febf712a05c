# Runs our output, and so uses nothing of the compiler, nor its precompiled header.

find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND)
  message(STATUS "No Vulkan headers: hlslres-run and the Vulkan runtime are left out")
  return()
endif()

# Sanitizers cannot follow JIT code, lanes on their own stacks, or a driver.
if(HLSLRES_SANITIZE)
  add_compile_options(-fno-sanitize=all)
  add_link_options(-fno-sanitize=all)
endif()

# LLVM is linked statically where it can be: a driver loads its own version.
function(hlslres_add_runtime_part name)
  cmake_parse_arguments(arg "" "" "LINK;UPSTREAM" ${ARGN})
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_include_directories(${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  _hlslres_link_upstream(${name} PUBLIC ${arg_UPSTREAM} LLVMSupport)
endfunction()

hlslres_add_runtime_part(HLSLResJob
  Job/Image.cpp Job/Parse.cpp Job/Run.cpp Job/Values.cpp)

llvm_map_components_to_libnames(host_back_end nativecodegen)
hlslres_add_runtime_part(HLSLResRuntimeDXIL
  DXIL/BitFieldOps.cpp DXIL/BufferOps.cpp DXIL/Dispatch.cpp DXIL/Draw.cpp
  DXIL/HandleOps.cpp DXIL/MathOps.cpp DXIL/Metadata.cpp DXIL/Retarget.cpp
  DXIL/SampleOps.cpp DXIL/Scheduler.cpp DXIL/Shader.cpp DXIL/StageOps.cpp
  DXIL/TexelOps.cpp DXIL/WaveOps.cpp
  LINK HLSLResJob UPSTREAM LLVMAsmParser LLVMOrcJIT ${host_back_end})

hlslres_add_runtime_part(HLSLResVulkanDevice
  Vulkan/Device.cpp Vulkan/Features.cpp LINK Vulkan::Vulkan)

hlslres_add_runtime_part(HLSLResRunTool
  Tool/Sources.cpp Tool/Tool.cpp
  VulkanJob/Descriptors.cpp VulkanJob/Pipeline.cpp VulkanJob/ShaderModule.cpp
  VulkanJob/Submission.cpp
  LINK HLSLResRuntimeDXIL HLSLResVulkanDevice)

add_library(HLSLResVulkanRuntime SHARED
  Kernels/Arguments.cpp Kernels/CAPI.cpp Kernels/Kernel.cpp
  Kernels/MLIRCalls.cpp Kernels/Queue.cpp Kernels/Reflection.cpp
  Kernels/Runtime.cpp)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Kernels/Exports.map)
set_target_properties(HLSLResVulkanRuntime PROPERTIES
  OUTPUT_NAME hlslres-vulkan-runtime LINK_DEPENDS ${exports})
target_link_options(HLSLResVulkanRuntime PRIVATE
  LINKER:--version-script=${exports},-z,nodelete)
target_link_libraries(HLSLResVulkanRuntime PRIVATE HLSLResVulkanDevice)
target_include_directories(HLSLResVulkanRuntime PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_property(GLOBAL APPEND PROPERTY HLSLRES_TOOLS HLSLResVulkanRuntime)
