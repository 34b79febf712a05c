hlslres_add_library(HLSLResSupport ChildProcess.cpp Isolation.cpp
  OutputFiles.cpp Text.cpp Tokens.cpp)
