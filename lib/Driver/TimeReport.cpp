// What -ftime-report measures.

#include "TimeReport.h"

#include "Support/Platform.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class PassTimer : public PassInstrumentation {
public:
  explicit PassTimer(TimeReport &times) : times(times) {}

  void runAfterPass(Pass *pass, Operation *) override {
    if (!pass->getArgument().empty())
      times.finishStep(pass->getArgument());
  }

private:
  TimeReport &times;
};

} // namespace

void TimeReport::start() { last = platform::getThreadTime(); }

void TimeReport::finishStep(StringRef step) {
  if (!last)
    return;
  std::chrono::nanoseconds now = platform::getThreadTime();
  steps[step] += now - *std::exchange(last, now);
}

void TimeReport::watch(PassManager &pm) {
  if (!last)
    return;
  finishStep("pipeline set-up");
  pm.addInstrumentation(std::make_unique<PassTimer>(*this));
}

void TimeReport::addTo(std::vector<Message> &messages, StringRef input) const {
  if (!last)
    return;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  Message &message = messages.emplace_back();
  Milliseconds total{0};
  for (auto [step, time] : steps) {
    message.excerpt +=
        llvm::formatv("{0,10:F3} ms  {1}\n", Milliseconds(time).count(), step);
    total += time;
  }
  message.severity = DiagnosticSeverity::Remark;
  message.file = input;
  message.text = llvm::formatv("{0:F3} ms of CPU time", total.count());
}
