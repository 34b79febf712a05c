// Ray-tracing pipelines and ray queries.

#include "Access.h"
#include "Slots.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::StorageClass;

/// Skipping all triangles or all boxes is a feature of its own.
static void requireCulling(Lowering &l, Value flags) {
  constexpr uint64_t skipsPrimitives = 0x300;
  if (getConstantBits(flags).value_or(skipsPrimitives) & skipsPrimitives)
    l.require(spirv::Capability::RayTraversalPrimitiveCullingKHR);
}

static LogicalResult refuseMicromaps(Lowering &l, uint64_t flags) {
  constexpr uint64_t forcesMicromapState = 0x400;
  return flags & forcesMicromapState
             ? l.refuse("the ray flag 0x400 is for opacity micromaps, which "
                        "are not supported")
             : success();
}

/// The other shader sees a variable of the module, and not the local one.
template <typename Op>
static LogicalResult callWithData(Lowering &l, SmallVector<Value> operands,
                                  StringRef name, StorageClass storage) {
  Value local = operands.back();
  Value shared = operands.back() =
      l.pointAtOwn(name, getPointee(local), storage);
  l.store(shared, l.load(local));
  l.emit<Op>(Type(), operands);
  l.store(local, l.load(shared));
  return l.erase();
}

static LogicalResult lowerTrace(Lowering &l, RayTraceOp op) {
  if (failed(refuseMicromaps(
          l, getConstantBits(l.get(op.getFlags())).value_or(0))))
    return failure();
  SmallVector<Value> operands(l.operands);
  operands[0] = loadDescriptor(l, operands[0]);
  requireCulling(l, l.get(op.getFlags()));
  return callWithData<spirv_ext::TraceRayOp>(l, operands, "payload",
                                             StorageClass::RayPayloadKHR);
}

static LogicalResult lowerCall(Lowering &l, RayCallOp) {
  return callWithData<spirv_ext::ExecuteCallableOp>(
      l, SmallVector<Value>(l.operands), "call_data",
      StorageClass::CallableDataKHR);
}

static LogicalResult lowerReportHit(Lowering &l, RayReportHitOp op) {
  Type type = op.getHitAttributes().getType().getPointeeType();
  Type &reported = l.getEntry().reportedAttributes;
  if (reported && reported != type)
    return l.refuse("on Vulkan, all the hits that a shader reports have "
                    "attributes of one type");
  reported = type;
  Value local = l.get(op.getHitAttributes());
  Value shared = l.pointAtOwn("hit_attributes", getPointee(local),
                              StorageClass::HitAttributeKHR);
  l.store(shared, l.load(local));
  return l.replace(l.emit<spirv_ext::ReportIntersectionOp>(
      l.resultType, l.operands.take_front(2)));
}

static LogicalResult lowerEndHit(Lowering &l, RayEndHitOp op) {
  l.emit(op.getVerdict() == HitVerdict::Ignore
             ? TypeID::get<spirv_ext::IgnoreIntersectionOp>()
             : TypeID::get<spirv_ext::TerminateRayOp>(),
         Type(), {});
  return l.erase();
}

/// Replaces the source by what `read` gives for a type, or by a column of that.
static LogicalResult readProperty(Lowering &l, std::optional<uint32_t> column,
                                  function_ref<Value(Type)> read) {
  if (!column)
    return l.replace(read(l.resultType));
  Value matrix = read(spirv::MatrixType::get(l.resultType, 4));
  return l.replace(
      spirv::CompositeExtractOp::create(l.builder, l.location, matrix, *column)
          .getResult());
}

static LogicalResult lowerRayValue(Lowering &l, RayValueOp op) {
  return readProperty(l, op.getColumn(), [&](Type type) {
    return loadBuiltIn(
        l, spirv::BuiltIn(getRayPropertyInfo(op.getProperty()).builtIn), type);
  });
}

Value pointAtQuery(Lowering &l, Value token) {
  Queries &queries = l.state.getQueries(l.source);
  Type type = spirv_ext::getOpaqueType(l.builder.getContext(),
                                       spirv_ext::OpaqueKind::RayQuery);
  if (queries.isIndexed)
    type =
        spirv::ArrayType::get(type, std::max<size_t>(queries.flags.size(), 1));
  Value &variable =
      queries.variables[queries.isIndexed ? 0
                                          : getConstantBits(token).value_or(0)];
  if (!variable)
    variable = l.variable(type);
  return queries.isIndexed ? pointInto(l, variable, token) : variable;
}

