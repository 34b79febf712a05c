# Programs that serve the tests. They are not installed.

# These link our libraries, and so take the sanitizers.
if(HLSLRES_SANITIZE MATCHES "address")
  add_subdirectory(hlslres-fuzz)
endif()
function(add_library_test name library)
  hlslres_add_program(${name} ${name}/Main.cpp LINK ${library})
  set_target_properties(${name} PROPERTIES HLSLRES_SHARED_MLIR ON)
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS ${name})
endfunction()
add_library_test(hlslres-check-graphs HLSLResUtils)
add_library_test(hlslres-mix-patterns HLSLResPipelines)

# The others run our output, as lib/Runtime does.
if(HLSLRES_SANITIZE)
  add_compile_options(-fno-sanitize=all)
  add_link_options(-fno-sanitize=all)
endif()

if(TARGET HLSLResRunTool)
  add_subdirectory(hlslres-twin)
endif()

# Debian 12's vkd3d cannot read DXIL. A newer one lies beside the system with
# its own C library, so the runner starts through that one's loader.
set(HLSLRES_VKD3D "" CACHE PATH "The root under which vkd3d 2 and its C library are unpacked")
if(HLSLRES_VKD3D)
  add_executable(hlslres-vkd3d-run
    hlslres-vkd3d-run/Container.cpp hlslres-vkd3d-run/Main.cpp
    hlslres-vkd3d-run/Pipeline.cpp hlslres-vkd3d-run/RootSignature.cpp
    hlslres-vkd3d-run/Submission.cpp hlslres-vkd3d-run/Views.cpp)
  set(libraries ${HLSLRES_VKD3D}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
  file(GLOB loader ${libraries}/ld-linux*.so.*)
  target_include_directories(hlslres-vkd3d-run SYSTEM PRIVATE ${HLSLRES_VKD3D}/usr/include/vkd3d)
  target_compile_definitions(hlslres-vkd3d-run PRIVATE NOMINMAX WIDL_EXPLICIT_AGGREGATE_RETURNS)
  target_link_libraries(hlslres-vkd3d-run PRIVATE HLSLResJob ${libraries}/libvkd3d-utils.so.1)
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS hlslres-vkd3d-run)
  target_link_options(hlslres-vkd3d-run PRIVATE
    LINKER:--dynamic-linker=${loader},--disable-new-dtags,--allow-shlib-undefined)
endif()
