hlslres_add_library(HLSLResFrontend
  Frontend.cpp
  Lex/DiskFiles.cpp Lex/Files.cpp Lex/IdleBodies.cpp Lex/Lexer.cpp Lex/Literals.cpp Lex/Macros.cpp Lex/Source.cpp
  Lex/TokenPrinter.cpp Lex/Words.cpp
  AST/Constant.cpp AST/Types.cpp
  Parse/Annotations.cpp Parse/Declarations.cpp Parse/Expressions.cpp
  Parse/Names.cpp Parse/Parser.cpp Parse/Statements.cpp Parse/Types.cpp
  Sema/Attributes.cpp Sema/BuiltinCalls.cpp Sema/Calls.cpp Sema/Conversions.cpp
  Sema/Declarations.cpp Sema/Deduction.cpp Sema/Expressions.cpp Sema/Flow.cpp
  Sema/Folding.cpp Sema/Functions.cpp Sema/Instances.cpp Sema/Lookup.cpp
  Sema/Members.cpp Sema/Operators.cpp Sema/Records.cpp Sema/Roots.cpp
  Sema/Rules.cpp Sema/Sema.cpp Sema/Stages.cpp Sema/StateObjects.cpp
  Sema/Statements.cpp Sema/Templates.cpp Sema/TypeNames.cpp Sema/Variables.cpp
  Sema/VulkanTypes.cpp
  Builtins/Arithmetic.cpp Builtins/Atomics.cpp Builtins/Bits.cpp
  Builtins/Buffers.cpp Builtins/Builtin.cpp Builtins/Geometry.cpp
  Builtins/Invocation.cpp Builtins/Objects.cpp Builtins/Primitives.cpp
  Builtins/Rays.cpp Builtins/Reference.cpp Builtins/Stages.cpp
  Builtins/Textures.cpp Builtins/Unlowered.cpp Builtins/Vulkan.cpp
  Builtins/Waves.cpp
  Lower/Accesses.cpp Lower/Aggregates.cpp Lower/Calls.cpp
  Lower/DebugValues.cpp Lower/Declarations.cpp Lower/EmptyRows.cpp
  Lower/EntryPoints.cpp Lower/Expressions.cpp Lower/InlineSPIRV.cpp
  Lower/Libraries.cpp Lower/Mangling.cpp Lower/MemoryTypes.cpp
  Lower/MinimumPrecision.cpp Lower/Module.cpp Lower/Places.cpp
  Lower/ResourceOrder.cpp Lower/Resources.cpp Lower/Signatures.cpp
  Lower/StageViews.cpp Lower/Statements.cpp Lower/Values.cpp Lower/Variables.cpp
  LINK HLSLResRootSignature HLSLResSupport HLSLResUtils
    ${HLSLRES_CLANG_LIBRARIES}
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect
    MLIRVectorDialect LLVMFrontendOpenMP LLVMTargetParser)
