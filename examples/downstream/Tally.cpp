// The tally dialect.

#include "Tally.h"

using namespace mlir;
using namespace tally;

#include "tally-dialect-defs.inc"

#define GET_OP_CLASSES
#include "tally-op-defs.inc"

void TallyDialect::initialize() { addOperations<CountOp>(); }

// This is all that liveness, binding, reflection and flag inference ask.
hlslres::Access CountOp::getAccess(OpOperand &) {
  using hlslres::Access;
  return Access::Read | Access::Write | Access::Atomic;
}

LogicalResult CountOp::verify() {
  hlslres::StructuredBufferType type = getBins().getType();
  if (!type.has(hlslres::ResourceFlags::Writable) ||
      type.getElementType() != getWeight().getType())
    return emitOpError("needs writable bins of the weight's type");
  return success();
}
