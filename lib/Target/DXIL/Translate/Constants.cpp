// Translates types, constants and global variables.

#include "Constants.h"

#include "HLSLRes/Dialect/DXIL/Dialect.h"

namespace mlir::hlslres::dxil {

constexpr unsigned groupsharedAddressSpace = 3;
/// Bitcode spells out every element, however short the source of a splat is.
constexpr uint64_t maxInitializerElements = 1 << 20;

const typed::Type *ConstantTranslator::findScalarType(Type type) {
  if (isa<Float16Type, Float32Type, Float64Type>(type))
    return program.getType(typed::Type::Float, type.getIntOrFloatBitWidth());
  auto integer = dyn_cast<IntegerType>(type);
  if (integer && llvm::is_contained({1u, 16u, 32u, 64u}, integer.getWidth()))
    return program.getInteger(integer.getWidth());
  return nullptr;
}

const typed::Type *
ConstantTranslator::findStructType(LLVM::LLVMStructType record) {
  SmallVector<const typed::Type *> members;
  for (Type member : record.getBody())
    members.push_back(isa<LLVM::LLVMPointerType>(member)
                          ? program.getPointer(program.getInteger(8))
                          : findOperandType(member));
  if (record.isPacked() || llvm::is_contained(members, nullptr))
    return nullptr;
  if (!record.isIdentified())
    return program.getStruct("", members);
  std::string name = getStructName(record.getName()).str();
  while (unsigned count = structNames[name]++)
    name += "." + std::to_string(count);
  return program.getStruct(name, members);
}

const typed::Type *ConstantTranslator::findOperandType(Type type) {
  if (const typed::Type *known = operandTypes.lookup(type))
    return known;
  auto repeat = [&](typed::Type::Kind kind, auto whole) -> const typed::Type * {
    const typed::Type *element = findOperandType(whole.getElementType());
    return element ? program.getType(kind, whole.getNumElements(), element)
                   : nullptr;
  };
  const typed::Type *found = nullptr;
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    found = findStructType(record);
  else if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    found = repeat(typed::Type::Array, array);
  else if (auto vector = dyn_cast<VectorType>(type))
    found = repeat(typed::Type::Vector, vector);
  else
    found = type.isInteger(8) ? program.getInteger(8) : findScalarType(type);
  return operandTypes[type] = found;
}

const typed::Type *ConstantTranslator::getOperandType(Type type,
                                                      Location location) {
  const typed::Type *found = findOperandType(type);
  if (!found)
    emitError(location) << "DXIL has no value of type " << type;
  return found;
}

const typed::Type *ConstantTranslator::getScalarType(Type type,
                                                     Location location) {
  const typed::Type *scalar = getOperandType(type, location);
  if (!scalar || (scalar->isScalar() && scalar->number != 8))
    return scalar;
  emitError(location) << "DXIL cannot compute with a value of type " << type;
  return nullptr;
}

const typed::Type *ConstantTranslator::getVariableType(Type type,
                                                       Location location) {
  Type inner = type;
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(inner))
    inner = array.getElementType();
  if (auto record = dyn_cast<LLVM::LLVMStructType>(inner);
      isa<VectorType>(inner) || (record && record.isIdentified()) ||
      (isLibrary && inner != type))
    return getOperandType(type, location);
  auto array = dyn_cast<LLVM::LLVMArrayType>(type);
  const typed::Type *scalar =
      findScalarType(array ? array.getElementType() : type);
  if (!scalar) {
    emitError(location) << "a DXIL variable is a scalar or an array of "
                           "scalars, not "
                        << type;
    return nullptr;
  }
  return array ? program.getType(typed::Type::Array, array.getNumElements(),
                                 scalar)
               : scalar;
}

const typed::Value *ConstantTranslator::getArray(DenseElementsAttr values,
                                                 const typed::Type *type,
                                                 Location location) {
  const typed::Type *scalar = type->getElement();
  SmallVector<const typed::Value *> elements;
  if (values.isSplat()) {
    const typed::Value *element =
        getConstant(values.getSplatValue<Attribute>(), scalar, location);
    if (element == program.getZero(scalar))
      return program.getZero(type);
    if (type->number > maxInitializerElements) {
      emitError(location) << "cannot write an initializer that repeats a value "
                             "more than "
                          << maxInitializerElements << " times";
      return nullptr;
    }
    elements.assign(type->number, element);
  } else if (scalar->kind == typed::Type::Float) {
    for (const APFloat &value : values.getValues<APFloat>())
      elements.push_back(
          program.getScalar(scalar, value.bitcastToAPInt().getZExtValue()));
  } else {
    for (const APInt &value : values.getValues<APInt>())
      elements.push_back(program.getScalar(scalar, value.getZExtValue()));
  }
  return program.getAggregate(type, elements);
}

