// The options that only the SPIR-V lowering reads.

#ifndef HLSLRES_PIPELINES_SPIRVOPTIONS_H
#define HLSLRES_PIPELINES_SPIRVOPTIONS_H

#include "HLSLRes/Analysis/Layout.h"

namespace mlir::hlslres {

struct SPIRVOptions {
  LayoutOption layout = LayoutOption::Default;
  /// -fspv-extension: the only extensions allowed. Empty allows all.
  std::vector<std::string> extensions;
  bool useUnknownImageFormat = false;
  /// -fspv-reflect, -fspv-preserve-interface and -fspv-use-vulkan-memory-model.
  bool reflect = false;
  bool preserveInterface = false;
  bool useVulkanMemoryModel = false;
};

} // namespace mlir::hlslres

#endif // HLSLRES_PIPELINES_SPIRVOPTIONS_H
