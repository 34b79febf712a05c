// The pipelines as command-line flags.

#ifndef HLSLRES_LIB_PIPELINES_TEXTUALPIPELINES_H
#define HLSLRES_LIB_PIPELINES_TEXTUALPIPELINES_H

namespace mlir::hlslres {

void registerTextualPipelines();

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_PIPELINES_TEXTUALPIPELINES_H
