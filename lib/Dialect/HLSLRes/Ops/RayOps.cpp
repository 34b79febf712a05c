// Verifiers of the ray-tracing operations.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"

using namespace mlir;
using namespace mlir::hlslres;

static LogicalResult verifyPassedLocal(Operation *op,
                                       TypedValue<RefType> passed) {
  if (passed.getType().getSpace() != MemorySpace::Local)
    return op->emitOpError("passes a local variable, not ") << passed.getType();
  return verifyPayload(op, passed);
}

LogicalResult RayTraceOp::verify() {
  return verifyPassedLocal(*this, getPayload());
}

LogicalResult RayCallOp::verify() {
  return verifyPassedLocal(*this, getData());
}

LogicalResult RayReportHitOp::verify() {
  return verifyPassedLocal(*this, getHitAttributes());
}

template <typename OpT>
static LogicalResult verifyProperty(OpT op, bool exists, const Twine &owner) {
  const RayPropertyInfo &info = getRayPropertyInfo(op.getProperty());
  StringRef name = stringifyEnum(op.getProperty());
  if (!exists)
    return op.emitOpError() << owner << " has no '" << name << "'";
  if (Type type = info.getType(op.getContext()); type != op.getType())
    return op.emitOpError("must return ") << type << ", not " << op.getType();
  std::optional<uint32_t> column = op.getColumn();
  if (info.shape != RayPropertyInfo::Transform && column)
    return op.emitOpError("takes a column only of a transform, not of '")
           << name << "'";
  if (info.shape == RayPropertyInfo::Transform && column.value_or(4) > 3)
    return op.emitOpError("needs a column from 0 to 3, but has ")
           << (column ? std::to_string(*column) : "none");
  return success();
}

LogicalResult RayValueOp::verify() {
  return verifyProperty(*this, getRayPropertyInfo(getProperty()).dxilInPipeline,
                        "a pipeline's ray");
}

LogicalResult QueryGetOp::verify() {
  return verifyProperty(
      *this, getRayPropertyInfo(getProperty()).getDXILOpcode(getHit()),
      "a query's " + stringifyEnum(getHit()) + " hit");
}

LogicalResult SubobjectOp::verify() {
  // By kind; -1 is one or more.
  constexpr std::pair<int, int> counts[] = {{1, 0}, {-1, 0}, {-1, 0}, {0, -1},
                                            {2, 0}, {1, 0},  {1, 3},  {2, 0}};
  auto require = [&](int wanted, size_t found,
                     StringRef what) -> LogicalResult {
    if (wanted < 0 ? found > 0 : found == size_t(wanted))
      return success();
    return emitOpError("a '")
           << stringifyEnum(getKind()) << "' has "
           << (wanted < 0 ? "1 or more" : std::to_string(wanted)) << " " << what
           << ", not " << found;
  };
  auto [numbers, names] = counts[unsigned(getKind())];
  return success(succeeded(require(numbers, getNumbers().size(), "numbers")) &&
                 succeeded(require(names, getNames().size(), "names")));
}

LogicalResult PayloadAccessOp::verify() {
  if (getMasks().size() != getNumParts(getType()))
    return emitOpError("needs a mask for each of ")
           << getNumParts(getType()) << " members, not " << getMasks().size();
  return success();
}
