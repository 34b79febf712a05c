// Lowers local, static and groupshared variables.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

/// The type in memory. Only a library has more than flat arrays of scalars.
static Type getMemoryType(Type type, const TypeConverter &converter) {
  if (auto record = dyn_cast<StructType>(type))
    return LLVM::LLVMStructType::getLiteral(
        type.getContext(),
        llvm::map_to_vector(record.getMembers(), [&](const Member &member) {
          return getMemoryType(member.type, converter);
        }));
  if (uint32_t count = getNumParts(type))
    return LLVM::LLVMArrayType::get(getMemoryType(getPartType(type), converter),
                                    count);
  return converter.convertType(type);
}

static Attribute getInitializer(Attribute value, Type type) {
  MLIRContext *context = type.getContext();
  auto list = dyn_cast<ArrayAttr>(value);
  if (!list && !isa<ZeroAttr>(value))
    return value;
  if (type.isIntOrFloat())
    return Builder(context).getZeroAttr(type);

  auto array = dyn_cast<ArrayType>(type);
  bool isFlat = array && array.getElementType().isIntOrFloat();
  if (!list && !isFlat)
    return LLVM::ZeroAttr::get(context);
  SmallVector<Attribute> parts;
  if (!list)
    parts.push_back(getInitializer(value, array.getElementType()));
  else
    for (auto [index, part] : llvm::enumerate(list))
      parts.push_back(getInitializer(part, getPartType(type, index)));
  if (!isFlat)
    return ArrayAttr::get(context, parts);
  return DenseElementsAttr::get(
      RankedTensorType::get(array.getSize(), array.getElementType()), parts);
}

static LogicalResult lowerGlobal(GlobalOp op, Emitter &e) {
  Attribute value = op.getInitialValueAttr();
  bool isConstant = value && op.isPrivate() &&
                    !e.info.writtenGlobals.contains(op.getSymNameAttr());
  auto pointer =
      cast<LLVM::LLVMPointerType>(e.converter.convertType(op.getRefType()));
  // As in DXC's output, groupshared memory is external and the rest internal.
  bool isShared = op.getSpace() == MemorySpace::Groupshared;
  LLVM::GlobalOp::create(
      e.rewriter, e.loc, getMemoryType(op.getType(), e.converter), isConstant,
      isShared ? LLVM::Linkage::External : LLVM::Linkage::Internal,
      op.getSymName(), value ? getInitializer(value, op.getType()) : value,
      /*alignment=*/0, pointer.getAddressSpace());
  return e.erase();
}

static LogicalResult lowerAddressOf(AddressOfOp op, Emitter &e) {
  Value address = LLVM::AddressOfOp::create(
      e.rewriter, e.loc, e.converter.convertType(op.getType()),
      op.getGlobalAttr());
  return e.replace(address);
}

static LogicalResult lowerVariable(VariableOp op, Emitter &e) {
  // Drivers expect every alloca in the entry block.
  Value one = e.word(1);
  OpBuilder::InsertionGuard guard(e.rewriter);
  if (op->getBlock() != one.getParentBlock())
    e.rewriter.setInsertionPointAfterValue(one);
  Value slot = LLVM::AllocaOp::create(
      e.rewriter, e.loc, e.converter.convertType(op.getType()),
      getMemoryType(op.getType().getPointeeType(), e.converter), one);
  return e.replace(slot);
}

/// The pointer to each lane that `op` accesses.
static Values getPointers(PathOpInterface op, Emitter &e) {
  Value root = e.scalar(op.getRoot());
  Type type = cast<RefType>(op.getRoot().getType()).getPointeeType();
  Type whole = getMemoryType(type, e.converter);
  SmallVector<LLVM::GEPArg> indices{0};
  for (OpFoldResult step : op.getPath()) {
    Value index = e.index(step, getNumParts(type));
    uint64_t known = getConstant(index).value_or(0);
    if (getConstant(index) && llvm::isInt<LLVM::kGEPConstantBitWidth>(known))
      indices.push_back(int32_t(known));
    else
      indices.push_back(index);
    type = getPartType(type, known);
  }

  auto point = [&]() -> Value {
    return LLVM::GEPOp::create(e.rewriter, e.loc, root.getType(), whole, root,
                               indices, LLVM::GEPNoWrapFlags::inbounds);
  };
  if (!isa<VectorType>(type))
    return {indices.size() == 1 ? root : point()};
  Values pointers;
  for (int32_t lane : llvm::seq<int32_t>(getNumParts(type))) {
    indices.push_back(lane);
    pointers.push_back(point());
    indices.pop_back();
  }
  return pointers;
}

static LogicalResult lowerLoad(LoadOp op, Emitter &e) {
  Type type = e.converter.convertType(getElementTypeOrSelf(op.getType()));
  Values lanes;
  for (Value pointer : getPointers(op, e))
    lanes.push_back(LLVM::LoadOp::create(e.rewriter, e.loc, type, pointer,
                                         /*alignment=*/0, op.getIsVolatile()));
  return e.replace(lanes);
}

static LogicalResult lowerStore(StoreOp op, Emitter &e) {
  Values pointers = getPointers(op, e);
  if (e.isOutOfRange)
    return e.erase();
  for (auto [lane, pointer] : llvm::zip(e.operands[0], pointers))
    LLVM::StoreOp::create(e.rewriter, e.loc, lane, pointer, /*alignment=*/0,
                          op.getIsVolatile());
  return e.erase();
}

static LogicalResult lowerAtomic(AtomicOp op, Emitter &e) {
  using LLVM::AtomicBinOp;
  static constexpr AtomicBinOp byKind[] = {
      AtomicBinOp::add,  AtomicBinOp::_and, AtomicBinOp::_or,
      AtomicBinOp::_xor, AtomicBinOp::min,  AtomicBinOp::max,
      AtomicBinOp::umin, AtomicBinOp::umax, AtomicBinOp::xchg};
  constexpr auto order = LLVM::AtomicOrdering::seq_cst;
  Value pointer = getPointers(op, e).front(), value = e.scalar(op.getValue());
  if (e.isOutOfRange)
    return e.replace(e.zero(value.getType()));
  if (Value compare = e.scalar(op.getCompare()))
    return e.replace(
        e.extract(LLVM::AtomicCmpXchgOp::create(e.rewriter, e.loc, pointer,
                                                compare, value, order, order),
                  0));
  Value before = LLVM::AtomicRMWOp::create(
      e.rewriter, e.loc, byKind[unsigned(op.getKind())], pointer, value, order);
  return e.replace(before);
}

static LogicalResult lowerBarrier(BarrierOp op, Emitter &e) {
  auto bitFor = [&](BarrierFlags flag, uint32_t bit) {
    return bitEnumContainsAny(op.getFlags(), flag) ? bit : 0;
  };
  e.make<dxil::BarrierOp>({}, e.word(bitFor(BarrierFlags::GroupSync, 1) |
                                     bitFor(BarrierFlags::DeviceMemory, 2) |
                                     bitFor(BarrierFlags::GroupMemory, 8)));
  return e.erase();
}

void populateVariablePatterns(const DXILTypeConverter &converter,
                              RewritePatternSet &patterns) {
  PatternFamily("dxil-variable", converter, patterns)
      .add(lowerGlobal, lowerAddressOf, lowerVariable, lowerLoad, lowerStore,
           lowerAtomic, lowerBarrier);
}

} // namespace mlir::hlslres::to_dxil
