// DXIL's variables are scalars and one-dimensional arrays of scalars.

#include "Analysis/Walk.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include <map>

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILFLATTENVARIABLESPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

/// Far more than any device gives a variable; it bounds initial values.
static constexpr uint64_t maxScalars = 1 << 24;
/// In a Selector, a step whose every value belongs to the part.
static constexpr int64_t everyIndex = -1;

namespace {

/// For each step down to a scalar: a member, a lane or `everyIndex`.
using Selector = SmallVector<int64_t, 4>;
using Path = SmallVector<OpFoldResult>;

/// The scalars of a variable that one Selector picks.
struct Part {
  Type scalar;
  uint64_t count = 1;
  bool isNeeded = false;
  GlobalOp global;
  Value local;

  Type getType() const {
    return count == 1 ? scalar
                      : ArrayType::get(scalar.getContext(), count, scalar);
  }
};

/// Flattens one variable or global.
class Flattener {
public:
  Flattener(Operation *variable, RefType type, ArrayRef<Value> references);

  LogicalResult run(SymbolTable &symbols);

private:
  /// The path to each scalar that `access` touches.
  SmallVector<Path, 1> getScalarPaths(PathOpInterface access) const;
  Part &getPart(const Path &path);
  void declare(const Selector &selector, Part &part, SymbolTable &symbols);
  Attribute getInitialValue(const Selector &selector, const Part &part) const;
  Path flattenPath(OpBuilder &builder, Location loc, const Path &path) const;
  void rewrite(PathOpInterface access);

  Operation *variable;
  RefType type;
  SmallVector<PathOpInterface> accesses;
  bool escapes = false;
  /// Lanes that no variable indexes get an array each, which saves arithmetic.
  bool splitsLanes = true;
  std::map<Selector, Part> parts;
};

} // namespace

static Type getAccessedType(Operation *access) {
  if (auto store = dyn_cast<StoreOp>(access))
    return store.getValue().getType();
  return access->getResult(0).getType();
}

static int64_t getKnownStep(OpFoldResult step) {
  return isa<Value>(step) ? 0 : *getConstantIntValue(step);
}

Flattener::Flattener(Operation *variable, RefType type,
                     ArrayRef<Value> references)
    : variable(variable), type(type) {
  for (Value reference : references) {
    for (Operation *user : reference.getUsers()) {
      if (!isa<LoadOp, StoreOp, AtomicOp>(user)) {
        escapes = true;
        return;
      }
      accesses.push_back(cast<PathOpInterface>(user));
      Type at = type.getPointeeType();
      for (int64_t step : accesses.back().getStaticPath()) {
        bool isDynamic = ShapedType::isDynamic(step);
        splitsLanes &= !isDynamic || !isa<VectorType>(at);
        at = getPartType(at, isDynamic ? 0 : step);
      }
    }
  }
}

SmallVector<Path, 1> Flattener::getScalarPaths(PathOpInterface access) const {
  uint32_t lanes = getNumParts(getAccessedType(access));
  SmallVector<Path, 1> paths(std::max(1u, lanes), access.getPath());
  for (uint32_t lane : llvm::seq(lanes))
    paths[lane].push_back(getAsIndexOpFoldResult(access.getContext(), lane));
  return paths;
}

Part &Flattener::getPart(const Path &path) {
  Selector selector;
  Part part;
  part.scalar = type.getPointeeType();
  for (OpFoldResult step : path) {
    if (isa<StructType>(part.scalar) ||
        (splitsLanes && isa<VectorType>(part.scalar))) {
      selector.push_back(getKnownStep(step));
    } else {
      selector.push_back(everyIndex);
      part.count = llvm::SaturatingMultiply<uint64_t>(part.count,
                                                      getNumParts(part.scalar));
    }
    part.scalar = getPartType(part.scalar, getKnownStep(step));
  }
  return parts.try_emplace(selector, part).first->second;
}

