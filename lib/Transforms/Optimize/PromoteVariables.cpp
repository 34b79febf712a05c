// Splits variables into scalars, vectors and handles, and makes those values.

#include "Optimize.h"
#include "Transforms/HandleChoices.h"
#include "Utils/Flow/Prefetch.h"
#include "Utils/Flow/Slots.h"

#include <map>
#include <set>

namespace mlir::hlslres {
#define GEN_PASS_DEF_PROMOTEVARIABLESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

using Path = SmallVector<int64_t, 4>;

namespace {

/// A load or store, seen as one of a whole scalar, vector or handle: its leaf.
struct LeafAccess {
  LeafAccess(PathOpInterface op, Type type) : op(op) {
    for (int64_t step : op.getStaticPath()) {
      if (isa<VectorType>(type)) {
        hasLane = true;
        break;
      }
      path.push_back(step);
      counts.push_back(getNumParts(type));
      family.push_back(isa<StructType>(type) ? step : 0);
      if (ShapedType::isDynamic(step))
        numChoices =
            llvm::SaturatingMultiply<uint64_t>(numChoices, counts.back());
      type = getPartType(type, family.back());
    }
    leaf = type;
  }

  bool isVolatile() {
    auto load = dyn_cast<LoadOp>(*op);
    return load ? load.getIsVolatile() : cast<StoreOp>(*op).getIsVolatile();
  }

  PathOpInterface op;
  /// Whether the op's path goes on into the leaf.
  bool hasLane = false;
  Type leaf;
  Path path, counts;
  /// The path without its array indices. Leaves of two families never overlap.
  Path family;
  uint64_t numChoices = 1;
};

/// Gives each accessed leaf of one variable a slot.
class Splitter {
public:
  Splitter(FunctionOpInterface function, Type type, Attribute initialValue,
           Slots &slots)
      : builder(function.getContext()), function(function), type(type),
        initialValue(initialValue), slots(slots) {}

  /// `isVisible` keeps the variable and its stores for the outside to see.
  void split(ValueRange refs, bool isVisible) {
    SmallVector<LeafAccess> accesses;
    for (Value ref : refs) {
      for (Operation *user : ref.getUsers()) {
        if (!isa<LoadOp, StoreOp>(user))
          return;
        accesses.emplace_back(cast<PathOpInterface>(user), type);
      }
    }
    // No target can index memory that holds handles.
    uint64_t limit = containsHandle(type) ? maxHandleChoices : 1;
    std::set<Path> inMemory, observed, needed;
    for (LeafAccess &access : accesses) {
      bool isSeen = isVisible || access.isVolatile();
      if (isSeen)
        observed.insert(access.family);
      if (isSeen || isa<LoadOp>(*access.op))
        needed.insert(access.family);
      if (access.numChoices > limit || access.op->getParentOp() != function ||
          (isSeen && !isa<ResourceType>(access.leaf)))
        inMemory.insert(access.family);
    }
    for (LeafAccess &access : llvm::reverse(accesses)) {
      bool isKept = observed.count(access.family);
      if (!needed.count(access.family)) {
        access.op.erase();
      } else if (inMemory.count(access.family)) {
        continue;
      } else if (!isKept && !access.hasLane && access.op.getIndices().empty()) {
        slots.addAccess(getSlot(access.path, access.leaf, access.op.getLoc()),
                        access.op);
      } else {
        rewrite(access);
        if (!isKept)
          access.op.erase();
      }
    }
  }

private:
  unsigned getSlot(const Path &path, Type leaf, Location loc) {
    auto [entry, isNew] = numbers.try_emplace(path);
    if (isNew)
      entry->second =
          slots.add(leaf, loc, getInitialPart(initialValue, path, leaf));
    return entry->second;
  }

  /// Returns the slot of one choice, and the condition under which the access
  /// means it; null if always.
  std::pair<unsigned, Value>
  getChoice(LeafAccess &access, ArrayRef<OpFoldResult> steps, uint64_t choice) {
    Location loc = access.op.getLoc();
    Path path = access.path;
    Value condition;
    for (auto [step, index, count] :
         llvm::zip_equal(path, steps, access.counts)) {
      if (ShapedType::isStatic(step))
        continue;
      step = choice % count;
      choice /= count;
      // A store must not take any index for the only one.
      if (count == 1 &&
          (isa<LoadOp>(*access.op) || isa<ResourceType>(access.leaf)))
        continue;
      Value matches = arith::CmpIOp::create(
          builder, loc, arith::CmpIPredicate::eq, cast<Value>(index),
          createWord(builder, loc, step));
      condition = condition
                      ? arith::AndIOp::create(builder, loc, condition, matches)
                      : matches;
    }
    return {getSlot(path, access.leaf, loc), condition};
  }

