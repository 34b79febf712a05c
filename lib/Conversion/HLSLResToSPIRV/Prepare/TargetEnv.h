// The `spirv.target_env` that limits what a module may use.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_TARGETENV_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_TARGETENV_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

namespace mlir::hlslres::spirv_lowering {

/// The one around `op`. Null if there is none, or if it is for another Vulkan
/// than `version`: a flag that asks for one replaces the whole environment.
spirv::TargetEnvAttr findTargetEnv(Operation *op, spirv::Version version);

/// For the version of the module's profile.
spirv::TargetEnvAttr findTargetEnv(ModuleOp module);

/// Reports a need that the module's environment lacks.
LogicalResult checkTargetEnv(spirv::ModuleOp module,
                             const spirv_ext::Requirements &needs);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_TARGETENV_H
