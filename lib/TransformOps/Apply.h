// What the transform operations do with their sets.

#ifndef HLSLRES_LIB_TRANSFORMOPS_APPLY_H
#define HLSLRES_LIB_TRANSFORMOPS_APPLY_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Pass/Pass.h"

namespace mlir::hlslres::transform_ops {

using Populate = void (*)(RewritePatternSet &);

/// Adds the patterns that have one of `labels`; all, if that is null.
void addLabelled(Populate populate, ArrayAttr labels,
                 RewritePatternSet &patterns);

LogicalResult verifyLabels(Operation *op, Populate populate, ArrayAttr labels);

struct SetRequest {
  StringRef name;
  ArrayAttr labels;
  /// If there is one, it runs in place of the set when no labels are given.
  std::unique_ptr<Pass> (*createPass)();
};

/// Applies a registered set to the payload of `op`'s operand, which becomes
/// that of its result.
DiagnosedSilenceableFailure applyToModules(Operation *op,
                                           const SetRequest &request,
                                           transform::TransformResults &results,
                                           transform::TransformState &state);

} // namespace mlir::hlslres::transform_ops

#endif // HLSLRES_LIB_TRANSFORMOPS_APPLY_H