static Attribute getPartValue(Attribute whole, uint32_t index) {
  if (auto list = dyn_cast<ArrayAttr>(whole))
    return list[index];
  if (auto dense = dyn_cast<DenseElementsAttr>(whole))
    return dense.getValues<Attribute>()[index];
  return whole;
}

Attribute Flattener::getInitialValue(const Selector &selector,
                                     const Part &part) const {
  Attribute whole = cast<GlobalOp>(variable).getInitialValueAttr();
  if (!whole || isa<ZeroAttr>(whole))
    return whole;
  SmallVector<Attribute> values{whole};
  Type at = type.getPointeeType();
  for (int64_t step : selector) {
    uint32_t first = step == everyIndex ? 0 : step;
    uint32_t end = step == everyIndex ? getNumParts(at) : first + 1;
    SmallVector<Attribute> next;
    for (Attribute value : values)
      for (uint32_t index : llvm::seq(first, end))
        next.push_back(getPartValue(value, index));
    values = std::move(next);
    at = getPartType(at, first);
  }
  return part.count == 1 ? values[0] : ArrayAttr::get(at.getContext(), values);
}

void Flattener::declare(const Selector &selector, Part &part,
                        SymbolTable &symbols) {
  OpBuilder builder(variable);
  auto global = dyn_cast<GlobalOp>(variable);
  if (!global) {
    part.local = VariableOp::create(
        builder, variable->getLoc(),
        RefType::get(builder.getContext(), part.getType(), MemorySpace::Local));
    return;
  }
  std::string name = global.getSymName().str();
  for (int64_t step : selector)
    if (step != everyIndex)
      name += "." + std::to_string(step);
  part.global = global.clone();
  part.global.setSymName(name);
  part.global.setType(part.getType());
  part.global.setInitialValueAttr(getInitialValue(selector, part));
  symbols.insert(part.global, variable->getIterator());
}

Path Flattener::flattenPath(OpBuilder &builder, Location loc,
                            const Path &path) const {
  auto word = [&](uint32_t value) -> Value {
    return arith::ConstantOp::create(builder, loc,
                                     builder.getI32IntegerAttr(value));
  };
  // The index is `variablePart + knownPart`.
  Value variablePart;
  uint32_t knownPart = 0;
  Type at = type.getPointeeType();
  for (OpFoldResult step : path) {
    uint32_t count = getNumParts(at);
    bool isFolded = count > 1 && !isa<StructType>(at) &&
                    !(splitsLanes && isa<VectorType>(at));
    at = getPartType(at, getKnownStep(step));
    if (!isFolded)
      continue;
    knownPart = knownPart * count + getKnownStep(step);
    if (variablePart)
      variablePart =
          arith::MulIOp::create(builder, loc, variablePart, word(count));
    if (auto index = dyn_cast<Value>(step))
      variablePart = variablePart ? arith::AddIOp::create(builder, loc,
                                                          variablePart, index)
                                  : index;
  }
  if (!variablePart)
    return {builder.getIndexAttr(knownPart)};
  if (knownPart != 0)
    variablePart =
        arith::AddIOp::create(builder, loc, variablePart, word(knownPart));
  return {variablePart};
}

void Flattener::rewrite(PathOpInterface access) {
  OpBuilder builder(access);
  Location loc = access.getLoc();
  auto vector = dyn_cast<VectorType>(getAccessedType(access));
  SmallVector<Value, 4> results;
  SmallVector<Path, 1> paths = getScalarPaths(access);
  for (auto [lane, path] : llvm::enumerate(paths)) {
    Part &part = getPart(path);
    if (!part.isNeeded)
      continue;
    Value root = part.global ? AddressOfOp::create(builder, loc, part.global)
                             : part.local;
    Path flat = part.count == 1 ? Path() : flattenPath(builder, loc, path);
    if (auto load = dyn_cast<LoadOp>(*access)) {
      results.push_back(LoadOp::create(builder, loc, part.scalar, root, flat,
                                       load.getIsVolatile()));
    } else if (auto store = dyn_cast<StoreOp>(*access)) {
      Value value = store.getValue();
      if (vector)
        value = vector::ExtractOp::create(builder, loc, value, lane);
      StoreOp::create(builder, loc, value, root, flat, store.getIsVolatile());
    } else {
      auto atomic = cast<AtomicOp>(*access);
      results.push_back(AtomicOp::create(builder, loc, atomic.getKind(), root,
                                         flat, atomic.getValue(),
                                         atomic.getCompare()));
    }
  }
  if (vector && !results.empty())
    results = {vector::FromElementsOp::create(builder, loc, vector, results)};
  access->replaceAllUsesWith(results);
  access->erase();
}