static Value emitQueryNumber(Lowering &l) {
  return l.word(l.state.getQueries(l.source).numbers.lookup(l.source));
}

static Value getQueryFlags(Lowering &l) {
  ArrayRef<uint32_t> all = l.state.getQueries(l.source).flags;
  if (uint64_t number = getConstantBits(l.operands[0]).value_or(all.size());
      number < all.size())
    return l.word(all[number]);
  Value flags = l.word(all.empty() ? 0 : all.front());
  for (auto [number, own] : llvm::enumerate(all))
    if (own != all.front())
      flags = l.select(l.test<spirv::IEqualOp>({l.operands[0], l.word(number)}),
                       l.word(own), flags);
  return flags;
}

static LogicalResult lowerQueryTrace(Lowering &l, QueryTraceOp) {
  uint64_t known = getConstantBits(l.operands[2]).value_or(0);
  for (uint32_t ofQuery : l.state.getQueries(l.source).flags)
    known |= ofQuery;
  if (failed(refuseMicromaps(l, known)))
    return failure();
  SmallVector<Value> operands(l.operands);
  operands[0] = pointAtQuery(l, l.operands[0]);
  operands[1] = loadDescriptor(l, operands[1]);
  Value always = getQueryFlags(l), &flags = operands[2];
  if (auto own = getConstantBits(flags), fixed = getConstantBits(always);
      own && fixed)
    flags = l.word(*own | *fixed);
  else if (fixed != 0u)
    flags = l.apply<spirv::BitwiseOrOp>({flags, always});
  requireCulling(l, flags);
  l.emit<spirv_ext::RayQueryInitializeOp>(Type(), operands);
  return l.erase();
}

template <typename Op>
static Value emitOnQuery(Lowering &l) {
  SmallVector<Value, 2> operands(l.operands);
  operands[0] = pointAtQuery(l, l.operands[0]);
  return l.emit<Op>(l.resultType, operands);
}

static LogicalResult lowerAbort(Lowering &l, QueryAbortOp) {
  emitOnQuery<spirv_ext::RayQueryTerminateOp>(l);
  return l.erase();
}

static LogicalResult lowerCommit(Lowering &l, QueryCommitOp op) {
  (op.getT() ? emitOnQuery<spirv_ext::RayQueryGenerateOp>
             : emitOnQuery<spirv_ext::RayQueryConfirmOp>)(l);
  return l.erase();
}

static LogicalResult lowerQueryGet(Lowering &l, QueryGetOp op) {
  const RayPropertyInfo &info = getRayPropertyInfo(op.getProperty());
  SmallVector<Value, 2> operands{pointAtQuery(l, l.operands[0])};
  if (op.getProperty() == RayProperty::IsNonOpaqueBox)
    return l.replace(l.apply<spirv::LogicalNotOp>(
        l.instruction(info.spirvOfQuery, l.resultType, operands)));
  if (info.isOfHit())
    operands.push_back(l.word(uint32_t(op.getHit())));
  return readProperty(l, op.getColumn(), [&](Type type) {
    return l.instruction(info.spirvOfQuery, type, operands);
  });
}

template <typename Op>
static LogicalResult eraseForDirect3D(Lowering &l, Op) {
  return l.erase();
}

void addRayPatterns(PatternTable &table) {
  table.setLabel("spirv-ray");
  table.add(lowerTrace);
  table.add(lowerCall);
  table.add(lowerReportHit);
  table.add(lowerEndHit);
  table.add(lowerRayValue);
  table.addValue<QueryCreateOp>(emitQueryNumber);
  table.add(lowerQueryTrace);
  table.addValue<QueryProceedOp>(emitOnQuery<spirv_ext::RayQueryProceedOp>);
  table.add(lowerAbort);
  table.add(lowerCommit);
  table.add(lowerQueryGet);
  table.add(eraseForDirect3D<SubobjectOp>);
  table.add(eraseForDirect3D<PayloadAccessOp>);
}

} // namespace mlir::hlslres::spirv_lowering
