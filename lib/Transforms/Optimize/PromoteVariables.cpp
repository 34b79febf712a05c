// Splits variables into scalars, vectors and handles, and makes those values.

#include "Transforms/PassDetail.h"

#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/Mem2Reg.h"

#include <map>
#include <set>

namespace mlir::hlslres {
#define GEN_PASS_DEF_PROMOTEVARIABLESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

using Path = SmallVector<int64_t, 4>;

/// The most elements that one access with variable indices may choose among.
static constexpr uint64_t maxChoices = 4096;

namespace {

/// A load or store, seen as one of a whole scalar, vector or handle: its leaf.
struct LeafAccess {
  LeafAccess(PathOpInterface op, Type type) : op(op), steps(op.getPath()) {
    for (int64_t step : op.getStaticPath()) {
      if (isa<VectorType>(type)) {
        lane = steps.pop_back_val();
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
  SmallVector<OpFoldResult> steps;
  OpFoldResult lane;
  Type leaf;
  Path path, counts;
  /// The path without its array indices. Leaves of two families never overlap.
  Path family;
  uint64_t numChoices = 1;
};

/// Gives each accessed leaf of one variable a variable of its own.
class Splitter {
public:
  Splitter(FunctionOpInterface function, Type type, Attribute initialValue,
           SmallVectorImpl<PromotableAllocationOpInterface> &slots)
      : builder(function.getContext()), entry(&function.front()), type(type),
        initialValue(initialValue), allSlots(slots) {}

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
    uint64_t limit = containsHandle(type) ? maxChoices : 1;
    std::set<Path> inMemory, observed;
    for (LeafAccess &access : accesses) {
      bool isSeen = isVisible || access.isVolatile();
      if (isSeen)
        observed.insert(access.family);
      if (access.numChoices > limit ||
          (isSeen && !isa<ResourceType>(access.leaf)))
        inMemory.insert(access.family);
    }
    for (LeafAccess &access : llvm::reverse(accesses)) {
      if (inMemory.count(access.family))
        continue;
      rewrite(access);
      if (!observed.count(access.family))
        access.op.erase();
    }
  }

private:
  TypedAttr getInitialValue(ArrayRef<int64_t> path, Type leaf) {
    if (!initialValue || isa<ResourceType>(leaf))
      return {};
    Attribute value = initialValue;
    for (int64_t step : path)
      if (auto list = dyn_cast<ArrayAttr>(value))
        value = list[step];
    return isa<ZeroAttr>(value) ? builder.getZeroAttr(leaf)
                                : cast<TypedAttr>(value);
  }

  Value getSlot(const Path &path, Type leaf, Location loc) {
    Value &slot = slots[path];
    if (slot)
      return slot;
    auto start = OpBuilder::atBlockBegin(entry);
    auto variable = VariableOp::create(
        start, loc, RefType::get(loc.getContext(), leaf, MemorySpace::Local));
    if (TypedAttr value = getInitialValue(path, leaf))
      StoreOp::create(start, loc, arith::ConstantOp::create(start, loc, value),
                      variable, ArrayRef<OpFoldResult>());
    allSlots.push_back(variable);
    return slot = variable;
  }

  /// Returns the slot of one choice, and the condition under which the access
  /// means it; null if always.
  std::pair<Value, Value> getChoice(LeafAccess &access, uint64_t choice) {
    Location loc = access.op.getLoc();
    Path path = access.path;
    Value condition;
    for (auto [step, index, count] :
         llvm::zip_equal(path, access.steps, access.counts)) {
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
    ArrayRef<OpFoldResult> whole;
    OpFoldResult lane = access.lane;
    if (auto index = dyn_cast_if_present<Value>(lane))
      lane = arith::IndexCastUIOp::create(builder, loc, builder.getIndexType(),
                                          index)
                 .getResult();

    auto store = dyn_cast<StoreOp>(*access.op);
    Value loaded;
    for (uint64_t choice : llvm::seq(access.numChoices)) {
      auto [slot, condition] = getChoice(access, choice);
      Value old;
      if (!store || lane || condition)
        old = LoadOp::create(builder, loc, access.leaf, slot, whole);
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
      StoreOp::create(builder, loc, value, slot, whole);
    }
    if (store)
      return;
    if (lane)
      loaded = vector::ExtractOp::create(builder, loc, loaded, lane);
    access.op->getResult(0).replaceAllUsesWith(loaded);
  }

  OpBuilder builder;
  Block *entry;
  Type type;
  Attribute initialValue;
  std::map<Path, Value> slots;
  SmallVectorImpl<PromotableAllocationOpInterface> &allSlots;
};

struct PromoteVariables
    : hlslres::impl::PromoteVariablesPassBase<PromoteVariables> {
  using Slots = SmallVector<PromotableAllocationOpInterface>;

  /// A static that one entry point alone uses lives as long as its locals.
  void splitStatics(FunctionOpInterface entry, Slots &slots) {
    ModuleOp module = getOperation();
    auto statics =
        llvm::filter_to_vector(module.getOps<GlobalOp>(), [](GlobalOp global) {
          return global.getSpace() == MemorySpace::Static;
        });
    if (statics.empty())
      return;
    SymbolUsers users(module);
    if (!llvm::all_of(users.getUsers(entry.getNameAttr()),
                      llvm::IsaPred<EntryPointOp>))
      return;
    for (GlobalOp global : statics) {
      SmallVector<Operation *> addresses =
          users.getUsers(global.getSymNameAttr());
      if (!llvm::all_of(addresses, [&](Operation *user) {
            return isa<AddressOfOp>(user) && entry->isAncestor(user);
          }))
        continue;
      auto refs = llvm::map_to_vector(
          addresses, [](Operation *op) -> Value { return op->getResult(0); });
      Splitter(entry, global.getType(), global.getInitialValueAttr(), slots)
          .split(refs, !global.isPrivate());
      if (global.isPrivate() &&
          llvm::all_of(refs, [](Value ref) { return ref.use_empty(); })) {
        for (Operation *address : addresses)
          address->erase();
        global.erase();
      }
    }
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<FunctionOpInterface> entries = getEntryFunctions(module);
    unsigned numPromoted = 0;
    for (FunctionOpInterface function : getDefinitions(module)) {
      SmallVector<VariableOp> variables;
      function.walk(
          [&](VariableOp variable) { variables.push_back(variable); });
      Slots slots;
      if (llvm::is_contained(entries, function))
        splitStatics(function, slots);
      for (VariableOp variable : llvm::reverse(variables)) {
        Splitter(function, variable.getType().getPointeeType(), {}, slots)
            .split(variable.getResult(), /*isVisible=*/false);
        if (variable.use_empty())
          variable.erase();
        else
          variable->moveBefore(&function.front(), function.front().begin());
      }
      if (slots.empty())
        continue;
      numPromoted += slots.size();
      OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
      DominanceInfo dominance;
      (void)tryToPromoteMemorySlots(slots, builder, DataLayout(), dominance);
    }
    reportStatistics(getOperation(), getArgument(),
                     {{"values-promoted", numPromoted}});
  }
};

} // namespace
