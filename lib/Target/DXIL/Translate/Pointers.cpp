// Gives opaque pointers the types that DXIL wants.

#include "Pointers.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Bitcode/LLVMBitCodes.h"

namespace mlir::hlslres::dxil {

using namespace llvm::bitc;
using typed::Instruction;

LogicalResult PointerTyper::addGlobal(LLVM::AddressOfOp op,
                                      LLVM::GlobalOp global) {
  if (!global)
    return emitError(op.getLoc(), "DXIL has no pointer to a function");
  const typed::Type *type =
      constants.getVariableType(global.getType(), global.getLoc());
  addresses[op] = {type, global};
  return success(type != nullptr);
}

LogicalResult PointerTyper::addLocal(LLVM::AllocaOp op, unsigned block) {
  if (!matchPattern(op.getArraySize(), m_One()))
    return emitError(op.getLoc(), "a DXIL alloca has the constant count 1");
  const typed::Type *type =
      constants.getVariableType(op.getElemType(), op.getLoc());
  if (!type)
    return failure();
  const typed::Type *pointer = program.getPointer(type);
  Instruction &local = program.addInstruction(block, Instruction::Alloca,
                                              pointer, program.getI32(1));
  local.alignment = type->getAlignment();
  addresses[op] = {type, nullptr, &local};
  return success();
}

FailureOr<PointerTyper::Address> PointerTyper::findAddress(Value pointer,
                                                           Location location) {
  Address address = addresses.lookup(pointer);
  if (!address.type)
    return emitError(location, "a DXIL pointer must point into one variable");
  return address;
}

const typed::Value *PointerTyper::compute(typed::Operator op,
                                          const typed::Value *left,
                                          const typed::Value *right,
                                          unsigned block) {
  return &program.addInstruction(block, Instruction::Binary, left->type,
                                 {left, right}, op);
}

LogicalResult PointerTyper::advance(Address &address, const typed::Value *index,
                                    uint32_t stride, unsigned block,
                                    Location location) {
  uint64_t width = index->type->number;
  if (index->kind == typed::Value::Constant) {
    // An undefined index has no bits set, and 0 is as good as any.
    uint64_t bits = static_cast<const typed::Constant *>(index)->bits;
    address.bytes +=
        static_cast<uint32_t>(llvm::SignExtend64(bits, width)) * stride;
    return success();
  }
  unsigned elementSize = address.type->getScalar()->getSize();
  if (stride % elementSize || address.type->isScalar())
    return emitError(location,
                     "a variable index must step over whole array elements");
  if (width != 32)
    index = &program.addInstruction(
        block, Instruction::Cast, program.getInteger(32), index,
        width > 32 ? typed::Operator{"trunc", CAST_TRUNC}
                   : typed::Operator{"sext", CAST_SEXT});
  if (stride != elementSize)
    index = compute({"mul", BINOP_MUL}, index,
                    program.getI32(stride / elementSize), block);
  address.elements = address.elements ? compute({"add", BINOP_ADD},
                                                address.elements, index, block)
                                      : index;
  return success();
}

const typed::Value *PointerTyper::getWhole(Value pointer, Location location) {
  FailureOr<Address> address = findAddress(pointer, location);
  if (failed(address))
    return nullptr;
  if (address->elements || address->bytes) {
    emitError(location, "DXIL can pass only a whole variable");
    return nullptr;
  }
  return address->local ? address->local : constants.getGlobal(address->global);
}

LogicalResult PointerTyper::addStructuredStep(
    LLVM::GEPOp op, ArrayRef<const typed::Value *> indices, unsigned block) {
  const typed::Value *base = getWhole(op.getBase(), op.getLoc());
  const typed::Type *type =
      base ? constants.getVariableType(op.getElemType(), op.getLoc()) : nullptr;
  if (!type)
    return failure();
  ArrayRef<int32_t> known = op.getRawConstantIndices();
  if (type != base->type->getElement() || known.empty() || known[0] != 0)
    return emitError(op.getLoc(), "a step into a struct or a vector must start "
                                  "from the variable's own type, at index 0");
  SmallVector<const typed::Value *> operands{base, program.getI32(0)};
  for (int32_t index : known.drop_front()) {
    operands.push_back(index == LLVM::GEPOp::kDynamicIndex
                           ? indices.consume_front()
                           : program.getI32(index));
    type = type->elements[type->kind == typed::Type::Struct ? index : 0];
  }
  addTyped(op, &program.addInstruction(
                   block, Instruction::GetElementPtr,
                   program.getPointer(type, base->type->number), operands));
  return success();
}

LogicalResult PointerTyper::addStep(LLVM::GEPOp op,
                                    ArrayRef<const typed::Value *> indices,
                                    unsigned block) {
  FailureOr<Address> address = findAddress(op.getBase(), op.getLoc());
  if (failed(address))
    return failure();
  if (!address->type->isFlat())
    return addStructuredStep(op, indices, block);

  SmallVector<uint32_t> lengths;
  Type element = op.getElemType();
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(element)) {
    lengths.push_back(array.getNumElements());
    element = array.getElementType();
  }
  const typed::Type *scalar =
      element.isInteger(8) ? program.getInteger(8)
                           : constants.getVariableType(element, op.getLoc());
  if (!scalar)
    return failure();
  // The stride of the first index is last.
  SmallVector<uint32_t> strides{scalar->getSize()};
  for (uint32_t length : llvm::reverse(lengths))
    strides.push_back(strides.back() * length);

