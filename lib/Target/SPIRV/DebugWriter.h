// Writes sources, lines and inlined calls, in either of SPIR-V's two forms.

#ifndef HLSLRES_LIB_TARGET_SPIRV_DEBUGWRITER_H
#define HLSLRES_LIB_TARGET_SPIRV_DEBUGWRITER_H

#include "ModuleWriter.h"
#include "Target/Debug/Types.h"

namespace mlir::hlslres::spirv_writer {

class DebugWriter {
public:
  /// Writes what describes the whole module.
  DebugWriter(ModuleWriter &module, spirv::ModuleOp op);

  /// Goes behind the function's variables.
  void startFunction(spirv::FuncOp function);
  /// A line and a scope end with their block.
  void startBlock();
  /// Says where the next instruction comes from.
  void writeLine(Location location);
  /// Follows `writeLine` for the operation. `value` is 0 if it has none.
  void writeValue(spirv_ext::DebugValueOp op, Id value);

private:
  enum class Instruction : uint32_t {
    CompilationUnit = 1,
    TypeBasic = 2,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    Function = 20,
    Scope = 23,
    InlinedAt = 25,
    LocalVariable = 26,
    Value = 29,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    EntryPoint = 107,
  };
  /// A function, and the call that has brought its code; 0 for none.
  using Scope = std::pair<Id, Id>;

  void writePlainSources(uint32_t version);
  Id write(Section &section, Instruction instruction, ArrayRef<Id> operands);
  Id getString(StringRef text);
  Id getSource(StringRef name, StringRef text = {});
  Id declareFunction(StringRef name, Location declaration);
  Scope getScope(LocationAttr location);

  // DebugVariables.cpp
  Id getType(Type type, ScalarFlags flags);
  Id declareType(Type type, ScalarFlags flags);
  Id declareStruct(StructType type);
  Id getVariable(LocalAttr local, FileLineColLoc place);

  ModuleWriter &module;
  const SerializeOptions &options;
  MLIRContext *context;
  DenseSet<StringAttr> entryPoints;
  llvm::StringMap<Id> sources;
  Id unit = 0, mainSource = 0, functionType = 0, plainExpression = 0;
  DebugSizes sizes;
  DenseMap<std::pair<Type, unsigned>, Id> types;
  /// By the function that has them.
  DenseMap<std::pair<Attribute, Id>, Id> variables;
  DenseMap<NameLoc, Id> inlined;
  /// Of the function that is being written.
  Id current = 0;
  DenseMap<Attribute, Id> calls;
  Scope lastScope;
  FileLineColLoc lastLine;
};

} // namespace mlir::hlslres::spirv_writer

#endif // HLSLRES_LIB_TARGET_SPIRV_DEBUGWRITER_H
