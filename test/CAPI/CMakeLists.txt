find_package(Threads REQUIRED)

function(hlslres_add_c_test name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS ${name})
endfunction()

hlslres_add_c_test(hlslres-capi-build Build.c HLSLResC Threads::Threads)
hlslres_add_c_test(hlslres-capi-compile Compile.c HLSLResC)
hlslres_add_c_test(hlslres-capi-registration Registration.c HLSLResCAPI)
hlslres_add_c_test(hlslres-capi-threads Threads.c HLSLResC Threads::Threads)
