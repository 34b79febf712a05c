// Encodes a program as LLVM 3.7 bitcode, record for record as DXC would.
//
// The codes of LLVM 22 still have the numbers of 3.7. Blocks and trailing
// fields that came later must be left out: DXIL's reader refuses them.

#include "Numbering.h"
#include "RecordStream.h"

#include "llvm/Bitcode/LLVMBitCodes.h"

namespace mlir::hlslres::typed {

using namespace llvm::bitc;

namespace {

constexpr uint64_t externalLinkage = 0;
constexpr uint64_t internalLinkage = 3;
constexpr uint64_t explicitGlobalType = 1 << 1;
constexpr uint64_t explicitAllocaType = 1 << 6;
constexpr uint64_t functionAttributeSlot = 0xFFFFFFFF;
constexpr uint64_t allFastMathFlags =
    UnsafeAlgebra | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal;
constexpr uint64_t crossThreadScope = 1;

/// LLVM 3.7's own, whose numbers a reader may take for granted, and ours.
constexpr StringLiteral metadataKinds[] = {"dbg",
                                           "tbaa",
                                           "prof",
                                           "fpmath",
                                           "range",
                                           "tbaa.struct",
                                           "invariant.load",
                                           "alias.scope",
                                           "noalias",
                                           "nontemporal",
                                           "llvm.mem.parallel_loop_access",
                                           "nonnull",
                                           "dereferenceable",
                                           "dereferenceable_or_null"};

uint64_t encodeSigned(int64_t value) {
  uint64_t bits = value;
  return value >= 0 ? bits << 1 : (-bits << 1) | 1;
}

uint64_t encodeAlignment(unsigned bytes) {
  return bytes ? llvm::Log2_32(bytes) + 1 : 0;
}

class BitcodeWriter : RecordStream {
public:
  BitcodeWriter(const Program &program, const Numbering &numbering,
                SmallVectorImpl<char> &buffer)
      : RecordStream(buffer, numbering.types.size()), program(program),
        numbering(numbering) {}
  void writeModule();

private:
  void writeAttributeGroups();
  void writeAttributeLists();
  void writeTypes();
  void writeType(const Type &type);
  void writeGlobals();
  void writeFunctions();
  void writeModuleConstants();
  void writeConstants(ArrayRef<const Constant *> constants);
  void writeMetadata();
  void writeMetadataKinds();
  void writeSymbols();
  void writeBody(const Function &function);
  void writeInstruction(const Instruction &instruction);
  void writeLocation(const Metadata &location, const Metadata *last);
  void writeAttachments(const Function &function);

  void writeBlock(unsigned id, void (BitcodeWriter::*writeContents)()) {
    enterBlock(id);
    (this->*writeContents)();
    exitBlock();
  }
  /// The id of a definition's list and of its one group; 0 if it has none.
  uint64_t getAttributesId(const Function &function) const {
    const auto *found = llvm::find(textGroups, ArrayRef(function.attributes));
    return found == textGroups.end()
               ? 0
               : numbering.attributes.size() + 1 + (found - textGroups.begin());
  }
  template <typename T>
  uint64_t getId(T part) const {
    return numbering.getId(part);
  }

