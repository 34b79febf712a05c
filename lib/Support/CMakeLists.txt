hlslres_add_library(HLSLResSupport ChildProcess.cpp Isolation.cpp Text.cpp
  Tokens.cpp)