  for (auto [index, stride] :
       llvm::zip(op.getRawConstantIndices(), llvm::reverse(strides))) {
    if (index != LLVM::GEPOp::kDynamicIndex)
      address->bytes += static_cast<uint32_t>(index) * stride;
    else if (failed(advance(*address, indices.consume_front(), stride, block,
                            op.getLoc())))
      return failure();
  }
  addresses[op] = *address;
  return success();
}

const typed::Value *PointerTyper::makeElementPointer(const Address &address,
                                                     unsigned block,
                                                     Location location) {
  const typed::Type *scalar = address.type->getScalar();
  int32_t size = scalar->getSize();
  int32_t bytes = address.bytes;
  int32_t offset = bytes / size;
  uint64_t length = address.type->isScalar() ? 1 : address.type->number;
  if (bytes % size) {
    emitError(location, "the access begins inside an element of its variable");
    return nullptr;
  }
  if (!address.elements && (offset < 0 || uint64_t(offset) >= length)) {
    emitError(location) << "index " << offset << " is outside a variable of "
                        << length << (length == 1 ? " element" : " elements");
    return nullptr;
  }

  const typed::Value *variable =
      address.local ? address.local : constants.getGlobal(address.global);
  if (!variable || address.type->isScalar())
    return variable;
  if (!address.local && !address.elements)
    return program.getElementPointer(variable, offset);
  const typed::Value *index = address.elements;
  if (!index)
    index = program.getI32(offset);
  else if (offset)
    index = compute({"add", BINOP_ADD}, index, program.getI32(offset), block);
  const typed::Type *type = program.getPointer(scalar, variable->type->number);
  return &program.addInstruction(block, Instruction::GetElementPtr, type,
                                 {variable, program.getI32(0), index});
}

const typed::Value *PointerTyper::getPointer(Value pointer,
                                             const typed::Type *accessed,
                                             unsigned block,
                                             Location location) {
  // Looking further back would take time for each use in another block.
  constexpr unsigned maxCandidates = 4;
  auto &made = pointers[{pointer, accessed}];
  for (auto [from, known] : ArrayRef(made).take_back(maxCandidates))
    if (dominates(from, block))
      return known;
  const typed::Value *&typedPointer = made.emplace_back(block, nullptr).second;
  FailureOr<Address> address = findAddress(pointer, location);
  if (failed(address))
    return nullptr;
  if (!address->type->isFlat() || !accessed->isScalar()) {
    if (address->type == accessed)
      return typedPointer = getWhole(pointer, location);
    emitError(location,
              "DXIL accesses a struct or a vector only as a whole, or "
              "through a step into it");
    return nullptr;
  }
  const typed::Type *scalar = address->type->getScalar();
  if (scalar->number != accessed->number) {
    emitError(location) << "cannot access " << accessed->number
                        << " bits of a variable whose elements have "
                        << scalar->number;
    return nullptr;
  }
  typedPointer = makeElementPointer(*address, block, location);
  if (typedPointer && scalar != accessed)
    typedPointer = &program.addInstruction(
        block, Instruction::Cast,
        program.getPointer(accessed, typedPointer->type->number), typedPointer,
        {"bitcast", CAST_BITCAST});
  return typedPointer;
}

} // namespace mlir::hlslres::dxil