  void rewrite(LeafAccess &access) {
    builder.setInsertionPoint(access.op);
    Location loc = access.op.getLoc();
    SmallVector<OpFoldResult> steps = access.op.getPath();
    OpFoldResult lane = access.hasLane ? steps.pop_back_val() : OpFoldResult();
    if (auto index = dyn_cast_if_present<Value>(lane))
      lane = arith::IndexCastUIOp::create(builder, loc, builder.getIndexType(),
                                          index)
                 .getResult();

    auto store = dyn_cast<StoreOp>(*access.op);
    Value loaded;
    for (uint64_t choice : llvm::seq(access.numChoices)) {
      auto [slot, condition] = getChoice(access, steps, choice);
      Value old;
      if (!store || lane || condition)
        old = slots.read(builder, slot);
      if (!store) {
        loaded = loaded ? arith::SelectOp::create(builder, loc, condition, old,
                                                  loaded)
                        : old;
        continue;
      }
      Value value = store.getValue();
      if (lane)
        value = vector::InsertOp::create(builder, loc, value, old, lane);
      if (condition)
        value = arith::SelectOp::create(builder, loc, condition, value, old);
      slots.write(builder, slot, value);
    }
    if (store)
      return;
    if (lane)
      loaded = vector::ExtractOp::create(builder, loc, loaded, lane);
    access.op->getResult(0).replaceAllUsesWith(loaded);
  }

  OpBuilder builder;
  FunctionOpInterface function;
  Type type;
  Attribute initialValue;
  std::map<Path, unsigned> numbers;
  Slots &slots;
};

} // namespace

/// Promotes the function's locals, and what `slots` has already.
static void promote(FunctionOpInterface function, const FlowGraph &graph,
                    Slots &slots) {
  SmallVector<VariableOp> variables = findOps<VariableOp>(function);
  slots.reserve(variables.size());
  for (auto [index, variable] : llvm::enumerate(variables)) {
    prefetchUsersAhead(ArrayRef(variables), index);
    Splitter(function, variable.getType().getPointeeType(), {}, slots)
        .split(variable.getResult(), /*isVisible=*/false);
  }
  slots.promote(graph);
  for (VariableOp variable : llvm::reverse(variables)) {
    if (variable.use_empty())
      variable.erase();
    else
      variable->moveBefore(&function.front(), function.front().begin());
  }
}

unsigned hlslres::promoteLocals(FunctionOpInterface function) {
  Slots slots;
  promote(function, FlowGraph::prune(function.getFunctionBody()), slots);
  return slots.size();
}

namespace {

struct PromoteVariables
    : hlslres::impl::PromoteVariablesPassBase<PromoteVariables> {
  using Statics = SmallVector<std::pair<GlobalOp, SmallVector<Value>>>;

  /// A static that one entry point alone uses lives as long as its locals.
  Statics findOwnStatics(FunctionOpInterface entry) {
    ModuleOp module = getOperation();
    auto statics =
        llvm::filter_to_vector(module.getOps<GlobalOp>(), [](GlobalOp global) {
          return global.getSpace() == MemorySpace::Static;
        });
    if (statics.empty())
      return {};
    SymbolUsers users(module);
    if (!llvm::all_of(users.getUsers(entry.getNameAttr()),
                      llvm::IsaPred<EntryPointOp>))
      return {};
    Statics own;
    for (GlobalOp global : statics) {
      SmallVector<Operation *> addresses =
          users.getUsers(global.getSymNameAttr());
      if (llvm::all_of(addresses, [&](Operation *user) {
            return isa<AddressOfOp>(user) && entry->isAncestor(user);
          }))
        own.emplace_back(
            global, llvm::map_to_vector(addresses, [](Operation *op) -> Value {
              return op->getResult(0);
            }));
    }
    return own;
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<FunctionOpInterface> entries = getEntryFunctions(module);
    unsigned numPromoted = 0;
    for (FunctionOpInterface function : getDefinitions(module)) {
      FlowGraph graph = FlowGraph::prune(function.getFunctionBody());
      Statics statics;
      if (llvm::is_contained(entries, function))
        statics = findOwnStatics(function);
      Slots slots;
      for (auto &[global, refs] : statics)
        Splitter(function, global.getType(), global.getInitialValueAttr(),
                 slots)
            .split(refs, !global.isPrivate());
      promote(function, graph, slots);
      numPromoted += slots.size();
      for (auto &[global, refs] : statics) {
        if (!global.isPrivate() ||
            !llvm::all_of(refs, [](Value ref) { return ref.use_empty(); }))
          continue;
        for (Value ref : refs)
          ref.getDefiningOp()->erase();
        global.erase();
      }
    }
    reportStatistics(module, getArgument(), {{"values-promoted", numPromoted}});
  }
};

} // namespace
