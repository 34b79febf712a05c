add_subdirectory(Dialect/DXIL)
