// Quick answers to what the optimiser asks of every operation.

#include "OpFacts.h"

using namespace mlir;
using namespace mlir::hlslres;

bool PureKinds::isAlwaysPure(Operation *op) {
  return op->getNumResults() != 0 && op->getNumRegions() == 0 &&
         op->getNumSuccessors() == 0 &&
         op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>() &&
         isMemoryEffectFree(op);
}
