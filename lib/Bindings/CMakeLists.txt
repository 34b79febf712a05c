hlslres_add_library(HLSLResBindings
  Allocate.cpp Assign.cpp Declarations.cpp Intervals.cpp Options.cpp
  Policies.cpp ResolveImplicitBindings.cpp RootSignaturePasses.cpp
  Checks/LostFacts.cpp Checks/Overlaps.cpp Checks/VerifyBindings.cpp
  Checks/WarnLayoutMismatch.cpp Checks/WarnNonUniformIndex.cpp
  Locks/Lock.cpp Locks/LockEditor.cpp Locks/ObeyLock.cpp
  LINK HLSLResAnalysis HLSLResRootSignature
  UPSTREAM MLIRPass MLIRTransformUtils)
