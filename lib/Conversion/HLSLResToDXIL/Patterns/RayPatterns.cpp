// Lowers ray tracing: pipelines, queries and subobjects.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

/// For an operation whose lanes are the call's arguments.
template <typename From, typename To>
static LogicalResult lowerDirectly(From op, Emitter &e) {
  Values arguments;
  for (auto [operand, lanes] : llvm::zip_equal(op->getOperands(), e.operands))
    if (isa<ResourceType>(operand.getType()))
      arguments.push_back(e.handle(operand));
    else
      llvm::append_range(arguments, lanes);
  if (op->getNumResults() != 0)
    return e.replace(e.make<To>(op->getResult(0).getType(), arguments));
  e.make<To>({}, arguments);
  return e.erase();
}

static LogicalResult lowerEndHit(RayEndHitOp op, Emitter &e) {
  return op.getVerdict() == HitVerdict::Ignore
             ? lowerDirectly<RayEndHitOp, dxil::IgnoreHitOp>(op, e)
             : lowerDirectly<RayEndHitOp, dxil::AcceptHitOp>(op, e);
}

template <typename OpT>
static LogicalResult readProperty(OpT op, RayHitAttr hit, Emitter &e) {
  Values lanes;
  for (unsigned lane : llvm::seq(getNumLanes(op.getType()))) {
    Values arguments = e.flatten();
    if (op.getColumn())
      arguments.append({e.word(lane), e.byte(*op.getColumn())});
    else if (isa<VectorType>(op.getType()))
      arguments.push_back(e.byte(lane));
    lanes.push_back(dxil::RayValueOp::create(
        e.rewriter, e.loc, getElementTypeOrSelf(op.getType()),
        op.getPropertyAttr(), hit, arguments));
  }
  return e.replace(lanes);
}

static LogicalResult lowerRayValue(RayValueOp op, Emitter &e) {
  return readProperty(op, {}, e);
}

static LogicalResult lowerQueryGet(QueryGetOp op, Emitter &e) {
  return readProperty(op, op.getHitAttr(), e);
}

static LogicalResult lowerQueryCreate(QueryCreateOp op, Emitter &e) {
  return e.replace(e.make<dxil::AllocateQueryOp>(e.i32, e.word(op.getFlags())));
}

static LogicalResult lowerQueryCommit(QueryCommitOp op, Emitter &e) {
  return op.getT()
             ? lowerDirectly<QueryCommitOp, dxil::QueryCommitProceduralOp>(op,
                                                                           e)
             : lowerDirectly<QueryCommitOp, dxil::QueryCommitTriangleOp>(op, e);
}

static LogicalResult lowerSubobject(SubobjectOp op, Emitter &e) {
  if (e.info.isLibrary)
    dxil::SubobjectOp::create(e.rewriter, e.loc, op.getKindAttr(),
                              op.getSubobjectNameAttr(), op.getNumbersAttr(),
                              op.getNames());
  return e.erase();
}

static LogicalResult lowerPayloadAccess(PayloadAccessOp op, Emitter &e) {
  if (e.info.isLibrary && e.info.hasModel(6))
    dxil::PayloadAccessOp::create(
        e.rewriter, e.loc,
        e.info.memoryTypes.get(op.getType(), /*keepsVectors=*/true),
        op.getMasks());
  return e.erase();
}

void populateRayPatterns(const DXILTypeConverter &converter,
                         RewritePatternSet &patterns) {
  PatternFamily("dxil-ray", converter, patterns)
      .add(lowerDirectly<RayTraceOp, dxil::TraceRayOp>,
           lowerDirectly<RayCallOp, dxil::CallShaderOp>,
           lowerDirectly<RayReportHitOp, dxil::ReportHitOp>, lowerEndHit,
           lowerRayValue, lowerQueryCreate,
           lowerDirectly<QueryTraceOp, dxil::QueryTraceOp>,
           lowerDirectly<QueryProceedOp, dxil::QueryProceedOp>,
           lowerDirectly<QueryAbortOp, dxil::QueryAbortOp>, lowerQueryCommit,
           lowerQueryGet, lowerSubobject, lowerPayloadAccess);
}

} // namespace mlir::hlslres::to_dxil
