// Gives a job a stack that holds the deepest input within the limits.

#ifndef HLSLRES_LIB_DRIVER_LARGESTACK_H
#define HLSLRES_LIB_DRIVER_LARGESTACK_H

#include "mlir/Support/LLVM.h"

#include <condition_variable>
#include <mutex>

namespace mlir::hlslres {

class LargeStack {
public:
  /// Returns when `work` has run, on another thread if this one's stack is
  /// too small.
  void run(function_ref<void()> work);

  /// From inside the work, runs `call` on the thread that waits in `run`. A
  /// host's callback may depend on its own thread.
  void callBack(function_ref<void()> call);

private:
  std::mutex mutex;
  std::condition_variable changed;
  function_ref<void()> pending;
  bool isElsewhere = false;
};

inline void runOnLargeStack(function_ref<void()> work) {
  LargeStack().run(work);
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_LARGESTACK_H
