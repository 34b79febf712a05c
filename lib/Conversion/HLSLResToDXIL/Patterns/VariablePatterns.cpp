// Lowers local, static and groupshared variables.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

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
  if (op.getSpace() > MemorySpace::Groupshared)
    return e.error() << "DXIL has no variable in the space '"
                     << stringifyEnum(op.getSpace()) << "'";
  Attribute value = op.getInitialValueAttr();
  bool isConstant = value && op.isPrivate() &&
                    !e.info.writtenGlobals.contains(op.getSymNameAttr());
  auto pointer =
      cast<LLVM::LLVMPointerType>(e.converter.convertType(op.getRefType()));
  // As in DXC's output, groupshared memory is external and the rest internal.
  bool isShared = op.getSpace() == MemorySpace::Groupshared;
  LLVM::GlobalOp::create(
      e.rewriter, e.loc, e.getMemoryType(op.getRefType()), isConstant,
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
  return e.replace(e.allocate(e.getMemoryType(op.getType())));
}

/// The pointer to one scalar, which `path` leads to.
static Value getPointer(Value root, Type type, Type whole, ValueRange path,
                        Emitter &e) {
  if (path.empty())
    return root;
  Values steps;
  for (Type stored = whole; !path.empty(); path = path.drop_front()) {
    auto matrix = dyn_cast<MatrixType>(type);
    if (matrix && isa<LLVM::LLVMStructType>(stored)) {
      uint32_t columns = matrix.getColumns();
      Value row = path[0], column = path.size() > 1 ? path[1] : e.word(0);
      if (matrix.getOrder() == MatrixOrder::ColumnMajor) {
        Value flat = e.add(e.multiply(row, matrix.getRows()), column);
        std::optional<uint64_t> known = getConstant(flat);
        row = known ? e.word(*known / columns)
                    : e.make<LLVM::UDivOp>(e.i32, {flat, e.word(columns)});
        column = known ? e.word(*known % columns)
                       : e.make<LLVM::URemOp>(e.i32, {flat, e.word(columns)});
      }
      steps.append({e.word(0), row, column});
      break;
    }
    steps.push_back(path.front());
    uint64_t known = getConstant(path.front()).value_or(0);
    type = getPartType(type, known);
    if (auto record = dyn_cast<LLVM::LLVMStructType>(stored))
      stored = record.getBody()[known];
    else if (auto array = dyn_cast<LLVM::LLVMArrayType>(stored))
      stored = array.getElementType();
  }
  SmallVector<LLVM::GEPArg> indices{0};
  for (Value step : steps) {
    std::optional<uint64_t> known = getConstant(step);
    if (known && llvm::isInt<LLVM::kGEPConstantBitWidth>(*known))
      indices.push_back(int32_t(*known));
    else
      indices.push_back(step);
  }
  return LLVM::GEPOp::create(e.rewriter, e.loc, root.getType(), whole, root,
                             indices, LLVM::GEPNoWrapFlags::inbounds);
}

/// The pointer to each lane that `op` accesses, or one to all of them where a
/// library keeps them as a vector.
static Values getPointers(PathOpInterface op, Emitter &e) {
  Value root = e.scalar(op.getRoot());
  auto reference = cast<RefType>(op.getRoot().getType());
  Type type = reference.getPointeeType(), whole = e.getMemoryType(reference);
  Values path;
  bool keepsVector =
      e.info.isLibrary && isa<StructType>(type) &&
      whole == e.info.memoryTypes.get(type, /*keepsVectors=*/true);
  for (OpFoldResult step : op.getPath()) {
    keepsVector &= !isa<MatrixType>(type);
    path.push_back(e.index(step, getNumParts(type)));
    type = getPartType(type, getConstant(path.back()).value_or(0));
  }
  auto point = [&] {
    return getPointer(root, reference.getPointeeType(), whole, path, e);
  };
  if (!isa<VectorType>(type) || (keepsVector && getNumParts(type) > 1))
    return {point()};
  Values pointers;
  for (uint32_t lane : llvm::seq(getNumParts(type))) {
    path.push_back(e.word(lane));
    pointers.push_back(point());
    path.pop_back();
  }
  return pointers;
}

static LogicalResult lowerLoad(LoadOp op, Emitter &e) {
  Values lanes, pointers = getPointers(op, e);
  bool isWhole = pointers.size() < getNumLanes(op.getType());
  Type type = isWhole
                  ? op.getType()
                  : e.converter.convertType(getElementTypeOrSelf(op.getType()));
  for (Value pointer : pointers)
    lanes.push_back(LLVM::LoadOp::create(e.rewriter, e.loc, type, pointer,
                                         /*alignment=*/0, op.getIsVolatile()));
  return e.replace(isWhole ? e.splitVector(lanes[0]) : lanes);
}

static LogicalResult lowerStore(StoreOp op, Emitter &e) {
  Values pointers = getPointers(op, e);
  if (e.isOutOfRange)
    return e.erase();
  Values lanes(e.operands[0]);
  if (pointers.size() < lanes.size())
    lanes = {e.joinVector(op.getValue().getType(), lanes)};
  for (auto [lane, pointer] : llvm::zip(lanes, pointers))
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
  Type type = value.getType();
  value = e.getBits(value);
  Value before;
  if (Value compare = e.scalar(op.getCompare()))
    before = e.extract(LLVM::AtomicCmpXchgOp::create(e.rewriter, e.loc, pointer,
                                                     e.getBits(compare), value,
                                                     order, order),
                       0);
  else
    before = LLVM::AtomicRMWOp::create(e.rewriter, e.loc,
                                       byKind[unsigned(op.getKind())], pointer,
                                       value, order);
  return e.replace(e.reinterpret(before, type));
}

static LogicalResult lowerBarrier(BarrierOp op, Emitter &e) {
  auto bitFor = [&](BarrierFlags flag, uint32_t bit) {
    return bitEnumContainsAny(op.getFlags(), flag) ? bit : 0;
  };
  uint32_t fences = bitFor(BarrierFlags::DeviceMemory, 2);
  if (!fences)
    fences = bitFor(BarrierFlags::DeviceMemoryInGroup, 4);
  fences |= bitFor(BarrierFlags::GroupMemory, 8);
  // Direct3D itself runs the patch function after all the control points.
  if (fences)
    e.make<dxil::BarrierOp>(
        {}, e.word(bitFor(BarrierFlags::GroupSync, 1) | fences));
  return e.erase();
}

static LogicalResult lowerDebugValue(DebugValueOp op, Emitter &e) {
  dxil::DebugValueOp::create(e.rewriter, e.loc, e.scalar(op.getValue()),
                             op.getVariable(), op.getPathAttr());
  return e.erase();
}

void populateVariablePatterns(const DXILTypeConverter &converter,
                              RewritePatternSet &patterns) {
  PatternFamily("dxil-variable", converter, patterns)
      .add(lowerGlobal, lowerAddressOf, lowerVariable, lowerLoad, lowerStore,
           lowerAtomic, lowerBarrier, lowerDebugValue);
}

} // namespace mlir::hlslres::to_dxil
