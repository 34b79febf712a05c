// What the conversion patterns know of the whole module.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_MODULEINFO_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_MODULEINFO_H

#include "Conversion/HLSLResToDXIL/Patterns/MemoryTypes.h"
#include "HLSLRes/Analysis/Layout.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Signature.h"
#include "Utils/ConversionShortcuts.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <deque>

namespace mlir::hlslres::to_dxil {

struct ResourceInfo {
  dxil::ResourceShape shape;
  uint32_t id = 0;
  uint32_t space = 0;
  uint32_t lowerBound = 0;
  uint32_t range = 1;
  bool isHeap = false;
  bool hasAtomic64 = false;
  ArrayAttr variables;
};

struct EntryInfo {
  Stage stage;
  StageStateAttr state;
  /// Null where the stage is passed none.
  Type payload, attributes;
  /// By SignatureKind.
  std::array<Signature, 3> signatures;
};

/// How a library's function takes a parameter. The last two are of matrices.
enum class Passing { AsItIs, ByValue, AsResult };

/// The shape of a handle's type, without the sizes that need a layout.
dxil::ResourceShape getBasicShape(ResourceType type);

class ModuleInfo {
public:
  /// Reports what DXIL cannot declare.
  LogicalResult analyze(ModuleOp module);

  bool hasModel(unsigned minor) const {
    return profile.getShaderModel() >= llvm::VersionTuple(6, minor);
  }
  Layout &getLayout(Type buffer) {
    return isa<ConstantBufferType>(buffer) ? legacy : natural;
  }
  dxil::ResourceShape getShape(ResourceType type);
  /// Null for a function that a library only exports.
  EntryInfo *findEntry(StringAttr function) {
    return isLibrary ? entryOfFunction.lookup(function) : &entries.front();
  }

  DenseMap<StringAttr, ResourceInfo> resources;
  bool isLibrary = false, asksForHelpers = false;
  MemoryTypes memoryTypes;
  /// By the name of each function.
  DenseMap<StringAttr, SmallVector<Passing, 4>> passing;
  /// By function: where its matrix result is, and whether it has discarded.
  DenseMap<Operation *, Value> resultSlots, discardFlags;
  /// The globals that an operation other than a load refers to.
  DenseSet<StringAttr> writtenGlobals;
  /// The constants made so far, per function; no attribute stands for undef.
  DenseMap<std::tuple<Operation *, Type, Attribute>, Value> constants;
  ConversionShortcuts shortcuts;
  /// What an instruction gets that is not `precise`.
  std::optional<NamedAttribute> fast;
  /// Whether a pattern has reported an error.
  bool hasFailed = false;
  /// If set, the casts that `Emitter::replace` has left for the caller to
  /// erase.
  std::optional<DenseSet<Operation *>> bundles;

private:
  LogicalResult analyzeResources(ModuleOp module);
  LogicalResult analyzeEntryPoints(ModuleOp module);
  LogicalResult analyzeFunction(FunctionOpInterface function);

  std::deque<EntryInfo> entries;
  DenseMap<StringAttr, EntryInfo *> entryOfFunction;
  ProfileAttr profile;
  Layout legacy{LayoutRules::Legacy};
  Layout natural{LayoutRules::Natural};
};

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_MODULEINFO_H
