hlslres_add_library(HLSLResBindings
  Allocate.cpp
  Assign.cpp
  Declarations.cpp
  Intervals.cpp
  Lock.cpp
  LockEditor.cpp
  LostFacts.cpp
  ObeyLock.cpp
  Options.cpp
  Overlaps.cpp
  Policies.cpp
  ResolveImplicitBindings.cpp
  RootSignaturePasses.cpp
  VerifyBindings.cpp
  WarnLayoutMismatch.cpp
  WarnNonUniformIndex.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRPass MLIRTransformUtils)
