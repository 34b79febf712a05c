// Gives a job a stack that holds the deepest input within the limits.

#include "LargeStack.h"

#include "HLSLRes/Driver/Driver.h"
#include "Support/Platform.h"
#include "llvm/Support/thread.h"

using namespace mlir;
using namespace mlir::hlslres;

void LargeStack::run(function_ref<void()> work) {
  // A first thread would make every later malloc take a lock.
  if (platform::hasStackOf(DriverHost::stackSize))
    return work();
  isElsewhere = true;
  // Pages that are never touched cost nothing.
  llvm::thread worker(std::optional(DriverHost::stackSize), [&] {
    work();
    std::lock_guard lock(mutex);
    isElsewhere = false;
    changed.notify_all();
  });
  for (std::unique_lock lock(mutex); isElsewhere;) {
    changed.wait(lock, [&] { return pending || !isElsewhere; });
    if (pending)
      pending();
    pending = nullptr;
    changed.notify_all();
  }
  worker.join();
}

void LargeStack::callBack(function_ref<void()> call) {
  if (!isElsewhere)
    return call();
  std::unique_lock lock(mutex);
  pending = call;
  changed.notify_all();
  changed.wait(lock, [&] { return !pending; });
}
