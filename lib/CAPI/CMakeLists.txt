hlslres_add_library(HLSLResCAPI Registration.cpp LINK HLSLResPipelines)
# libMLIR.so does not hold MLIR's C API, so its archive serves both link styles.
target_link_libraries(HLSLResCAPI INTERFACE MLIRCAPIIR)
