hlslres_add_library(HLSLResImport
  Import.cpp
  Memory/Accesses.cpp Memory/Address.cpp Memory/Bits.cpp Memory/Cells.cpp
  Memory/LayoutTypes.cpp Memory/Shapes.cpp
  Prepare/Atomics.cpp Prepare/BufferCalls.cpp Prepare/Convergence.cpp
  Prepare/Copies.cpp Prepare/CounterChoices.cpp Prepare/CounterMentions.cpp
  Prepare/Entries.cpp Prepare/HandleCalls.cpp Prepare/Inline.cpp
  Prepare/LibraryCalls.cpp Prepare/Operations.cpp Prepare/PointerChoices.cpp
  Prepare/Shields.cpp
  Read/CheckText.cpp Read/CheckTypes.cpp Read/Clang23.cpp Read/DebugTypes.cpp
  Read/ReadInput.cpp Read/ScalarFlags.cpp Read/SourceError.cpp
  Read/Undeclared.cpp
  Repair/Bools.cpp Repair/ConstantBuffers.cpp Repair/CopyLengths.cpp
  Repair/CopyLoops.cpp Repair/LiteralAtan2.cpp Repair/MatrixOrder.cpp
  Repair/PaddedMatrices.cpp Repair/ResourceStructs.cpp Repair/Signatures.cpp
  Translate/Arithmetic.cpp Translate/Blocks.cpp Translate/Calls.cpp
  Translate/Declarations.cpp Translate/EntryPoints.cpp Translate/Formulas.cpp
  Translate/FunctionImporter.cpp Translate/HandleClasses.cpp
  Translate/IntrinsicFormulas.cpp Translate/ModuleImporter.cpp
  Translate/ResourceCalls.cpp Translate/Resources.cpp
  LINK HLSLResRootSignature HLSLResSupport HLSLResUtils
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect
    MLIRVectorDialect LLVMAsmParser LLVMBitReader LLVMFrontendHLSL LLVMMC
    LLVMTransformUtils)
