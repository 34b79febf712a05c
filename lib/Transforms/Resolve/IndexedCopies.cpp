// A struct that is copied from a buffer and then indexed would have to be kept
// in memory. Where the buffer cannot change, the load goes there instead.

#include "MemoryPlace.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class IndexedCopies {
public:
  bool forward(LoadOp load);

private:
  struct Write {
    Operation *op;
    MemoryPlace target;
  };
  using Writes = SmallVector<Write, 2>;

  const Writes &getWrites(Value variable);
  std::optional<Transfer> findOnlyCopy(const MemoryPlace &place,
                                       Operation *&reader);

  DominanceInfo dominance;
  /// Empty for a variable that escapes or has many.
  DenseMap<Value, Writes> writes;
};

} // namespace

const IndexedCopies::Writes &IndexedCopies::getWrites(Value variable) {
  constexpr size_t maxWrites = 64;
  auto [entry, isNew] = writes.try_emplace(variable);
  Writes &found = entry->second;
  for (SmallVector<Value> refs(isNew, variable); !refs.empty();) {
    for (OpOperand &use : refs.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      std::optional<Transfer> copy = getTransfer(user);
      if (auto part = dyn_cast<PartOp>(user))
        refs.push_back(part);
      else if (auto store = dyn_cast<StoreOp>(user))
        found.push_back({user, MemoryPlace(store)});
      else if (copy && copy->target.root == variable)
        found.push_back({user, copy->target});
      if (found.size() > maxWrites ||
          !(copy || isa<PartOp, LoadOp, StoreOp>(user))) {
        found.clear();
        return found;
      }
    }
  }
  return found;
}

/// The one copy that fills `place` before `reader`, which then becomes it.
std::optional<Transfer> IndexedCopies::findOnlyCopy(const MemoryPlace &place,
                                                    Operation *&reader) {
  const Write *only = nullptr;
  for (const Write &write : getWrites(place.root)) {
    if (llvm::any_of(llvm::zip(write.target.path, place.path), [](auto steps) {
          auto [written, read] = steps;
          return isa<Attribute>(written) && isa<Attribute>(read) &&
                 !isEqualConstantIntOrValue(written, read);
        }))
      continue;
    if (only)
      return std::nullopt;
    only = &write;
  }
  if (!only || only->target.path.size() > place.path.size() ||
      !dominance.properlyDominates(only->op, reader) ||
      llvm::any_of(llvm::zip(only->target.path, place.path), [](auto steps) {
        return isa<Value>(std::get<0>(steps)) || isa<Value>(std::get<1>(steps));
      }))
    return std::nullopt;
  reader = only->op;
  return getTransfer(only->op);
}

/// Each copy dominates the next, so the values that the first one has used
/// cannot have been computed anew without all of them running again.
bool IndexedCopies::forward(LoadOp load) {
  constexpr unsigned maxCopies = 16;
  MemoryPlace place(cast<PathOpInterface>(*load));
  Operation *reader = load;
  for (unsigned count = 0; isa<RefType>(place.root.getType()); ++count) {
    if (count == maxCopies || !place.root.getDefiningOp<VariableOp>())
      return false;
    std::optional<Transfer> copy = findOnlyCopy(place, reader);
    if (!copy)
      return false;
    place = copy->source +
            ArrayRef(place.path).drop_front(copy->target.path.size());
  }
  if (cast<ResourceType>(place.root.getType()).has(ResourceFlags::Writable))
    return false;
  OpBuilder builder(load);
  load.replaceAllUsesWith(place.load(builder, load.getLoc(), load.getType()));
  load.erase();
  return true;
}

/// Whether a variable chooses among an array's elements.
static bool isIndexed(LoadOp load) {
  if (load.getIndices().empty() && !load.getRoot().getDefiningOp<PartOp>())
    return false;
  MemoryPlace place(cast<PathOpInterface>(*load));
  Type type = cast<RefType>(place.root.getType()).getPointeeType();
  for (OpFoldResult step : place.path) {
    if (isa<Value>(step))
      return isa<ArrayType>(type);
    type = getPartType(type, *getConstantIntValue(step));
  }
  return false;
}

bool hlslres::forwardIndexedCopies(ModuleOp module) {
  IndexedCopies copies;
  bool changed = false;
  module.walk([&](LoadOp load) {
    changed |= !load.getIsVolatile() && isIndexed(load) && copies.forward(load);
  });
  return changed;
}
