// The sections of a SPIR-V binary, and the ids that all functions share.

#ifndef HLSLRES_LIB_TARGET_SPIRV_MODULEWRITER_H
#define HLSLRES_LIB_TARGET_SPIRV_MODULEWRITER_H

#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "HLSLRes/Target/SPIRV/Serialize.h"

namespace mlir::hlslres::spirv_writer {

using spirv::Opcode;
using Id = uint32_t;
using Words = SmallVector<uint32_t, 8>;
using Section = SmallVector<uint32_t, 0>;

constexpr StringLiteral debugInstructionSet =
    "NonSemantic.Shader.DebugInfo.100";

/// Appends a null-terminated string, padded to whole words.
void appendString(Words &words, StringRef text);

/// Appends a literal of one or two words for a scalar of `type`.
void appendNumber(Words &words, const APInt &bits, Type type);

/// After an error it goes on with id 0, and `hasFailed` says so.
class ModuleWriter {
public:
  ModuleWriter(spirv::ModuleOp module, SerializeOptions options);

  Id makeId() { return nextId++; }
  void write(Section &section, Opcode opcode, ArrayRef<uint32_t> operands);

  /// Reports at `location`. Only the first error is shown.
  Id fail(const Twine &message);
  void checkLimit(size_t count, size_t limit, StringRef what);

  Id getType(Type type, unsigned depth = 0);
  Id getConstant(Type type, Attribute value);
  Id getWord(uint32_t value);
  Id getUndefined(Type type);
  Id getSymbol(StringAttr name);
  Id getInstructionSet(StringRef name);
  Id getString(StringAttr text);

  void addName(Id id, StringRef name);
  /// `OpModuleProcessed`, where the version has it.
  void addProcess(StringRef text);
  /// Writes each discardable attribute that spells a decoration in snake case.
  void addDecorations(Id id, Operation *op);
  void addDecoration(Id id, spirv::Decoration decoration,
                     ArrayRef<uint32_t> values = {});
  /// Stock MLIR leaves `Block` to the serializer.
  void markAsBlock(spirv::StructType type);

  LogicalResult finish(SmallVectorImpl<uint32_t> &words);

  const SerializeOptions options;
  Location location;
  bool hasFailed = false;
  Section entryPoints, executionModes, debugStrings, declarations, functions;

private:
  /// Declares a type or constant, unless one with these words exists. `scope`
  /// keeps apart what only decorations tell apart.
  std::pair<Id, bool> intern(Opcode opcode, Id type,
                             ArrayRef<uint32_t> operands, uint32_t scope = 0);
  void addWrittenDecoration(Id id, Attribute written);
  void appendDecorationValue(Words &words, spirv::Decoration decoration,
                             Attribute value);
  void writeHeader(Section &header);

  // ModuleTypes.cpp
  Id declareType(Type type, unsigned depth);
  Id declareArray(Opcode opcode, ArrayRef<uint32_t> operands, uint32_t stride);
  Id declareInlineType(ArrayAttr declaration, unsigned depth);
  Id declareStruct(spirv::StructType type, unsigned depth);

  // ModuleConstants.cpp
  Id declareConstant(Type type, Attribute value);
  Id declareComposite(spirv::CompositeType type, Attribute value);

  spirv::ModuleOp module;
  DictionaryAttr structNames, inlineTypes;
  Id nextId = 1;
  llvm::MapVector<StringRef, Id> instructionSets;
  Section names, processes, decorations;
  llvm::StringMap<Id> interned;
  DenseMap<Type, Id> types;
  DenseMap<std::pair<Type, Attribute>, Id> constants;
  DenseMap<StringAttr, Id> symbols, strings;
  DenseMap<StringAttr, std::optional<spirv::Decoration>> decorationNames;
  DenseSet<Type> blocks;
};

} // namespace mlir::hlslres::spirv_writer

#endif // HLSLRES_LIB_TARGET_SPIRV_MODULEWRITER_H
