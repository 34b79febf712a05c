// What -ftime-report measures.

#ifndef HLSLRES_LIB_DRIVER_TIMEREPORT_H
#define HLSLRES_LIB_DRIVER_TIMEREPORT_H

#include "HLSLRes/Driver/Driver.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/MapVector.h"

#include <chrono>

namespace mlir::hlslres {

/// The CPU time of a job's steps. It does nothing until it is started.
class TimeReport {
public:
  /// Also for a job that goes on in another thread.
  void start();

  /// Charges this thread's time since the last call to `step`.
  void finishStep(StringRef step);

  /// Makes a step of each pass.
  void watch(PassManager &pm);

  /// Adds a remark with the total, and a line for each step.
  void addTo(std::vector<Message> &messages, StringRef input) const;

private:
  std::optional<std::chrono::nanoseconds> last;
  llvm::MapVector<StringRef, std::chrono::nanoseconds> steps;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_TIMEREPORT_H
