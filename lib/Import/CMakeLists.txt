hlslres_add_library(HLSLResImport
  Accesses.cpp
  Address.cpp
  Arithmetic.cpp
  Atomics.cpp
  Bits.cpp
  BufferCalls.cpp
  Calls.cpp
  Cells.cpp
  CheckTypes.cpp
  Clang23.cpp
  ConstantBuffers.cpp
  Convergence.cpp
  Copies.cpp
  CounterMentions.cpp
  DebugTypes.cpp
  Declarations.cpp
  EntryPoints.cpp
  Formulas.cpp
  FunctionImporter.cpp
  HandleClasses.cpp
  Import.cpp
  Inline.cpp
  IntrinsicFormulas.cpp
  MatrixFormulas.cpp
  ModuleImporter.cpp
  Operations.cpp
  PointerChoices.cpp
  ReadInput.cpp
  ResourceCalls.cpp
  Resources.cpp
  Shapes.cpp
  Simplify.cpp
  SourceError.cpp
  SourceScan.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect MLIRVectorDialect
    LLVMAsmParser LLVMBitReader LLVMFrontendHLSL LLVMInstCombine LLVMMC LLVMScalarOpts)
