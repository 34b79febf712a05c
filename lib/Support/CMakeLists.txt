hlslres_add_library(HLSLResSupport OutputFiles.cpp ReadFiles.cpp Text.cpp
  $<IF:$<BOOL:${WIN32}>,Windows.cpp,Posix.cpp>)
