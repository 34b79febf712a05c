# Programs that serve the tests. They are not installed.

# These link our libraries, and so take the sanitizers.
if(HLSLRES_SANITIZE MATCHES "fuzzer-no-link")
  add_subdirectory(hlslres-fuzz)
endif()
add_subdirectory(hlslres-mix-patterns)

# The others run our output. They use no MLIR, and so not the precompiled header.
# Sanitizers cannot follow JIT code, lanes on their own stacks, or a driver.
if(HLSLRES_SANITIZE)
  add_compile_options(-fno-sanitize=all)
  add_link_options(-fno-sanitize=all)
endif()

add_library(HLSLResJob STATIC Job/Parse.cpp Job/Run.cpp Job/Values.cpp)
target_include_directories(HLSLResJob PUBLIC .)
target_include_directories(HLSLResJob SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})

function(hlslres_add_runner name)
  list(TRANSFORM ARGN PREPEND ${name}/)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE HLSLResJob)
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS ${name})
endfunction()

hlslres_add_runner(hlslres-dxil-run
  BufferOps.cpp Dispatch.cpp Draw.cpp HandleOps.cpp Main.cpp MathOps.cpp
  Metadata.cpp Retarget.cpp SampleOps.cpp Scheduler.cpp Shader.cpp StageOps.cpp
  TexelOps.cpp WaveOps.cpp)
target_link_libraries(hlslres-dxil-run PRIVATE LLVM)

find_package(Vulkan QUIET)
if(Vulkan_FOUND)
  hlslres_add_runner(hlslres-vulkan-run
    Descriptors.cpp Device.cpp Features.cpp Main.cpp Pipeline.cpp Submission.cpp)
  # Not libLLVM.so: lavapipe loads its own version of that.
  target_link_libraries(hlslres-vulkan-run PRIVATE LLVMSupport Vulkan::Vulkan)
endif()

# Debian 12's vkd3d cannot read DXIL. A newer one lies beside the system with
# its own C library, so the runner starts through that one's loader.
set(HLSLRES_VKD3D "" CACHE PATH "The root under which vkd3d 2 and its C library are unpacked")
if(HLSLRES_VKD3D)
  hlslres_add_runner(hlslres-vkd3d-run
    Container.cpp Main.cpp Pipeline.cpp RootSignature.cpp Submission.cpp Views.cpp)
  set(libraries ${HLSLRES_VKD3D}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
  file(GLOB loader ${libraries}/ld-linux*.so.*)
  target_include_directories(hlslres-vkd3d-run SYSTEM PRIVATE ${HLSLRES_VKD3D}/usr/include/vkd3d)
  target_compile_definitions(hlslres-vkd3d-run PRIVATE NOMINMAX WIDL_EXPLICIT_AGGREGATE_RETURNS)
  target_link_libraries(hlslres-vkd3d-run PRIVATE LLVMSupport ${libraries}/libvkd3d-utils.so.1)
  target_link_options(hlslres-vkd3d-run PRIVATE
    LINKER:--dynamic-linker=${loader},--disable-new-dtags,--allow-shlib-undefined)
endif()
