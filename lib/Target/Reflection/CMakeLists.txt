hlslres_add_library(HLSLResTargetReflection
  JSON.cpp
  Members.cpp
  Names.cpp
  Summary.cpp
  Table.cpp
  VulkanLayout.cpp
  LINK HLSLResAnalysis HLSLResRootSignature)
