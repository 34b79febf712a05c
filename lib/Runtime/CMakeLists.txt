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
  Job/Image.cpp Job/Parse.cpp Job/ParseRays.cpp Job/Run.cpp Job/Values.cpp)

llvm_map_components_to_libnames(host_back_end nativecodegen)
hlslres_add_runtime_part(HLSLResRuntimeDXIL
  DXIL/Load/Fields.cpp DXIL/Load/LibraryHandles.cpp DXIL/Load/Metadata.cpp
  DXIL/Load/Retarget.cpp DXIL/Load/Shader.cpp DXIL/Load/UndefinedValues.cpp
  DXIL/Operations/BitFieldOps.cpp DXIL/Operations/BufferOps.cpp
  DXIL/Operations/HandleOps.cpp DXIL/Operations/MathOps.cpp
  DXIL/Operations/SampleOps.cpp DXIL/Operations/StageOps.cpp
  DXIL/Operations/TexelOps.cpp DXIL/Operations/WaveOps.cpp
  DXIL/Graphics/Draw.cpp DXIL/Graphics/Geometry.cpp DXIL/Graphics/Meshes.cpp
  DXIL/Graphics/Patches.cpp DXIL/Graphics/Rasterizer.cpp
  DXIL/Graphics/Tessellator.cpp
  DXIL/Rays/Pipeline.cpp DXIL/Rays/Queries.cpp DXIL/Rays/Traversal.cpp
  DXIL/Dispatch.cpp DXIL/Scheduler.cpp
  LINK HLSLResJob UPSTREAM LLVMAsmParser LLVMOrcJIT LLVMTransformUtils ${host_back_end})

hlslres_add_runtime_part(HLSLResVulkanDevice
  Vulkan/Device.cpp Vulkan/Features.cpp LINK Vulkan::Vulkan)

hlslres_add_runtime_part(HLSLResRunTool
  Tool/Sources.cpp Tool/Tool.cpp
  VulkanJob/Descriptors.cpp VulkanJob/Pipeline.cpp VulkanJob/RayPipeline.cpp
  VulkanJob/Scene.cpp VulkanJob/ShaderModule.cpp VulkanJob/Submission.cpp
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
