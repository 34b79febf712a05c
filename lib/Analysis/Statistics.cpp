// Counts of what a pass did.

#include "Statistics.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;

void hlslres::reportStatistics(
    Operation *op, StringRef pass,
    ArrayRef<std::pair<StringRef, uint64_t>> counts) {
  auto report = remark::analysis(
      op->getLoc(),
      remark::RemarkOpts::name(pass).category("hlslres-statistics"));
  for (auto [name, count] : counts)
    report << remark::metric(name, count);
}
