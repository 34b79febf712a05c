add_subdirectory(Dialect/DXIL)
add_subdirectory(Dialect/HLSLRes)
add_subdirectory(Analysis)
add_subdirectory(Target/DXIL)
