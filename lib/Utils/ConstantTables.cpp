// Finds the one constant that each part of a variable is ever given. A load
// before the store is undefined, so it may see that constant too.

#include "ConstantTables.h"

#include "Analysis/Walk.h"
#include "Flow/Prefetch.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Simplify/OpFacts.h"

#include <map>

using namespace mlir;
using namespace mlir::hlslres;

using ConstantsByPath = std::map<ArrayRef<int64_t>, Attribute>;

/// Null if a part is never stored to. Thus the cost follows the stores.
static Attribute assemble(Type type, SmallVectorImpl<int64_t> &path,
                          const ConstantsByPath &constants, size_t &numUsed) {
  if (auto known = constants.find(path); known != constants.end()) {
    ++numUsed;
    return known->second;
  }
  SmallVector<Attribute> parts;
  for (uint32_t index : llvm::seq(getNumParts(type))) {
    path.push_back(index);
    parts.push_back(
        assemble(getPartType(type, index), path, constants, numUsed));
    path.pop_back();
    if (!parts.back())
      return {};
  }
  if (parts.empty())
    return {};
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(vector, parts);
  return ArrayAttr::get(type.getContext(), parts);
}

static Attribute getOnlyValue(VariableOp variable) {
  Type type = variable.getType().getPointeeType();
  if (!isa<ArrayType, MatrixType, StructType>(type))
    return {};
  ConstantsByPath constants;
  for (Operation *user : variable->getUsers()) {
    if (auto load = dyn_cast<LoadOp>(user); load && !load.getIsVolatile())
      continue;
    auto store = dyn_cast<StoreOp>(user);
    if (!store || store.getIsVolatile() || !store.getIndices().empty())
      return {};
    Attribute value = getConstantValue(store.getValue());
    if (!isa_and_present<TypedAttr>(value) ||
        constants.try_emplace(store.getStaticPath(), value).first->second !=
            value)
      return {};
  }
  SmallVector<int64_t> path;
  size_t numUsed = 0;
  Attribute value = assemble(type, path, constants, numUsed);
  // Otherwise a lane is stored to apart from its vector.
  return numUsed == constants.size() ? value : Attribute();
}

unsigned hlslres::hoistConstantTables(ModuleOp module) {
  std::optional<SymbolTable> symbols;
  DenseMap<std::pair<Type, Attribute>, GlobalOp> globals;
  unsigned numTables = 0;
  SmallVector<VariableOp> variables = findOps<VariableOp>(module);
  for (auto [index, variable] : llvm::enumerate(variables)) {
    prefetchUsersAhead(ArrayRef(variables), index);
    Attribute value = getOnlyValue(variable);
    if (!value)
      continue;
    ++numTables;
    if (!symbols)
      symbols.emplace(module);
    OpBuilder builder(module.getContext());
    Type type = variable.getType().getPointeeType();
    GlobalOp &global = globals[{type, value}];
    if (!global) {
      global = GlobalOp::create(
          builder, variable.getLoc(), "table" + std::to_string(globals.size()),
          builder.getStringAttr("private"), MemorySpace::Static, type, value);
      symbols->insert(global, module.getBody()->begin());
    }
    for (Operation *user : llvm::make_early_inc_range(variable->getUsers()))
      if (isa<StoreOp>(user))
        user->erase();
    builder.setInsertionPoint(variable);
    variable->replaceAllUsesWith(
        AddressOfOp::create(builder, variable.getLoc(), global));
    variable.erase();
  }
  return numTables;
}
