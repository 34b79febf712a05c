// Finds the arrays that only loop counters keep in memory.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Adds the blocks whose arguments go into `index`. Fails if anything but those
/// and constants does.
static bool addCounters(Value index, llvm::SmallSetVector<Block *, 4> &owners) {
  constexpr size_t maxValues = 32;
  llvm::SmallSetVector<Value, 16> sources;
  sources.insert(index);
  for (size_t next = 0; next < sources.size(); ++next) {
    if (sources.size() > maxValues)
      return false;
    if (auto argument = dyn_cast<BlockArgument>(sources[next])) {
      if (argument.getOwner()->isEntryBlock())
        return false;
      owners.insert(argument.getOwner());
      forEachIncoming(argument,
                      [&](Operation *, Value in) { sources.insert(in); });
      continue;
    }
    Operation *op = sources[next].getDefiningOp();
    if (!isa<arith::ArithDialect, vector::VectorDialect, ub::UBDialect>(
            op->getDialect()))
      return false;
    sources.insert_range(op->getOperands());
  }
  return true;
}

SmallVector<Block *, 4> hlslres::findIndexCounters(VariableOp variable) {
  llvm::SmallSetVector<Block *, 4> owners;
  for (Operation *user : variable->getUsers())
    if (!isa<LoadOp, StoreOp>(user) ||
        !llvm::all_of(cast<PathOpInterface>(user).getIndices(),
                      [&](Value index) { return addCounters(index, owners); }))
      return {};
  return owners.takeVector();
}
