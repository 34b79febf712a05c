// The shader flags of each function and of the module.

#ifndef HLSLRES_CONVERSION_HLSLRESTODXIL_SHADERFLAGS_H
#define HLSLRES_CONVERSION_HLSLRESTODXIL_SHADERFLAGS_H

#include "HLSLRes/Dialect/DXIL/Dialect.h"

namespace mlir::hlslres {

/// Asks each operation for its types and its interfaces: IntrinsicOpInterface,
/// HandleOpInterface, ResourceAccessOpInterface and CallOpInterface. On a fully
/// lowered module the flags are those that the validator demands.
class ShaderFlagsAnalysis {
public:
  explicit ShaderFlagsAnalysis(Operation *module);

  /// Of a function of the module, with everything that it calls.
  dxil::ShaderFlags getFunctionFlags(Operation *function) const {
    return functionFlags.lookup(function);
  }

  /// Of all functions, the resource declarations and the entry point.
  dxil::ShaderFlags getModuleFlags() const { return moduleFlags; }

  /// Whether only `-res-may-alias` keeps ResMayNotAlias from being set.
  bool isResMayNotAliasSuppressed() const { return isSuppressed; }

private:
  DenseMap<Operation *, dxil::ShaderFlags> functionFlags;
  dxil::ShaderFlags moduleFlags = dxil::ShaderFlags::None;
  bool isSuppressed = false;
};

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_HLSLRESTODXIL_SHADERFLAGS_H
