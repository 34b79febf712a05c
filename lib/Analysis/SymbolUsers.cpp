// Which operations name each symbol of a module.

#include "HLSLRes/Analysis/SymbolUsers.h"

#include "Analysis/Walk.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Whether ops of this dialect name symbols only as SymbolUserOpInterface.
static bool isKnown(Dialect *dialect) {
  return dialect && llvm::StringSwitch<bool>(dialect->getNamespace())
                        .Cases({"arith", "cf", "hlslres"}, true)
                        .Cases({"math", "ub", "vector"}, true)
                        .Default(false);
}

static bool isSymbolUser(Operation *op) {
  return op->getPropertiesStorageSize() != 0 && isa<SymbolUserOpInterface>(op);
}

/// Other than in a discardable attribute.
static bool mayNameSymbols(Operation *op) {
  return !isKnown(op->getDialect()) || isSymbolUser(op);
}

SymbolUsers::SymbolUsers(ModuleOp module) {
  KindCache<mayNameSymbols> mayName;
  forEachOp(module, [&](Operation *op) {
    if (mayName(op) || !op->getRawDictionaryAttrs().empty())
      add(op);
  });
}

bool SymbolUsers::hasUsers(StringAttr symbol) const {
  auto found = users.find(symbol);
  return found != users.end() && !found->second.empty();
}

SmallVector<Operation *> SymbolUsers::getUsers(StringAttr symbol) const {
  auto found = users.find(symbol);
  if (found == users.end())
    return {};
  SmallVector<std::pair<Operation *, unsigned>> ranked(found->second.begin(),
                                                       found->second.end());
  llvm::sort(ranked, llvm::less_second());
  return llvm::to_vector(llvm::make_first_range(ranked));
}

void hlslres::forEachSymbol(Operation *op,
                            function_ref<void(StringAttr)> visit) {
  // Building an op's attribute dictionary is slow, so common ops go without.
  if (op->getRawDictionaryAttrs().empty() && isKnown(op->getDialect())) {
    if (!isSymbolUser(op))
      return;
    if (auto handle = dyn_cast<HandleOpInterface>(op))
      return visit(handle.getResourceAttr().getAttr());
    if (auto address = dyn_cast<AddressOfOp>(op))
      return visit(address.getGlobalAttr().getAttr());
  }
  // Unlike the dictionary, the list is not made part of the context.
  NamedAttrList attributes(op->getRawDictionaryAttrs());
  if (op->getPropertiesStorageSize() != 0)
    op->getName().populateInherentAttrs(op, attributes);
  for (NamedAttribute named : attributes) {
    Attribute value = named.getValue();
    if (auto symbol = dyn_cast<SymbolRefAttr>(value))
      visit(symbol.getRootReference());
    else if (!isa<StringAttr, IntegerAttr, DenseArrayAttr>(value) &&
             !(isa<TypeAttr>(value) && isKnown(op->getDialect())))
      value.walk([&](SymbolRefAttr inner) { visit(inner.getRootReference()); });
  }
}

void SymbolUsers::add(Operation *op) {
  forEachSymbol(op, [&](StringAttr symbol) {
    if (users[symbol].try_emplace(op, nextRank++).second)
      symbols[op].push_back(symbol);
  });
}

void SymbolUsers::notifyOperationInserted(Operation *op,
                                          OpBuilder::InsertPoint) {
  add(op);
}

void SymbolUsers::notifyOperationModified(Operation *op) {
  notifyOperationErased(op);
  add(op);
}

void SymbolUsers::notifyOperationErased(Operation *op) {
  auto found = symbols.find(op);
  if (found == symbols.end())
    return;
  for (StringAttr symbol : found->second)
    users[symbol].erase(op);
  symbols.erase(found);
}