const typed::Value *ConstantTranslator::getConstant(Attribute value,
                                                    const typed::Type *type,
                                                    Location location) {
  if (isa<LLVM::ZeroAttr>(value))
    return program.getZero(type);
  if (isa<LLVM::UndefAttr, LLVM::PoisonAttr>(value))
    return program.getUndef(type);
  if (auto integer = dyn_cast<IntegerAttr>(value);
      integer && type->kind == typed::Type::Integer)
    return program.getScalar(type,
                             integer.getValue().sextOrTrunc(64).getZExtValue());
  if (auto real = dyn_cast<FloatAttr>(value);
      real && findScalarType(real.getType()) == type)
    return program.getScalar(type,
                             real.getValue().bitcastToAPInt().getZExtValue());

  bool isArray = type->kind == typed::Type::Array;
  bool isRepeated = isArray || type->kind == typed::Type::Vector;
  uint64_t length = isRepeated ? type->number : type->elements.size();
  if (auto dense = dyn_cast<DenseElementsAttr>(value);
      dense && isRepeated && uint64_t(dense.size()) == length &&
      findScalarType(dense.getElementType()) == type->getElement())
    return getArray(dense, type, location);
  if (auto list = dyn_cast<ArrayAttr>(value);
      list && (isArray || type->kind == typed::Type::Struct) &&
      list.size() == length) {
    SmallVector<const typed::Value *> elements;
    for (auto [i, element] : llvm::enumerate(list)) {
      elements.push_back(
          getConstant(element, type->elements[isArray ? 0 : i], location));
      if (!elements.back())
        return nullptr;
    }
    return program.getAggregate(type, elements);
  }
  emitError(location) << "cannot write the constant " << value << " as DXIL";
  return nullptr;
}

const typed::Value *ConstantTranslator::getConstant(Operation *op,
                                                    const typed::Type *type) {
  if (auto constant = dyn_cast<LLVM::ConstantOp>(op))
    return getConstant(constant.getValue(), type, op->getLoc());
  return isa<LLVM::ZeroOp>(op) ? program.getZero(type) : program.getUndef(type);
}

const typed::Value *
ConstantTranslator::getInitializer(LLVM::GlobalOp op, const typed::Type *type) {
  if (Attribute value = op.getValueOrNull())
    return getConstant(value, type, op.getLoc());
  Block *body = op.getInitializerBlock();
  if (!body)
    return program.getUndef(type);
  Operation *value = body->getTerminator()->getOperand(0).getDefiningOp();
  if (isConstant(value))
    return getConstant(value, type);
  emitError(value->getLoc(), "a DXIL initializer is a single constant");
  return nullptr;
}

const typed::Value *ConstantTranslator::getGlobal(LLVM::GlobalOp op) {
  if (const typed::Value *known = globals.lookup(op))
    return known;
  unsigned addressSpace = op.getAddrSpace();
  if (addressSpace != 0 && addressSpace != groupsharedAddressSpace) {
    emitError(op.getLoc()) << "DXIL has no variable in address space "
                           << addressSpace;
    return nullptr;
  }
  const typed::Type *type = getVariableType(op.getType(), op.getLoc());
  const typed::Value *initializer = type ? getInitializer(op, type) : nullptr;
  if (!initializer || failed(checkSymbolName(op.getSymName(), op.getLoc())))
    return nullptr;
  typed::Global &global =
      program.addGlobal(op.getSymName(), type, addressSpace);
  if (addressSpace == 0 || initializer != program.getUndef(type))
    global.initializer = initializer;
  global.isConstant = op.getConstant();
  global.alignment = type->getAlignment();
  return globals[op] = &global;
}

LogicalResult checkSymbolName(StringRef name, Location location) {
  if (name.starts_with("dx.op.") || name.starts_with("llvm."))
    return emitError(location) << "DXIL reserves the name '" << name << "'";
  return success();
}

} // namespace mlir::hlslres::dxil
