// Writes the spirv dialect, with the spirv.ext operations, as a binary.

#ifndef HLSLRES_TARGET_SPIRV_SERIALIZE_H
#define HLSLRES_TARGET_SPIRV_SERIALIZE_H

#include "HLSLRes/Target/Debug/Sources.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres {

struct SerializeOptions {
  /// Adds `OpLine` for the locations of operations.
  bool sourceLines = false;
  /// If set, `OpSource` names each file.
  const DebugSources *sources = nullptr;
  /// Adds the text of `sources`, and their arguments.
  bool hasSourceText = false, hasArguments = false;
  /// Gives lines, inlined calls and `sources` as
  /// `NonSemantic.Shader.DebugInfo.100` instead.
  bool isNonSemantic = false;
  /// The bound on ids that every driver takes.
  uint32_t maxId = 0x3FFFFF;
};

/// Appends the one `spirv.module` in `module` to `words`. It needs a
/// `vce_triple` and structured control flow. What has no encoding or exceeds
/// one of SPIR-V's universal limits is an error, and leaves `words` as it was.
LogicalResult serializeSPIRV(ModuleOp module, SmallVectorImpl<uint32_t> &words,
                             SerializeOptions options = {});

} // namespace mlir::hlslres

#endif // HLSLRES_TARGET_SPIRV_SERIALIZE_H
