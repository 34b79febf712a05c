// What the conversion patterns know of the whole module.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_MODULEINFO_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_MODULEINFO_H

#include "HLSLRes/Analysis/Layout.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Signature.h"

namespace mlir::hlslres::to_dxil {

struct ResourceInfo {
  dxil::ResourceShape shape;
  uint32_t id = 0;
  uint32_t space = 0;
  uint32_t lowerBound = 0;
  uint32_t range = 1;
  bool isHeap = false;
  bool hasAtomic64 = false;
};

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

  DenseMap<StringAttr, ResourceInfo> resources;
  Signature inputs, outputs;
  /// The globals that an operation other than a load refers to.
  DenseSet<StringAttr> writtenGlobals;
  /// The constants made so far, per function; no attribute stands for undef.
  DenseMap<std::tuple<Operation *, Type, Attribute>, Value> constants;
  /// Whether a pattern has reported an error.
  bool hasFailed = false;
  /// If set, the casts that `Emitter::replace` has left for the caller to
  /// erase.
  std::optional<DenseSet<Operation *>> bundles;

private:
  LogicalResult analyzeResources(ModuleOp module);
  LogicalResult analyzeEntryPoint(ModuleOp module);

  ProfileAttr profile;
  Layout legacy{LayoutRules::Legacy};
  Layout natural{LayoutRules::Natural};
};

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_MODULEINFO_H
