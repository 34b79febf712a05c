// Encodes a program as LLVM 3.7 bitcode.
//
// The codes of LLVM 22 still have the numbers of 3.7. Blocks and trailing
// fields that came later must be left out: DXIL's reader refuses them.

#include "Program.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamWriter.h"

namespace mlir::hlslres::typed {

using namespace llvm::bitc;

namespace {

constexpr unsigned abbreviationWidth = 2;
constexpr uint64_t externalLinkage = 0;
constexpr uint64_t internalLinkage = 3;
constexpr uint64_t explicitGlobalType = 1 << 1;
constexpr uint64_t explicitAllocaType = 1 << 6;
constexpr uint64_t functionAttributeSlot = 0xFFFFFFFF;
constexpr uint64_t allFastMathFlags =
    UnsafeAlgebra | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal;
constexpr uint64_t crossThreadScope = 1;
/// The number under which this file attaches `!dx.precise`.
constexpr uint64_t preciseKind = 0;

uint64_t encodeSigned(int64_t value) {
  uint64_t bits = value;
  return value >= 0 ? bits << 1 : (-bits << 1) | 1;
}

uint64_t encodeAlignment(unsigned bytes) {
  return bytes ? llvm::Log2_32(bytes) + 1 : 0;
}

class BitcodeWriter {
public:
  BitcodeWriter(const Program &program, SmallVectorImpl<char> &buffer);
  void writeModule();

private:
  void writeAttributes();
  void writeTypes();
  void writeGlobalValues();
  void writeConstants();
  void writeMetadata();
  void writeSymbols();
  void writeBody();
  void writeInstruction(const Instruction &instruction);
  void writePreciseMarks();

  void writeBlock(unsigned id, void (BitcodeWriter::*writeContents)()) {
    stream.EnterSubblock(id, abbreviationWidth);
    (this->*writeContents)();
    stream.ExitBlock();
  }
  void add(std::initializer_list<uint64_t> fields) { record.append(fields); }
  void addText(StringRef text) { llvm::append_range(record, text.bytes()); }
  /// Ends the current record with `fields`.
  void emit(unsigned code, std::initializer_list<uint64_t> fields = {}) {
    add(fields);
    stream.EmitRecord(code, record);
    record.clear();
  }
  uint64_t getId(const Value *value) const;

