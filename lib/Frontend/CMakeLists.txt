# The headers that a shader includes without a file become string literals.
set(literals "")
foreach(name enable_if type_traits vector_utils vk/spirv.h vk/khr/cooperative_matrix.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Headers/${name}.hlsli)
  file(READ Headers/${name}.hlsli text)
  string(APPEND literals "{\"${name}\", R\"hlsl(${text})hlsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT BuiltInHeaders.inc CONTENT "@literals@" @ONLY)

hlslres_add_library(HLSLResFrontend
  Frontend.cpp
  Lex/DiskFiles.cpp Lex/Files.cpp Lex/IdleBodies.cpp Lex/LexedText.cpp
  Lex/Lexer.cpp Lex/Literals.cpp Lex/Macros.cpp Lex/Replay.cpp Lex/Source.cpp
  Lex/Substitution.cpp Lex/TokenPrinter.cpp Lex/Words.cpp
  AST/Constant.cpp AST/Types.cpp
  Parse/Annotations.cpp Parse/Declarations.cpp Parse/Expressions.cpp
  Parse/Names.cpp Parse/Parser.cpp Parse/Statements.cpp Parse/Types.cpp
  Sema/Flow.cpp Sema/Lookup.cpp Sema/Roots.cpp Sema/Sema.cpp Sema/Stages.cpp
  Sema/StateObjects.cpp Sema/Statements.cpp
  Sema/Declarations/Annotations.cpp Sema/Declarations/Attributes.cpp
  Sema/Declarations/BuiltinTypes.cpp Sema/Declarations/Declarations.cpp
  Sema/Declarations/Enumerations.cpp
  Sema/Declarations/Functions.cpp Sema/Declarations/Records.cpp
  Sema/Declarations/TypeNames.cpp Sema/Declarations/Variables.cpp
  Sema/Declarations/VulkanTypes.cpp
  Sema/Expressions/BuiltinCalls.cpp Sema/Expressions/Calls.cpp
  Sema/Expressions/Conversions.cpp Sema/Expressions/Expressions.cpp
  Sema/Expressions/Folding.cpp Sema/Expressions/LiteralWidths.cpp
  Sema/Expressions/Members.cpp
  Sema/Expressions/Operators.cpp Sema/Expressions/Rules.cpp
  Sema/Templates/Deduction.cpp Sema/Templates/Instances.cpp
  Sema/Templates/Templates.cpp
  Builtins/Arithmetic.cpp Builtins/Atomics.cpp Builtins/Bits.cpp
  Builtins/Buffers.cpp Builtins/Builtin.cpp Builtins/Geometry.cpp
  Builtins/Invocation.cpp Builtins/Objects.cpp Builtins/Primitives.cpp
  Builtins/Rays.cpp Builtins/Reference.cpp Builtins/Stages.cpp
  Builtins/Textures.cpp Builtins/Unlowered.cpp Builtins/Vulkan.cpp
  Builtins/Waves.cpp
  Lower/Module.cpp
  Lower/Inline/InlineDeclarations.cpp Lower/Inline/Instructions.cpp
  Lower/Code/Accesses.cpp Lower/Code/Aggregates.cpp Lower/Code/Calls.cpp
  Lower/Code/DebugValues.cpp Lower/Code/Expressions.cpp Lower/Code/Places.cpp
  Lower/Code/Statements.cpp Lower/Code/Values.cpp Lower/Code/Variables.cpp
  Lower/Resources/ConstantRows.cpp Lower/Resources/Declarations.cpp
  Lower/Resources/MemoryTypes.cpp
  Lower/Resources/ResourceOrder.cpp Lower/Resources/Resources.cpp
  Lower/Stages/EntryPoints.cpp Lower/Stages/Libraries.cpp
  Lower/Stages/Mangling.cpp Lower/Stages/Signature.cpp
  Lower/Stages/StageView.cpp
  LINK HLSLResRootSignature HLSLResSupport HLSLResUtils
    ${HLSLRES_CLANG_LIBRARIES}
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect
    MLIRVectorDialect LLVMFrontendOpenMP LLVMTargetParser)
target_include_directories(HLSLResFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
