hlslres_add_library(HLSLResCAPI Registration.cpp LINK HLSLResPipelines)
# libMLIR.so does not hold MLIR's C API, so its archive serves both link styles.
target_link_libraries(HLSLResCAPI INTERFACE MLIRCAPIIR)

hlslres_add_shared_library(HLSLResC SHARED Build.cpp Compile.cpp
  LINK HLSLResDriver)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(HLSLResC PROPERTIES
  OUTPUT_NAME hlslres SOVERSION 1 LINK_DEPENDS ${exports})
target_link_options(HLSLResC PRIVATE LINKER:--version-script=${exports})
target_link_libraries(HLSLResC PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(HLSLResC INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