  const Program &program;
  llvm::BitstreamWriter stream;
  SmallVector<uint64_t, 64> record;
  std::vector<const Constant *> sortedConstants;
  std::vector<unsigned> constantIds;
  unsigned firstInstructionId;
};

} // namespace

BitcodeWriter::BitcodeWriter(const Program &program,
                             SmallVectorImpl<char> &buffer)
    : program(program), stream(buffer), constantIds(program.constants.size()) {
  for (const Constant &constant : program.constants)
    sortedConstants.push_back(&constant);
  llvm::stable_sort(sortedConstants, [](const Constant *a, const Constant *b) {
    return a->type->id < b->type->id;
  });
  unsigned id = program.globals.size() + program.functions.size();
  for (const Constant *constant : sortedConstants)
    constantIds[constant->index] = id++;
  firstInstructionId = id;
}

uint64_t BitcodeWriter::getId(const Value *value) const {
  switch (value->kind) {
  case Value::Global:
    return value->index;
  case Value::Function:
    return program.globals.size() + value->index;
  case Value::Constant:
    return constantIds[value->index];
  case Value::Instruction:
    return firstInstructionId + value->index;
  }
  llvm_unreachable("unknown kind of value");
}

void BitcodeWriter::writeModule() {
  for (unsigned char byte : StringRef("BC\xC0\xDE"))
    stream.Emit(byte, 8);
  stream.EnterSubblock(MODULE_BLOCK_ID, abbreviationWidth);
  emit(MODULE_CODE_VERSION, {1});
  writeAttributes();
  writeBlock(TYPE_BLOCK_ID_NEW, &BitcodeWriter::writeTypes);
  addText(Program::triple);
  emit(MODULE_CODE_TRIPLE);
  addText(program.dataLayout);
  emit(MODULE_CODE_DATALAYOUT);
  writeGlobalValues();
  writeBlock(CONSTANTS_BLOCK_ID, &BitcodeWriter::writeConstants);
  writeBlock(METADATA_BLOCK_ID, &BitcodeWriter::writeMetadata);
  writeBlock(VALUE_SYMTAB_BLOCK_ID, &BitcodeWriter::writeSymbols);
  writeBlock(FUNCTION_BLOCK_ID, &BitcodeWriter::writeBody);
  stream.ExitBlock();
}

// Group and list N + 1 stand for the Effects N.
void BitcodeWriter::writeAttributes() {
  constexpr uint64_t kinds[numEffects] = {
      0, ATTR_KIND_READ_NONE, ATTR_KIND_READ_ONLY, ATTR_KIND_NO_DUPLICATE};
  stream.EnterSubblock(PARAMATTR_GROUP_BLOCK_ID, abbreviationWidth);
  for (auto [index, kind] : llvm::enumerate(kinds)) {
    add({index + 1, functionAttributeSlot, 0, ATTR_KIND_NO_UNWIND});
    if (kind)
      add({0, kind});
    emit(PARAMATTR_GRP_CODE_ENTRY);
  }
  stream.ExitBlock();
  stream.EnterSubblock(PARAMATTR_BLOCK_ID, abbreviationWidth);
  for (unsigned group = 1; group <= numEffects; ++group)
    emit(PARAMATTR_CODE_ENTRY, {group});
  stream.ExitBlock();
}

void BitcodeWriter::writeTypes() {
  emit(TYPE_CODE_NUMENTRY, {program.types.size()});
  for (const Type &type : program.types) {
    auto emitWithElements = [&](unsigned code, uint64_t first) {
      add({first});
      for (const Type *element : type.elements)
        add({element->id});
      emit(code);
    };
    switch (type.kind) {
    case Type::Void:
      emit(TYPE_CODE_VOID);
      break;
    case Type::Integer:
      emit(TYPE_CODE_INTEGER, {type.number});
      break;
    case Type::Float:
      emit(type.number == 16   ? TYPE_CODE_HALF
           : type.number == 32 ? TYPE_CODE_FLOAT
                               : TYPE_CODE_DOUBLE);
      break;
    case Type::Pointer:
      emit(TYPE_CODE_POINTER, {type.getElement()->id, type.number});
      break;
    case Type::Array:
      emitWithElements(TYPE_CODE_ARRAY, type.number);
      break;
    case Type::Vector:
      emitWithElements(TYPE_CODE_VECTOR, type.number);
      break;
    case Type::Struct:
      if (type.name.empty()) {
        emitWithElements(TYPE_CODE_STRUCT_ANON, 0);
        break;
      }
      addText(type.name);
      emit(TYPE_CODE_STRUCT_NAME);
      emitWithElements(TYPE_CODE_STRUCT_NAMED, 0);
      break;
    case Type::Function:
      emitWithElements(TYPE_CODE_FUNCTION, 0);
      break;
    }
  }
}

void BitcodeWriter::writeGlobalValues() {
  for (const Global &global : program.globals)
    emit(MODULE_CODE_GLOBALVAR,
         {global.type->getElement()->id,
          global.type->number << 2 | explicitGlobalType | global.isConstant,
          getId(global.initializer) + 1,
          global.isInternal() ? internalLinkage : externalLinkage,
          encodeAlignment(global.alignment), /*section*/ 0});
  for (const Function &function : program.functions) {
    bool isDeclaration = function.index != 0;
    uint64_t attributes =
        isDeclaration ? llvm::to_underlying(function.effects) + 1 : 0;
    emit(MODULE_CODE_FUNCTION,
         {function.type->getElement()->id, /*calling convention*/ 0,
          isDeclaration, externalLinkage, attributes, 0, 0, 0, 0, 0});
  }
}

void BitcodeWriter::writeConstants() {
  const Type *type = nullptr;
  for (const Constant *constant : sortedConstants) {
    if (std::exchange(type, constant->type) != constant->type)
      emit(CST_CODE_SETTYPE, {type->id});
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
    case Constant::Aggregate:
      for (const Value *element : constant->operands)
        add({getId(element)});
      emit(CST_CODE_AGGREGATE);
      break;
    case Constant::ElementPointer:
      add({constant->operands.front()->type->getElement()->id});
      for (const Value *operand : constant->operands)
        add({operand->type->id, getId(operand)});
      emit(CST_CODE_CE_INBOUNDS_GEP);
      break;
    }
  }
}

