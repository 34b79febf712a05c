// Makes the types, values and metadata of a program.

#include "Program.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::hlslres::typed {

unsigned Type::getAlignment() const {
  if (isScalar())
    return getSize();
  if (kind == Pointer)
    return 4;
  unsigned widest = 1;
  for (const Type *element : elements)
    widest = std::max(widest, element->getAlignment());
  return widest;
}

Program::Program()
    : i32(getType(Type::Integer, 32)), voidType(getType(Type::Void)),
      labelType(getType(Type::Label)), metadataType(getType(Type::Metadata)) {}

const Type *Program::getType(Type::Kind kind, uint64_t number,
                             ArrayRef<const Type *> elements, StringRef name) {
  if (const Type *known = uniqueTypes.lookup({kind, number, elements, name}))
    return known;
  const Type &type = types.emplace_back(
      Type{kind, number, elements.copy(allocator), name.copy(allocator),
           static_cast<unsigned>(types.size())});
  return uniqueTypes[{kind, number, type.elements, type.name}] = &type;
}

const Constant *Program::getConstant(const Type *type, Constant::Form form,
                                     uint64_t bits,
                                     ArrayRef<const Value *> operands) {
  if (const Constant *known =
          uniqueConstants.lookup({type, form, bits, operands}))
    return known;
  const Constant &constant = constants.emplace_back(
      Constant{{Value::Constant, type, static_cast<unsigned>(constants.size())},
               form,
               bits,
               operands.copy(allocator)});
  return uniqueConstants[{type, form, bits, constant.operands}] = &constant;
}

const Constant *Program::getUndef(const Type *type) {
  return getConstant(type, Constant::Undef);
}

const Constant *Program::getZero(const Type *type) {
  return getConstant(type, Constant::Zero);
}

const Constant *Program::getScalar(const Type *type, uint64_t bits) {
  bits &= llvm::maskTrailingOnes<uint64_t>(type->number);
  return getConstant(type, bits ? Constant::Scalar : Constant::Zero, bits);
}

const Constant *Program::getAggregate(const Type *type,
                                      ArrayRef<const Value *> elements) {
  bool isZero = llvm::all_of(elements, [](const Value *element) {
    return static_cast<const Constant *>(element)->form == Constant::Zero;
  });
  return isZero ? getZero(type)
                : getConstant(type, Constant::Aggregate, 0, elements);
}

const Constant *Program::getElementPointer(const Value *global,
                                           uint32_t index) {
  const Type *array = global->type->getElement();
  return getConstant(getPointer(array->getElement(), global->type->number),
                     Constant::ElementPointer, 0,
                     {global, getI32(0), getI32(index)});
}

Global &Program::addGlobal(StringRef name, const Type *valueType,
                           unsigned addressSpace) {
  return globals.emplace_back(
      Global{{Value::Global, getPointer(valueType, addressSpace),
              static_cast<unsigned>(globals.size())},
             name.copy(allocator)});
}

Function &Program::addFunction(StringRef name, const Type *result,
                               ArrayRef<const Type *> parameters) {
  SmallVector<const Type *, 16> elements{result};
  llvm::append_range(elements, parameters);
  Function &function = functions.emplace_back(Function{
      {Value::Function, getPointer(getType(Type::Function, 0, elements)),
       static_cast<unsigned>(functions.size())},
      name.copy(allocator)});
  for (auto [index, type] : llvm::enumerate(parameters))
    function.parameters.push_back({Value::Instruction, type, unsigned(index)});
  return function;
}

Instruction &Program::addInstruction(unsigned block, Instruction::Opcode opcode,
                                     const Type *type,
                                     ArrayRef<const Value *> operands,
                                     Operator op) {
  Instruction &instruction = instructions.emplace_back(
      Instruction{{Value::Instruction, type}, opcode, op});
  instruction.source = source;
  instruction.operands.assign(operands.begin(), operands.end());
  blocks[block].push_back(&instruction);
  return instruction;
}

void Program::finishBody(Function &function) {
  function.blocks = std::exchange(blocks, {});
  unsigned results = function.parameters.size();
  for (Block &block : function.blocks) {
    for (Instruction *instruction : block) {
      instruction->index = results;
      results += instruction->hasResult();
    }
  }
}

const Metadata *Program::addMetadata(Metadata node) {
  node.id = metadata.size();
  return &metadata.emplace_back(node);
}

const Metadata *Program::getString(StringRef string) {
  auto [entry, isNew] = uniqueStrings.try_emplace(string);
  if (isNew)
    entry->second = addMetadata({Metadata::String, entry->first()});
  return entry->second;
}

const Metadata *Program::wrap(const Value *value) {
  const Metadata *&wrapper = uniqueWrappers[value];
  if (!wrapper)
    wrapper = addMetadata({Metadata::Wrapper, {}, value});
  return wrapper;
}

const Metadata *Program::addDistinct(ArrayRef<const Metadata *> operands) {
  return addMetadata({Metadata::Tuple,
                      {},
                      nullptr,
                      operands.copy(allocator),
                      /*id=*/0,
                      /*isDistinct=*/true});
}

const Metadata *Program::addRecord(unsigned code,
                                   ArrayRef<RecordField> fields) {
  SmallVector<const Metadata *, 20> nodes;
  SmallVector<uint64_t, 20> numbers;
  for (RecordField field : fields) {
    nodes.push_back(field.node);
    numbers.push_back(field.number);
  }
  Metadata record{
      Metadata::Record, {}, nullptr, ArrayRef(nodes).copy(allocator)};
  record.code = code;
  record.numbers = ArrayRef(numbers).copy(allocator);
  return addMetadata(record);
}

void Program::attach(Instruction &instruction, Attachment kind,
                     const Metadata *node) {
  instruction.attachmentKind = kind;
  instruction.attachment = node;
  annotated.push_back(&instruction);
}

const Metadata *Program::getTuple(ArrayRef<const Metadata *> operands) {
  if (const Metadata *known = uniqueTuples.lookup(operands))
    return known;
  const Metadata *tuple =
      addMetadata({Metadata::Tuple, {}, nullptr, operands.copy(allocator)});
  return uniqueTuples[tuple->operands] = tuple;
}

} // namespace mlir::hlslres::typed
