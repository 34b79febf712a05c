#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

static constexpr StringLiteral nonUniformAttrName = "non_uniform";

bool isNonUniform(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->getDiscardableAttr(nonUniformAttrName);
}

Value setNonUniform(Value value, bool nonUniform) {
  if (nonUniform)
    value.getDefiningOp()->setDiscardableAttr(
        nonUniformAttrName, UnitAttr::get(value.getContext()));
  return value;
}

Value loadDescriptor(Emitter &e, Value handle) {
  // What an instruction has given lies in no variable.
  if (auto cast = handle.getDefiningOp<UnrealizedConversionCastOp>())
    if (cast.getInputs().size() == 1 &&
        cast.getInputs()[0].getType() == getPointee(handle))
      return cast.getInputs()[0];
  return setNonUniform(e.load(handle), isNonUniform(handle));
}

Value pointInto(Emitter &e, Value base, ArrayRef<Value> indices) {
  if (indices.empty())
    return base;
  Type type = getPointee(base);
  for (Value index : indices)
    type = cast<spirv::CompositeType>(type).getElementType(
        isa<spirv::StructType>(type) ? *getConstantBits(index) : 0);
  auto storage = cast<spirv::PointerType>(base.getType()).getStorageClass();

  SmallVector<Value> operands{base};
  if (auto chain = base.getDefiningOp<spirv::AccessChainOp>())
    operands = chain->getOperands();
  llvm::append_range(operands, indices);
  return setNonUniform(e.emit<spirv::AccessChainOp>(
                           spirv::PointerType::get(type, storage), operands),
                       isNonUniform(base));
}

Value getFirstStep(Lowering &l, PathOpInterface op) {
  int64_t step = op.getStaticPath().front();
  return ShapedType::isDynamic(step) ? l.get(op.getIndices().front())
                                     : l.word(step);
}

Value pointAtPath(Lowering &l, PathOpInterface op) {
  ArrayRef<int64_t> path = op.getStaticPath();
  SmallVector<Value> operands = l.get(op.getIndices());
  const Value *nextOperand = operands.begin();
  auto getIndex = [&](int64_t step) {
    return ShapedType::isDynamic(step) ? *nextOperand++ : l.word(step);
  };

  SmallVector<Value> indices;
  Type type = op.getRoot().getType();
  Layout *layout = nullptr;
  if (auto buffer = dyn_cast<ResourceType>(type)) {
    layout = &l.state.types.getLayout(buffer);
    type = buffer.getElementType();
    if (isa<StructuredBufferType>(buffer))
      indices = {l.word(0), getIndex(path.consume_front())};
  } else {
    type = cast<RefType>(type).getPointeeType();
  }
  for (int64_t step : path) {
    Value index = getIndex(step);
    if (!l.state.types.isStepDropped(type, layout))
      indices.push_back(index);
    type = getPartType(type, ShapedType::isDynamic(step) ? 0 : step);
  }
  return pointInto(l, l.get(op.getRoot()), indices);
}

static TypeID getAtomicOp(AtomicKind kind) {
  switch (kind) {
  case AtomicKind::Add:
    return TypeID::get<spirv::AtomicIAddOp>();
  case AtomicKind::And:
    return TypeID::get<spirv::AtomicAndOp>();
  case AtomicKind::Or:
    return TypeID::get<spirv::AtomicOrOp>();
  case AtomicKind::Xor:
    return TypeID::get<spirv::AtomicXorOp>();
  case AtomicKind::SMin:
    return TypeID::get<spirv::AtomicSMinOp>();
  case AtomicKind::SMax:
    return TypeID::get<spirv::AtomicSMaxOp>();
  case AtomicKind::UMin:
    return TypeID::get<spirv::AtomicUMinOp>();
  case AtomicKind::UMax:
    return TypeID::get<spirv::AtomicUMaxOp>();
  case AtomicKind::Exchange:
    return TypeID::get<spirv::AtomicExchangeOp>();
  case AtomicKind::CompareExchange:
    return TypeID::get<spirv::AtomicCompareExchangeOp>();
  }
  llvm_unreachable("unknown atomic kind");
}

Value emitAtomic(Emitter &e, AtomicKind kind, Value pointer, Value value,
                 Value compare) {
  auto storage = cast<spirv::PointerType>(pointer.getType()).getStorageClass();
  bool isShared = storage == spirv::StorageClass::Workgroup ||
                  storage == spirv::StorageClass::TaskPayloadWorkgroupEXT;
  SmallVector<NamedAttribute, 3> attributes{
      e.scope("memory_scope",
              isShared ? spirv::Scope::Workgroup : spirv::Scope::Device)};
  // A signed image's texel has a signed type.
  Type type = getPointee(pointer);
  SmallVector<Value, 3> operands{pointer, e.bitcast(value, type)};
  auto relaxed = spirv::MemorySemantics::None;
  if (compare) {
    operands.push_back(e.bitcast(compare, type));
    attributes.push_back(e.semantics("equal_semantics", relaxed));
    attributes.push_back(e.semantics("unequal_semantics", relaxed));
  } else {
    attributes.push_back(e.semantics("semantics", relaxed));
  }
  return e.bitcast(e.emit(getAtomicOp(kind), type, operands, attributes),
                   value.getType());
}

LogicalResult replaceByAtomic(Lowering &l, AtomicKind kind, Value pointer,
                              Value value, Value compare) {
  if (compare && getPointee(pointer).isF32())
    return l.refuse("Vulkan compares the bits of a float only in a raw buffer");
  return l.replace(emitAtomic(l, kind, pointer, l.get(value), l.get(compare)));
}

} // namespace mlir::hlslres::spirv_lowering
