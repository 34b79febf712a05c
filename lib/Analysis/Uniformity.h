// Which values may differ between the lanes of a wave.

#ifndef HLSLRES_LIB_ANALYSIS_UNIFORMITY_H
#define HLSLRES_LIB_ANALYSIS_UNIFORMITY_H

#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

/// Follows thread ids, stage inputs, rays and atomics through data, variables
/// and branches. It expects an inlined function in `cf` form, and takes the
/// function's parameters to be uniform.
class Uniformity {
public:
  explicit Uniformity(Operation *function);

  /// Whether the lanes that reach this use together may see different values.
  /// A loop's uniform value varies after the loop if lanes left it apart.
  bool varies(OpOperand &use) const { return varyingUses.contains(&use); }

private:
  DenseSet<OpOperand *> varyingUses;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_UNIFORMITY_H
