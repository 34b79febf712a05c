// Counts of what a pass did.

#ifndef HLSLRES_LIB_ANALYSIS_STATISTICS_H
#define HLSLRES_LIB_ANALYSIS_STATISTICS_H

#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

/// Emits an analysis remark, which --remarks-filter=hlslres-statistics shows.
/// Pass::Statistic counts nothing in an MLIR built without assertions, as the
/// packaged ones are.
void reportStatistics(Operation *op, StringRef pass,
                      ArrayRef<std::pair<StringRef, uint64_t>> counts);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_STATISTICS_H
