add_subdirectory(Dialect/HLSLRes)
