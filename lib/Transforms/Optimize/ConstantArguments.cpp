// Finds the block arguments that only pass one constant around among
// themselves.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

/// What a block argument or a choice may hand on; nothing for other values.
static SmallVector<Value> getSources(Value value) {
  SmallVector<Value> sources;
  if (auto choice = value.getDefiningOp<arith::SelectOp>())
    sources = {choice.getTrueValue(), choice.getFalseValue()};
  else if (auto argument = dyn_cast<BlockArgument>(value);
           argument && llvm::all_of(argument.getOwner()->getUsers(),
                                    llvm::IsaPred<BranchOpInterface>))
    forEachIncoming(argument,
                    [&](Operation *, Value in) { sources.push_back(in); });
  return sources;
}

bool hlslres::foldConstantArguments(ArrayRef<Block *> blocks) {
  llvm::SetVector<Value> values;
  for (Block *block : blocks.drop_front())
    values.insert_range(block->getArguments());
  // A value is absent while nothing reaches it, and null once it varies.
  DenseMap<Value, Attribute> known;
  DenseMap<Value, SmallVector<Value, 2>> targets;
  SmallVector<Value> pending;
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds values.
  for (size_t index = 0; index < values.size(); ++index) {
    Value value = values[index];
    SmallVector<Value> sources = getSources(value);
    for (Value source : sources) {
      values.insert(source);
      targets[source].push_back(value);
    }
    if (sources.empty() && !value.getDefiningOp<ub::PoisonOp>()) {
      known[value] = getConstantValue(value);
      pending.push_back(value);
    }
  }
  while (!pending.empty()) {
    Value source = pending.pop_back_val();
    Attribute passed = known.lookup(source);
    for (Value target : targets[source]) {
      auto [entry, isNew] = known.try_emplace(target, passed);
      if (isNew || (entry->second && entry->second != passed)) {
        entry->second = isNew ? passed : Attribute();
        pending.push_back(target);
      }
    }
  }

  bool changed = false;
  auto builder = OpBuilder::atBlockBegin(blocks.front());
  for (Value value : values)
    if (auto constant = dyn_cast_if_present<TypedAttr>(known.lookup(value));
        constant && isa<BlockArgument>(value) && !value.use_empty() &&
        arith::ConstantOp::isBuildableWith(constant, value.getType())) {
      value.replaceAllUsesWith(
          arith::ConstantOp::create(builder, value.getLoc(), constant));
      changed = true;
    }
  return changed;
}
