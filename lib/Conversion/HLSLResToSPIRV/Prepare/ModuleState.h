// What the patterns know about the module that they lower.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_MODULESTATE_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_MODULESTATE_H

#include "Signature.h"
#include "Types.h"

namespace mlir::hlslres::spirv_lowering {

/// The variables of a resource besides the one that has its symbol.
struct ResourceVariables {
  /// Null unless the counter has a binding.
  StringAttr counter;
  /// A flattened array has one variable for each element that is used.
  bool isFlattened = false;
  std::map<uint32_t, StringAttr> elements;
};

/// Gathered before any pattern runs, since patterns erase the declarations.
class ModuleState {
public:
  ModuleState(ModuleOp module, ConvertHLSLResToSPIRVPassOptions passOptions);

  /// Reports what is wrong with the module as a whole, and places the
  /// signature.
  LogicalResult verify();

  /// Returns a symbol that nothing in the module has yet.
  StringAttr makeSymbol(const Twine &name);

  ModuleOp module;
  const ConvertHLSLResToSPIRVPassOptions options;
  const ProfileAttr profile;
  const spirv::Version version;
  TypeLowering types;

  DenseMap<StringAttr, ResourceVariables> resources;
  /// The types of the live resources on each binding.
  DenseMap<BindingAttr, SmallVector<ResourceType, 1>> sharers;
  Signature signature;
  StringAttr entryFunction;
  Stage stage = Stage::Compute;
  bool usesRasterizerOrder = false;
  /// The first operation that takes a derivative; null if none does.
  LocationAttr firstDerivative;
  /// Whether a discarded lane goes on as a helper, or ends.
  bool discardDemotes = false;

  /// Symbols that are declared at their first use, by what they stand for.
  DenseMap<Attribute, StringAttr> declared;
  /// The pointer to the counter that goes with a converted handle.
  DenseMap<Value, Value> counters;
  /// Why no pattern took an operation.
  DenseMap<Operation *, std::string> refusals;

private:
  void scanResource(ResourceOp resource);
  void scanOperation(Operation *op);
  LogicalResult verifyEntryPoints();
  LogicalResult verifyResources();

  llvm::StringSet<> symbols;
  SmallVector<EntryPointOp, 1> entryPoints;
  SmallVector<StageVariableOp> stageVariables;
  SmallVector<Operation *> discards;
  /// Operations that only some stages have.
  SmallVector<Operation *> stageBound;
};

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_MODULESTATE_H