/// Leaves `variable` without an access unless it escapes.
LogicalResult Flattener::run(SymbolTable &symbols) {
  if (escapes)
    return success();
  auto global = dyn_cast<GlobalOp>(variable);
  for (PathOpInterface access : accesses) {
    auto store = dyn_cast<StoreOp>(*access);
    for (const Path &path : getScalarPaths(access)) {
      Part &part = getPart(path);
      if (part.count > maxScalars)
        return emitError(variable->getLoc())
               << "the variable is too large for DXIL: it has more than "
               << maxScalars << " scalars";
      part.isNeeded |=
          !store || store.getIsVolatile() || (global && !global.isPrivate());
    }
  }

  if (global)
    symbols.remove(global);
  for (auto &[selector, part] : parts)
    if (part.isNeeded)
      declare(selector, part, symbols);
  for (PathOpInterface access : accesses)
    rewrite(access);
  return success();
}

static LogicalResult flatten(Operation *variable, RefType type,
                             ArrayRef<Value> references, SymbolTable &symbols) {
  if (failed(Flattener(variable, type, references).run(symbols)))
    return failure();
  if (!llvm::all_of(references, [](Value value) { return value.use_empty(); }))
    return success();
  // A local variable defines its own reference.
  if (isa<GlobalOp>(variable))
    variable->erase();
  for (Value reference : references)
    reference.getDefiningOp()->erase();
  return success();
}

/// No one can look into a shader's variables, so a handle that is only stored
/// there, volatile or not, need not be. DXIL could not hold it.
static void dropHandleCopies(ModuleOp module) {
  SmallVector<Operation *> loads, stores;
  module.walk([&](Operation *op) {
    if (isa<LoadOp, StoreOp>(op) && isa<ResourceType>(getAccessedType(op)))
      (isa<LoadOp>(op) ? loads : stores).push_back(op);
  });
  for (Operation *store : stores)
    store->erase();
  for (Operation *load : loads)
    if (load->use_empty())
      load->erase();
}

namespace {
struct FlattenVariablesPass
    : impl::DXILFlattenVariablesPassBase<FlattenVariablesPass> {
  void runOnOperation() override {
    SmallVector<GlobalOp> globals(getOperation().getOps<GlobalOp>());
    SmallVector<VariableOp> locals;
    DenseMap<StringAttr, SmallVector<Value>> addresses;
    forEachOp(getOperation(), [&](Operation *op) {
      if (auto address = dyn_cast<AddressOfOp>(op))
        addresses[address.getGlobalAttr().getAttr()].push_back(address);
      else if (auto local = dyn_cast<VariableOp>(op))
        locals.push_back(local);
    });
    if (globals.empty() && locals.empty())
      return markAllAnalysesPreserved();

    if (!getOperation().getOps<EntryPointOp>().empty())
      dropHandleCopies(getOperation());
    SymbolTable symbols(getOperation());
    for (GlobalOp global : globals)
      if (failed(flatten(global, global.getRefType(),
                         addresses[global.getSymNameAttr()], symbols)))
        return signalPassFailure();
    for (VariableOp local : locals)
      if (failed(flatten(local, local.getType(), {local}, symbols)))
        return signalPassFailure();
  }
};
} // namespace

} // namespace mlir::hlslres