  const Program &program;
  const Numbering &numbering;
  SmallVector<ArrayRef<TextAttribute>, 1> textGroups;
};

} // namespace

void BitcodeWriter::writeModule() {
  for (const Function &function : program.functions)
    if (!function.attributes.empty() && !getAttributesId(function))
      textGroups.push_back(function.attributes);
  if (!numbering.attributes.empty() || !textGroups.empty()) {
    writeBlock(PARAMATTR_GROUP_BLOCK_ID, &BitcodeWriter::writeAttributeGroups);
    writeBlock(PARAMATTR_BLOCK_ID, &BitcodeWriter::writeAttributeLists);
  }
  writeBlock(TYPE_BLOCK_ID_NEW, &BitcodeWriter::writeTypes);
  addText(Program::triple);
  emit(MODULE_CODE_TRIPLE);
  addText(program.dataLayout);
  emit(MODULE_CODE_DATALAYOUT);
  writeGlobals();
  writeFunctions();
  writeBlock(CONSTANTS_BLOCK_ID, &BitcodeWriter::writeModuleConstants);
  writeBlock(METADATA_BLOCK_ID, &BitcodeWriter::writeMetadata);
  writeBlock(METADATA_BLOCK_ID, &BitcodeWriter::writeMetadataKinds);
  writeBlock(VALUE_SYMTAB_BLOCK_ID, &BitcodeWriter::writeSymbols);
  for (const Function &function : program.functions)
    if (!function.isDeclaration())
      writeBody(function);
  exitBlock();
}

void BitcodeWriter::writeAttributeGroups() {
  for (Effects effects : numbering.attributes) {
    add({getId(effects), functionAttributeSlot});
    if (effects == Effects::NoDuplicate)
      add({0, ATTR_KIND_NO_DUPLICATE});
    if (effects == Effects::NoReturn)
      add({0, ATTR_KIND_NO_RETURN});
    add({0, ATTR_KIND_NO_UNWIND});
    if (effects == Effects::ReadNone)
      add({0, ATTR_KIND_READ_NONE});
    if (effects == Effects::ReadOnly)
      add({0, ATTR_KIND_READ_ONLY});
    emit(PARAMATTR_GRP_CODE_ENTRY);
  }
  constexpr uint64_t keyAlone = 3, keyAndValue = 4;
  for (auto [index, group] : llvm::enumerate(textGroups)) {
    add({numbering.attributes.size() + 1 + index, functionAttributeSlot});
    for (auto [key, value] : group) {
      add({value.empty() ? keyAlone : keyAndValue});
      for (StringRef text : {key, value}) {
        addText(text);
        if (!text.empty())
          add({0});
      }
    }
    emit(PARAMATTR_GRP_CODE_ENTRY);
  }
}

void BitcodeWriter::writeAttributeLists() {
  for (size_t index :
       llvm::seq(numbering.attributes.size() + textGroups.size()))
    emit(PARAMATTR_CODE_ENTRY, {index + 1});
}

void BitcodeWriter::writeTypes() {
  abbreviate({Field(TYPE_CODE_POINTER), typeId(), /*address space*/ Field(0)});
  abbreviate({Field(TYPE_CODE_FUNCTION), fixed(1), array(), typeId()});
  abbreviate({Field(TYPE_CODE_STRUCT_ANON), fixed(1), array(), typeId()});
  abbreviate({Field(TYPE_CODE_STRUCT_NAME), array(), letter()});
  abbreviate({Field(TYPE_CODE_STRUCT_NAMED), fixed(1), array(), typeId()});
  abbreviate({Field(TYPE_CODE_ARRAY), variable(8), typeId()});
  emit(TYPE_CODE_NUMENTRY, {numbering.types.size()});
  for (const Type *type : numbering.types)
    writeType(*type);
}

void BitcodeWriter::writeType(const Type &type) {
  auto emitWithElements = [&](unsigned code, uint64_t first) {
    add({first});
    for (const Type *element : type.elements)
      add({getId(element)});
    emit(code);
  };
  switch (type.kind) {
  case Type::Void:
    return emit(TYPE_CODE_VOID);
  case Type::Label:
    return emit(TYPE_CODE_LABEL);
  case Type::Metadata:
    return emit(TYPE_CODE_METADATA);
  case Type::Integer:
    return emit(TYPE_CODE_INTEGER, {type.number});
  case Type::Float:
    return emit(type.number == 16   ? TYPE_CODE_HALF
                : type.number == 32 ? TYPE_CODE_FLOAT
                                    : TYPE_CODE_DOUBLE);
  case Type::Pointer:
    return emit(TYPE_CODE_POINTER, {getId(type.getElement()), type.number});
  case Type::Array:
    return emitWithElements(TYPE_CODE_ARRAY, type.number);
  case Type::Vector:
    return emitWithElements(TYPE_CODE_VECTOR, type.number);
  case Type::Struct:
    if (type.name.empty())
      return emitWithElements(TYPE_CODE_STRUCT_ANON, 0);
    addText(type.name);
    emit(TYPE_CODE_STRUCT_NAME);
    return emitWithElements(TYPE_CODE_STRUCT_NAMED, 0);
  case Type::Function:
    return emitWithElements(TYPE_CODE_FUNCTION, 0);
  }
}

void BitcodeWriter::writeGlobals() {
  if (program.globals.empty())
    return;
  uint64_t lastType = 0, widestAlignment = 0;
  for (const Global &global : program.globals) {
    lastType = std::max(lastType, getId(global.type->getElement()));
    widestAlignment =
        std::max(widestAlignment, encodeAlignment(global.alignment));
  }
  abbreviate({Field(MODULE_CODE_GLOBALVAR), fixed(llvm::bit_width(lastType)),
              variable(6), variable(6), fixed(5),
              fixed(llvm::bit_width(widestAlignment)), /*section*/ Field(0)});
  for (const Global &global : program.globals) {
    add({getId(global.type->getElement()),
         global.type->number << 2 | explicitGlobalType | global.isConstant,
         global.initializer ? getId(global.initializer) + 1 : 0,
         global.isInternal() ? internalLinkage : externalLinkage,
         encodeAlignment(global.alignment), /*section*/ 0});
    if (global.hasUnnamedAddress())
      add({0, 0, /*unnamed_addr*/ 1, 0, 0, 0});
    emit(MODULE_CODE_GLOBALVAR);
  }
}

void BitcodeWriter::writeFunctions() {
  for (const Function &function : program.functions) {
    bool isDeclaration = function.isDeclaration();
    add({getId(function.type->getElement()), /*calling convention*/ 0,
         isDeclaration, externalLinkage,
         isDeclaration ? getId(function.effects) : getAttributesId(function)});
    // From the alignment to the personality function.
    emit(MODULE_CODE_FUNCTION, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  }
}

void BitcodeWriter::writeModuleConstants() {
  uint64_t numValues = getId(numbering.moduleConstants.back()) + 1;
  abbreviate(
      {Field(CST_CODE_AGGREGATE), array(), fixed(llvm::bit_width(numValues))});
  abbreviate({Field(CST_CODE_STRING), array(), fixed(8)});
  abbreviate({Field(CST_CODE_CSTRING), array(), fixed(7)});
  abbreviate({Field(CST_CODE_CSTRING), array(), letter()});
  writeConstants(numbering.moduleConstants);
}

void BitcodeWriter::writeConstants(ArrayRef<const Constant *> constants) {
  const Type *type = nullptr;
  for (const Constant *constant : constants) {
    if (std::exchange(type, constant->type) != constant->type)
      emit(CST_CODE_SETTYPE, {getId(type)});
    switch (constant->form) {
    case Constant::Undef:
      emit(CST_CODE_UNDEF);
      break;
    case Constant::Zero:
      emit(CST_CODE_NULL);
      break;
    case Constant::Scalar:
      if (type->kind == Type::Float)
        emit(CST_CODE_FLOAT, {constant->bits});
      else
        emit(CST_CODE_INTEGER,
             {encodeSigned(llvm::SignExtend64(constant->bits, type->number))});
      break;
    case Constant::Aggregate: {
      bool isData = isDataArray(*constant);
      for (const Value *element : constant->operands)
        add({isData ? static_cast<const Constant *>(element)->bits
                    : getId(element)});
      emit(isData ? CST_CODE_DATA : CST_CODE_AGGREGATE);
      break;
    }
    case Constant::ElementPointer:
      add({getId(constant->operands.front()->type->getElement())});
      for (const Value *operand : constant->operands)
        add({getId(operand->type), getId(operand)});
      emit(CST_CODE_CE_INBOUNDS_GEP);
      break;
    case Constant::Cast:
      emit(CST_CODE_CE_CAST, {CAST_BITCAST, getId(constant->operands[0]->type),
                              getId(constant->operands[0])});
      break;
    }
  }
}

void BitcodeWriter::writeMetadata() {
  abbreviate({Field(METADATA_STRING_OLD), array(), fixed(8)});
  abbreviate({Field(METADATA_NAME), array(), fixed(8)});
  for (const Metadata *node : numbering.metadata) {
    switch (node->kind) {
    case Metadata::String:
      addText(node->string);
      emit(METADATA_STRING_OLD);
      break;
    case Metadata::Wrapper:
      emit(METADATA_VALUE, {getId(node->value->type), getId(node->value)});
      break;
    case Metadata::Tuple:
      if (node->isDistinct)
        add({getId(node) + 1});
      for (const Metadata *operand : node->operands)
        add({operand ? getId(operand) + 1 : 0});
      emit(node->isDistinct ? METADATA_DISTINCT_NODE : METADATA_NODE);
      break;
    case Metadata::Record:
      for (auto [number, operand] : llvm::zip(node->numbers, node->operands))
        add({number + (operand ? getId(operand) : 0)});
      emit(node->code);
      break;
    }
  }
  for (const auto &[name, nodes] : program.namedMetadata) {
    addText(name);
    emit(METADATA_NAME);
    for (const Metadata *node : nodes)
      add({getId(node)});
    emit(METADATA_NAMED_NODE);
  }
}

void BitcodeWriter::writeMetadataKinds() {
  SmallVector<StringRef> names(std::begin(metadataKinds),
                               std::end(metadataKinds));
  Attachment last = Attachment::Precise;
  for (const Instruction *instruction : program.annotated)
    last = std::max(last, instruction->attachmentKind);
  llvm::append_range(names,
                     ArrayRef(attachmentNames).take_front(unsigned(last) + 1));
  for (auto [kind, name] : llvm::enumerate(names)) {
    add({kind});
    addText(name);
    emit(METADATA_KIND);
  }
}

void BitcodeWriter::writeSymbols() {
  SmallVector<std::pair<StringRef, uint64_t>, 32> symbols;
  for (const Global &global : program.globals)
    symbols.emplace_back(global.name, getId(&global));
  for (const Function &function : program.functions)
    symbols.emplace_back(function.name, getId(&function));
  llvm::sort(symbols);
  for (auto [name, id] : symbols) {
    add({id});
    addText(name);
    emit(VST_CODE_ENTRY);
  }
}

void BitcodeWriter::writeBody(const Function &function) {
  enterBlock(FUNCTION_BLOCK_ID);
  emit(FUNC_CODE_DECLAREBLOCKS, {function.blocks.size()});
  if (!numbering.functionConstants.empty()) {
    enterBlock(CONSTANTS_BLOCK_ID);
    writeConstants(numbering.functionConstants);
    exitBlock();
  }
  if (auto own = numbering.localMetadata.find(&function);
      own != numbering.localMetadata.end() && !own->second.empty()) {
    enterBlock(METADATA_BLOCK_ID);
    for (const Metadata *node : own->second)
      emit(METADATA_VALUE, {getId(node->value->type), getId(node->value)});
    exitBlock();
  }
  const Metadata *lastLocation = nullptr;
  for (const Block &block : function.blocks) {
    for (const Instruction *instruction : block) {
      writeInstruction(*instruction);
      if (const Metadata *location = instruction->debugLocation)
        writeLocation(*location, std::exchange(lastLocation, location));
    }
  }
  if (!program.annotated.empty()) {
    enterBlock(METADATA_ATTACHMENT_ID);
    writeAttachments(function);
    exitBlock();
  }
  exitBlock();
}

void BitcodeWriter::writeLocation(const Metadata &location,
                                  const Metadata *last) {
  if (&location == last)
    return emit(FUNC_CODE_DEBUG_LOC_AGAIN);
  const Metadata *scope = location.operands[3], *call = location.operands[4];
  emit(FUNC_CODE_DEBUG_LOC, {location.numbers[1], location.numbers[2],
                             getId(scope) + 1, call ? getId(call) + 1 : 0});
}

void BitcodeWriter::writeAttachments(const Function &function) {
  uint64_t position = 0;
  for (const Block &block : function.blocks) {
    for (const Instruction *instruction : block) {
      if (instruction->attachment)
        emit(METADATA_ATTACHMENT,
             {position,
              std::size(metadataKinds) + unsigned(instruction->attachmentKind),
              getId(instruction->attachment)});
      ++position;
    }
  }
}

// Only a phi refers forward, so no other operand is followed by its type.
void BitcodeWriter::writeInstruction(const Instruction &instruction) {
  ArrayRef<const Value *> operands = instruction.operands;
  ArrayRef<unsigned> blocks = instruction.blocks;
  auto getDistance = [&](const Value *value) {
    return getId(&instruction) - getId(value);
  };
  auto addOperands = [&] {
    // The distance to metadata may be negative.
    for (const Value *operand : operands)
      add({uint32_t(getDistance(operand))});
  };
  uint64_t code = instruction.op.code;
  uint64_t alignment = encodeAlignment(instruction.alignment);

  switch (instruction.opcode) {
  case Instruction::Binary:
  case Instruction::Compare:
    addOperands();
    add({code});
    if (instruction.isFast)
      add({allFastMathFlags});
    return emit(instruction.opcode == Instruction::Binary
                    ? FUNC_CODE_INST_BINOP
                    : FUNC_CODE_INST_CMP2);
  case Instruction::Cast:
    addOperands();
    return emit(FUNC_CODE_INST_CAST, {getId(instruction.type), code});
  case Instruction::Select:
    return emit(FUNC_CODE_INST_VSELECT,
                {getDistance(operands[1]), getDistance(operands[2]),
                 getDistance(operands[0])});
  case Instruction::ExtractValue:
    addOperands();
    return emit(FUNC_CODE_INST_EXTRACTVAL, {code});
  case Instruction::InsertValue:
    addOperands();
    return emit(FUNC_CODE_INST_INSERTVAL, {code});
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    addOperands();
    return emit(operands.size() == 2 ? FUNC_CODE_INST_EXTRACTELT
                                     : FUNC_CODE_INST_INSERTELT);
  case Instruction::Alloca:
    return emit(FUNC_CODE_INST_ALLOCA,
                {getId(instruction.type->getElement()),
                 getId(operands[0]->type), getId(operands[0]),
                 alignment | explicitAllocaType});
  case Instruction::GetElementPtr:
    add({/*inbounds*/ 1, getId(operands[0]->type->getElement())});
    addOperands();
    return emit(FUNC_CODE_INST_GEP);
  case Instruction::Load:
    addOperands();
    return emit(FUNC_CODE_INST_LOAD,
                {getId(instruction.type), alignment, instruction.isVolatile});
  case Instruction::Store:
    addOperands();
    return emit(FUNC_CODE_INST_STORE, {alignment, instruction.isVolatile});
  case Instruction::AtomicRMW:
    addOperands();
    return emit(
        FUNC_CODE_INST_ATOMICRMW_OLD,
        {code, instruction.isVolatile, ORDERING_SEQCST, crossThreadScope});
  case Instruction::CompareExchange:
    addOperands();
    return emit(FUNC_CODE_INST_CMPXCHG,
                {instruction.isVolatile, ORDERING_SEQCST, crossThreadScope,
                 ORDERING_SEQCST, /*weak*/ 0});
  case Instruction::Phi:
    add({getId(instruction.type)});
    for (auto [value, block] : llvm::zip_equal(operands, blocks))
      add({encodeSigned(getDistance(value)), block});
    return emit(FUNC_CODE_INST_PHI);
  case Instruction::Call:
    add({/*attributes*/ 0, 1 << CALL_EXPLICIT_TYPE,
         getId(operands[0]->type->getElement())});
    addOperands();
    return emit(FUNC_CODE_INST_CALL);
  case Instruction::Branch:
    for (unsigned block : blocks)
      add({block});
    addOperands();
    return emit(FUNC_CODE_INST_BR);
  case Instruction::Switch:
    add({getId(operands[0]->type), getDistance(operands[0]), blocks[0]});
    for (auto [value, block] :
         llvm::zip_equal(operands.drop_front(), blocks.drop_front()))
      add({getId(value), block});
    return emit(FUNC_CODE_INST_SWITCH);
  case Instruction::Return:
    addOperands();
    return emit(FUNC_CODE_INST_RET);
  }
}

void writeBitcode(const Program &program, SmallVectorImpl<char> &bitcode) {
  // The stream aligns its words to the start of its buffer.
  SmallVector<char, 0> buffer;
  Numbering numbering(program);
  BitcodeWriter(program, numbering, buffer).writeModule();
  bitcode.append(buffer);
}

} // namespace mlir::hlslres::typed
