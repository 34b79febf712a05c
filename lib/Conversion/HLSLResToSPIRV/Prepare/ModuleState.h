// What the patterns know about the module that they lower.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_MODULESTATE_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_MODULESTATE_H

#include "Signature.h"
#include "Types.h"
#include "Utils/ConversionShortcuts.h"

#include <deque>

namespace mlir::hlslres::spirv_lowering {

/// The variables of a resource besides the one that has its symbol.
struct ResourceVariables {
  /// Null unless the counter has a binding.
  StringAttr counter;
  /// A flattened array has one variable for each element that is used.
  bool isFlattened = false;
  std::map<uint32_t, StringAttr> elements;
};

/// What the functions of one entry point share.
struct EntryState {
  /// Null for the functions of a module that has no entry point.
  EntryPointOp op;
  StringAttr function;
  Stage stage = Stage::Compute;
  StageStateAttr state;
  Signature signature;
  bool usesRasterizerOrder = false;
  /// The numbers of the execution modes that the shader spells out.
  SmallVector<uint32_t, 0> writtenModes = {};
  /// The first operation that takes a derivative; null if none does.
  LocationAttr firstDerivative;
  /// What an intersection shader has passed to `ReportHit`.
  Type reportedAttributes;
  /// How many payloads and callable data it has declared.
  llvm::MapVector<spirv::StorageClass, uint32_t> numOutgoing;
  /// Its own variables, by what they stand for.
  llvm::MapVector<Attribute, StringAttr> declared;
};

/// The ray queries of one function. Each token becomes its query's number.
struct Queries {
  DenseMap<Operation *, uint32_t> numbers;
  SmallVector<uint32_t> flags;
  /// Whether a token is chosen at run time, so that they are one array.
  bool isIndexed = false;
  DenseMap<uint32_t, Value> variables;
};

/// The number of the execution mode that `op` spells out, if it does.
std::optional<uint32_t> findWrittenMode(Operation *op);

/// Gathered before any pattern runs, since patterns erase the declarations.
class ModuleState {
public:
  ModuleState(ModuleOp module, ConvertHLSLResToSPIRVPassOptions passOptions);

  /// Reports what is wrong with the module as a whole, and places the
  /// signature.
  LogicalResult verify();

  /// The entry point whose function holds `op`; otherwise the first.
  EntryState &getEntry(Operation *op);
  /// Those of the function that holds `op`.
  Queries &getQueries(Operation *op);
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
  std::deque<EntryState> entries;
  DenseMap<StringAttr, EntryState *> entryOfFunction;
  /// By the name of their function.
  DenseMap<StringAttr, Queries> queries;
  bool usesAddresses = false;
  /// Whether a discarded lane goes on as a helper, or ends.
  bool discardDemotes = false;

  /// Symbols that are declared at their first use, by what they stand for.
  DenseMap<Attribute, StringAttr> declared;
  /// The pointer to the counter that goes with a converted handle.
  DenseMap<Value, Value> counters;
  /// Of each converted handle that is an address.
  DenseMap<Value, uint32_t> alignments;
  /// Why no pattern took an operation.
  DenseMap<Operation *, std::string> refusals;
  ConversionShortcuts shortcuts;

private:
  void scanResource(ResourceOp resource);
  void scanOperation(Operation *op);
  void scanQuery(Operation *op);
  void scanInline(Operation *op);
  LogicalResult verifyEntryPoints();
  LogicalResult verifyResources();

  llvm::StringSet<> symbols;
  DenseSet<StringAttr> readAtVertices;
  SmallVector<Operation *> discards;
  /// The first operation that its stage does not have.
  Operation *misplaced = nullptr;
};

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_MODULESTATE_H
