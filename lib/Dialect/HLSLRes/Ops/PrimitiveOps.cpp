// Verifiers of what geometry, tessellation and mesh shaders exchange.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult InputLoadAtOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return success(
      findStageRow(*this, getVariableAttr(), getRow(), getType(), symbols));
}

LogicalResult OutputLoadAtOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return success(
      findStageRow(*this, getVariableAttr(), getRow(), getType(), symbols));
}

LogicalResult
OutputStoreAtOp::verifySymbolUses(SymbolTableCollection &symbols) {
  Type type = getValue().getType();
  StageVariableOp variable = findStageRow(*this, getVariableAttr(), getRow(),
                                          getLane() ? Type() : type, symbols);
  if (!variable)
    return failure();
  Type row = variable.getRowType();
  if (getLane() &&
      (*getLane() >= getNumParts(row) || type != getElementTypeOrSelf(row)))
    return noteDeclaration(emitOpError() << row << " has no lane " << *getLane()
                                         << " of " << type,
                           variable);
  if (variable.getRate().value_or(Rate::Patch) == Rate::Patch)
    return noteDeclaration(
        emitOpError("needs a variable with the rate 'vertex' or 'primitive', "
                    "which ")
            << getVariableAttr() << " lacks",
        variable);
  return success();
}

LogicalResult hlslres::verifyPayload(Operation *op,
                                     TypedValue<RefType> payload) {
  Type type = payload.getType().getPointeeType();
  if (!isa<StructType>(type) || containsHandle(type))
    return op->emitOpError("needs a struct without handles, not ") << type;
  if (payload.getDefiningOp<PartOp>())
    return op->emitOpError("needs a whole variable, not a part of one");
  return success();
}

LogicalResult MeshDispatchOp::verify() {
  return verifyPayload(*this, getPayload());
}

LogicalResult IncomingOp::verify() {
  MemorySpace space = getType().getSpace();
  if (space < MemorySpace::RayPayload || space > MemorySpace::MeshPayload)
    return emitOpError("needs the space 'ray_payload', 'call_data', "
                       "'hit_attributes' or 'mesh_payload', not '")
           << stringifyEnum(space) << "'";
  return verifyPayload(*this, getResult());
}

static bool isPassed(Stage stage, MemorySpace space) {
  bool isHit = stage == Stage::AnyHit || stage == Stage::ClosestHit;
  switch (space) {
  case MemorySpace::RayPayload:
    return isHit || stage == Stage::Miss;
  case MemorySpace::CallData:
    return stage == Stage::Callable;
  case MemorySpace::HitAttributes:
    return isHit;
  default:
    return stage == Stage::Mesh;
  }
}

LogicalResult IncomingOp::verifyAgainst(std::optional<Stage> stage,
                                        StageStateAttr state) {
  MemorySpace space = getType().getSpace();
  if (stage && isPassed(*stage, space) &&
      getType().getPointeeType() == (space == MemorySpace::HitAttributes
                                         ? state.getHitAttributes()
                                         : state.getPayload()) &&
      state.getPayload())
    return success();
  return emitOpError("needs an entry point whose stage and state give it ")
         << getType();
}