void BitcodeWriter::writeMetadata() {
  for (const Metadata &node : program.metadata) {
    switch (node.kind) {
    case Metadata::String:
      addText(node.string);
      emit(METADATA_STRING_OLD);
      break;
    case Metadata::Wrapper:
      emit(METADATA_VALUE, {node.value->type->id, getId(node.value)});
      break;
    case Metadata::Tuple:
      for (const Metadata *operand : node.operands)
        add({operand ? operand->id + 1 : 0});
      emit(METADATA_NODE);
      break;
    }
  }
  for (auto [name, node] : program.namedMetadata) {
    addText(name);
    emit(METADATA_NAME);
    emit(METADATA_NAMED_NODE, {node->id});
  }
  if (program.preciseMark) {
    add({preciseKind});
    addText("dx.precise");
    emit(METADATA_KIND);
  }
}

void BitcodeWriter::writeSymbols() {
  auto writeSymbol = [&](const auto &value) {
    add({getId(&value)});
    addText(value.name);
    emit(VST_CODE_ENTRY);
  };
  llvm::for_each(program.globals, writeSymbol);
  llvm::for_each(program.functions, writeSymbol);
}

void BitcodeWriter::writeBody() {
  emit(FUNC_CODE_DECLAREBLOCKS, {program.blocks.size()});
  for (const Program::Block &block : program.blocks)
    for (const Instruction *instruction : block)
      writeInstruction(*instruction);
  if (program.preciseMark)
    writeBlock(METADATA_ATTACHMENT_ID, &BitcodeWriter::writePreciseMarks);
}

void BitcodeWriter::writePreciseMarks() {
  uint64_t position = 0;
  for (const Program::Block &block : program.blocks) {
    for (const Instruction *instruction : block) {
      if (instruction->isPrecise)
        emit(METADATA_ATTACHMENT,
             {position, preciseKind, program.preciseMark->id});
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
    for (const Value *operand : operands)
      add({getDistance(operand)});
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
    return emit(FUNC_CODE_INST_CAST, {instruction.type->id, code});
  case Instruction::Select:
    return emit(FUNC_CODE_INST_VSELECT,
                {getDistance(operands[1]), getDistance(operands[2]),
                 getDistance(operands[0])});
  case Instruction::ExtractValue:
    addOperands();
    return emit(FUNC_CODE_INST_EXTRACTVAL, {code});
  case Instruction::Alloca:
    return emit(FUNC_CODE_INST_ALLOCA,
                {instruction.type->getElement()->id, operands[0]->type->id,
                 getId(operands[0]), alignment | explicitAllocaType});
  case Instruction::GetElementPtr:
    add({/*inbounds*/ 1, operands[0]->type->getElement()->id});
    addOperands();
    return emit(FUNC_CODE_INST_GEP);
  case Instruction::Load:
    addOperands();
    return emit(FUNC_CODE_INST_LOAD,
                {instruction.type->id, alignment, instruction.isVolatile});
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
    add({instruction.type->id});
    for (auto [value, block] : llvm::zip_equal(operands, blocks))
      add({encodeSigned(getDistance(value)), block});
    return emit(FUNC_CODE_INST_PHI);
  case Instruction::Call:
    add({/*attributes*/ 0, 1 << CALL_EXPLICIT_TYPE,
         operands[0]->type->getElement()->id});
    addOperands();
    return emit(FUNC_CODE_INST_CALL);
  case Instruction::Branch:
    llvm::append_range(record, blocks);
    addOperands();
    return emit(FUNC_CODE_INST_BR);
  case Instruction::Switch:
    add({operands[0]->type->id, getDistance(operands[0]), blocks[0]});
    for (auto [value, block] :
         llvm::zip_equal(operands.drop_front(), blocks.drop_front()))
      add({getId(value), block});
    return emit(FUNC_CODE_INST_SWITCH);
  case Instruction::Return:
    return emit(FUNC_CODE_INST_RET);
  }
}

void writeBitcode(const Program &program, SmallVectorImpl<char> &bitcode) {
  // The stream aligns its words to the start of its buffer.
  SmallVector<char, 0> buffer;
  BitcodeWriter(program, buffer).writeModule();
  bitcode.append(buffer);
}

} // namespace mlir::hlslres::typed
