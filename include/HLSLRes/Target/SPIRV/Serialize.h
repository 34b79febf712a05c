// Writes the spirv dialect, with the spirv.ext operations, as a binary.

#ifndef HLSLRES_TARGET_SPIRV_SERIALIZE_H
#define HLSLRES_TARGET_SPIRV_SERIALIZE_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres {

struct SerializeOptions {
  /// Adds `OpLine` for the locations of operations.
  bool sourceLines = false;
};

/// Appends the one `spirv.module` in `module` to `words`. It needs a
/// `vce_triple` and structured control flow. What has no encoding or exceeds
/// one of SPIR-V's universal limits is an error, and leaves `words` as it was.
LogicalResult serializeSPIRV(ModuleOp module, SmallVectorImpl<uint32_t> &words,
                             SerializeOptions options = {});

} // namespace mlir::hlslres

#endif // HLSLRES_TARGET_SPIRV_SERIALIZE_H
