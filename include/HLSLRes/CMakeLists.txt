add_subdirectory(Dialect/HLSLRes)
add_subdirectory(Dialect/DXIL)
