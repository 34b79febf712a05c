// Gives a `vector.contract` to matrix hardware, where that keeps its meaning.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_CONTRACTIONS_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_CONTRACTIONS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres::from_gpu {

/// Has MLIR turn the contractions of a kernel into `gpu.subgroup_mma_*`, if
/// `spirv.target_env` lists each product and all lanes of a subgroup access the
/// same vectors.
LogicalResult useMatricesForContractions(ModuleOp module);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_CONTRACTIONS_H
