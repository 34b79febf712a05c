// Where an entry point's inputs and outputs lie on Vulkan.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_SIGNATURE_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_SIGNATURE_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"

namespace mlir::hlslres::spirv_lowering {

struct StageSlot {
  Location source;
  Semantic semantic;
  /// As DXC names it: `in.var.TEXCOORD1`.
  std::string name;
  bool isInput;
  /// Of the spirv variable, or of each of its `instances`.
  Type type;
  /// Set unless the variable has a `location`.
  std::optional<spirv::BuiltIn> builtIn;
  uint32_t location = 0;
  /// From a written decoration, by which several share a location.
  uint32_t component = 0;
  std::optional<uint32_t> blendIndex = {};
  Interpolation interpolation = Interpolation::None;
  /// All clip distances share one array, and all cull distances another.
  /// So do the tessellation factors.
  uint32_t firstElement = 0;
  /// The vertices or primitives that have a value each; 0 for one value.
  uint32_t instances = 0;
  /// Of a row as the source declares it.
  unsigned lanes = 1;
  uint32_t stream = 0;
  bool isOfPatch = false;
  /// As `spirv_ext::decorationsAttrName` has them.
  SmallVector<Attribute, 0> decorations = {};
};

/// By the symbol of the stage variable.
using Signature = DenseMap<StringAttr, StageSlot>;

/// Reports a semantic that the stage cannot take, and locations that collide.
/// `readAtVertices` are the inputs that `hlslres.input.load_at` names.
FailureOr<Signature> placeSignature(EntryPointOp entry,
                                    const SymbolTable &symbols,
                                    const DenseSet<StringAttr> &readAtVertices);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_SIGNATURE_H
