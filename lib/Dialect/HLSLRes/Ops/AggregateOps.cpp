// Parts and copies of structs, arrays and matrices.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult PartOp::verify() {
  if (getType().getSpace() != getRoot().getType().getSpace())
    return emitOpError("must keep the space '")
           << stringifyEnum(getRoot().getType().getSpace())
           << "', not change it to '" << stringifyEnum(getType().getSpace())
           << "'";
  return verifyPath(*this, getType().getPointeeType());
}

LogicalResult CopyOp::verify() {
  Type from = getSource().getType().getPointeeType();
  Type to = getTarget().getType().getPointeeType();
  if (from != to)
    return emitOpError("cannot copy ") << from << " to " << to;
  return success();
}

static LogicalResult verifyBufferCopy(PathOpInterface op, RefType variable) {
  if (!isa<StructuredBufferType, ConstantBufferType>(op.getRoot().getType()))
    return op->emitOpError("needs a structured or a constant buffer, not ")
           << op.getRoot().getType();
  return verifyPath(op, variable.getPointeeType());
}

LogicalResult BufferLoadIntoOp::verify() {
  return verifyBufferCopy(*this, getTarget().getType());
}

LogicalResult BufferStoreFromOp::verify() {
  if (failed(verifyWritable(*this, getRoot())))
    return failure();
  return verifyBufferCopy(*this, getSource().getType());
}
