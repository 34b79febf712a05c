#include "Emitter.h"

#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

#include "mlir/IR/Matchers.h"

namespace mlir::hlslres::spirv_lowering {

unsigned getNumLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

unsigned getScalarWidth(Type type) {
  return getElementTypeOrSelf(type).getIntOrFloatBitWidth();
}

bool isBool(Type type) { return getElementTypeOrSelf(type).isInteger(1); }

Type getVectorOf(Type scalar, unsigned lanes) {
  return lanes == 1 ? scalar : VectorType::get(lanes, scalar);
}

Type reshape(Type scalar, Type type) {
  return getVectorOf(scalar, getNumLanes(type));
}

Type getPointee(Value pointer) {
  return cast<spirv::PointerType>(pointer.getType()).getPointeeType();
}

std::optional<uint64_t> getConstantBits(Value value) {
  APInt bits;
  if (!matchPattern(value, m_ConstantInt(&bits)))
    return std::nullopt;
  return bits.getLimitedValue();
}

bool isGlobalValue(Operation *op) {
  return isa<spirv::ConstantOp, spirv::UndefOp, spirv::AddressOfOp,
             spirv::ReferenceOfOp>(op);
}

Value Emitter::emit(TypeID kind, Type type, ValueRange operands,
                    ArrayRef<NamedAttribute> attributes) {
  std::optional<RegisteredOperationName> name =
      RegisteredOperationName::lookup(kind, builder.getContext());
  assert(name && "spirv_ext::registerOps was not called");
  OperationState state(location, *name);
  state.addOperands(operands);
  state.addAttributes(attributes);
  if (type)
    state.addTypes(type);
  Operation *op = builder.create(state);
  return type ? op->getResult(0) : Value();
}

Value Emitter::instruction(uint32_t opcode, Type type, ValueRange operands) {
  SmallVector<Attribute> layout(operands.size(), builder.getUnitAttr());
  return spirv_ext::InstructionOp::create(
             builder, location, type, opcode, StringAttr(),
             builder.getArrayAttr(layout), operands)
      .getResult();
}

void Emitter::require(spirv::Capability capability) {
  spirv_ext::RequireOp::create(builder, location,
                               ArrayRef<int32_t>{int32_t(capability)},
                               builder.getArrayAttr({}));
}

Value Emitter::constant(TypedAttr value) {
  return spirv::ConstantOp::create(builder, location, value.getType(), value);
}

static TypedAttr splatAttr(Type type, TypedAttr scalar) {
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(vector, ArrayRef<Attribute>(scalar));
  return scalar;
}

Value Emitter::integer(Type type, int64_t value) {
  APInt bits = APInt(64, value).trunc(getScalarWidth(type));
  return constant(
      splatAttr(type, IntegerAttr::get(getElementTypeOrSelf(type), bits)));
}

Value Emitter::real(Type type, double value) {
  return constant(
      splatAttr(type, FloatAttr::get(getElementTypeOrSelf(type), value)));
}

Value Emitter::extract(Value vector, unsigned lane) {
  if (!isa<VectorType>(vector.getType()))
    return vector;
  return spirv::CompositeExtractOp::create(builder, location,
                                           getElementTypeOrSelf(vector), vector,
                                           builder.getI32ArrayAttr(lane));
}

SmallVector<Value, 4> Emitter::extractAll(Value vector) {
  SmallVector<Value, 4> lanes;
  for (unsigned lane : llvm::seq(getNumLanes(vector.getType())))
    lanes.push_back(extract(vector, lane));
  return lanes;
}

Value Emitter::construct(ValueRange lanes) {
  if (lanes.size() == 1)
    return lanes.front();
  return emit<spirv::CompositeConstructOp>(
      getVectorOf(lanes.front().getType(), lanes.size()), lanes);
}

Value Emitter::splat(Value scalar, unsigned lanes) {
  return construct(SmallVector<Value, 4>(lanes, scalar));
}

Value Emitter::shuffle(Value first, Value second, ArrayRef<int32_t> lanes) {
  if (lanes.size() > 1 && isa<VectorType>(first.getType()) &&
      isa<VectorType>(second.getType()))
    return spirv::VectorShuffleOp::create(
        builder, location,
        getVectorOf(getElementTypeOrSelf(first), lanes.size()), first, second,
        builder.getI32ArrayAttr(lanes));
  unsigned numFirst = getNumLanes(first.getType());
  SmallVector<Value, 4> picked;
  for (unsigned lane : lanes)
    picked.push_back(lane < numFirst ? extract(first, lane)
                                     : extract(second, lane - numFirst));
  return construct(picked);
}

Value Emitter::takeFirst(Value vector, unsigned lanes) {
  if (lanes == getNumLanes(vector.getType()))
    return vector;
  return shuffle(vector, vector, llvm::to_vector(llvm::seq<int32_t>(lanes)));
}

Value Emitter::mapLanes(Value vector, function_ref<Value(Value)> map) {
  return construct(llvm::map_to_vector(extractAll(vector), map));
}

Value Emitter::bitcast(Value value, Type type) {
  return value.getType() == type ? value : emit<spirv::BitcastOp>(type, value);
}

Value Emitter::convertFloat(Value value, Type type) {
  return value.getType() == type ? value : emit<spirv::FConvertOp>(type, value);
}

Value Emitter::convertInteger(Value value, Type type, bool isSigned) {
  Type from = value.getType();
  if (getScalarWidth(from) == getScalarWidth(type))
    return bitcast(value, type);
  if (isBool(from))
    return select(value, integer(type, isSigned ? -1 : 1), integer(type, 0));
  if (isBool(type)) {
    Value bit = apply<spirv::BitwiseAndOp>({value, integer(from, 1)});
    return test<spirv::INotEqualOp>({bit, integer(from, 0)});
  }
  return isSigned ? emit<spirv::SConvertOp>(type, value)
                  : emit<spirv::UConvertOp>(type, value);
}

Value Emitter::select(Value condition, Value ifTrue, Value ifFalse) {
  return emit<spirv::SelectOp>(ifTrue.getType(), {condition, ifTrue, ifFalse});
}

static spirv::MemoryAccessAttr getAccess(Builder &builder, bool isVolatile) {
  if (!isVolatile)
    return {};
  return builder.getAttr<spirv::MemoryAccessAttr>(
      spirv::MemoryAccess::Volatile);
}

Value Emitter::load(Value pointer, bool isVolatile) {
  return spirv::LoadOp::create(builder, location, pointer,
                               getAccess(builder, isVolatile));
}

Operation *Emitter::store(Value pointer, Value value, bool isVolatile) {
  return spirv::StoreOp::create(builder, location, pointer, value,
                                getAccess(builder, isVolatile), IntegerAttr());
}

Value Emitter::addressOf(StringAttr symbol, Type pointerType) {
  return spirv::AddressOfOp::create(builder, location, pointerType,
                                    FlatSymbolRefAttr::get(symbol));
}

Value Emitter::variable(Type type) {
  OpBuilder::InsertionGuard guard(builder);
  Region *region = builder.getInsertionBlock()->getParent();
  while (!isa<FunctionOpInterface>(region->getParentOp()) &&
         region->getParentRegion())
    region = region->getParentRegion();
  builder.setInsertionPointToStart(&region->front());
  auto storage = spirv::StorageClass::Function;
  return spirv::VariableOp::create(builder, location,
                                   spirv::PointerType::get(type, storage),
                                   storage, Value());
}

void Emitter::returnUndefined(spirv::FuncOp function) {
  if (function.getNumResults())
    spirv::ReturnValueOp::create(
        builder, location,
        emit<spirv::UndefOp>(function.getResultTypes()[0], {}));
  else
    spirv::ReturnOp::create(builder, location);
}

void Emitter::when(Value condition, function_ref<void()> build) {
  OpBuilder::InsertionGuard guard(builder);
  auto selection = spirv::SelectionOp::create(builder, location,
                                              spirv::SelectionControl::None);
  Block *merge = builder.createBlock(&selection.getBody());
  spirv::MergeOp::create(builder, location);
  Block *body = builder.createBlock(merge);
  build();
  if (!body->mightHaveTerminator())
    spirv::BranchOp::create(builder, location, merge);
  builder.createBlock(body);
  spirv::BranchConditionalOp::create(builder, location, condition, body,
                                     ValueRange(), merge, ValueRange());
}

void Emitter::repeat(function_ref<Value()> build) {
  OpBuilder::InsertionGuard guard(builder);
  auto loop =
      spirv::LoopOp::create(builder, location, spirv::LoopControl::None);
  Block *merge = builder.createBlock(&loop.getBody());
  spirv::MergeOp::create(builder, location);
  Block *latch = builder.createBlock(merge);
  Block *header = builder.createBlock(latch);
  spirv::BranchConditionalOp::create(builder, location, build(), latch,
                                     ValueRange(), merge, ValueRange());
  builder.setInsertionPointToEnd(latch);
  spirv::BranchOp::create(builder, location, header);
  builder.createBlock(header);
  spirv::BranchOp::create(builder, location, header);
}

NamedAttribute Emitter::scope(StringRef name, spirv::Scope value) {
  return builder.getNamedAttr(name, builder.getAttr<spirv::ScopeAttr>(value));
}

NamedAttribute Emitter::semantics(StringRef name,
                                  spirv::MemorySemantics value) {
  return builder.getNamedAttr(
      name, builder.getAttr<spirv::MemorySemanticsAttr>(value));
}

} // namespace mlir::hlslres::spirv_lowering
