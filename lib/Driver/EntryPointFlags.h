// The flags that change an entry point, whatever language it came from.

#ifndef HLSLRES_LIB_DRIVER_ENTRYPOINTFLAGS_H
#define HLSLRES_LIB_DRIVER_ENTRYPOINTFLAGS_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Options.h"

namespace mlir::hlslres {

void addModes(EntryPointOp entry, const Options &options);

/// Orders the signatures and renames the function, as the flags for Vulkan ask.
LogicalResult applyVulkanFlags(EntryPointOp entry, const Options &options);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_ENTRYPOINTFLAGS_H
