hlslres_add_library(HLSLResSupport ChildProcess.cpp Isolation.cpp
  OutputFiles.cpp ReadFiles.cpp Text.cpp Tokens.cpp)
