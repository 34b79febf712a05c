hlslres_add_library(HLSLResSupport Isolation.cpp OutputFiles.cpp
  ReadFiles.cpp ScratchFile.cpp Text.cpp)
