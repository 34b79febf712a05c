// The names that DXC gives the types of resources.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_BLOCKNAMES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_BLOCKNAMES_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres::spirv_lowering {

/// Such as `type.RWStructuredBuffer.v4float`. `resource` is a declaration with
/// this type, or null.
std::string getBlockName(ResourceType type, ResourceOp resource);

/// Such as `rwtexture2d:<float4>`; empty for a sampler.
std::string getUserType(ResourceOp resource);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_BLOCKNAMES_H
