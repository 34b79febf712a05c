// What -ftime-report measures.

#include "TimeReport.h"

#include "Support/Platform.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/Format.h"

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

/// With integers: printing reals would take longer than many of the steps.
static std::string printTime(std::chrono::nanoseconds time) {
  auto micros =
      std::chrono::duration_cast<std::chrono::microseconds>(time).count();
  return std::to_string(micros / 1000) + "." +
         std::to_string(1000 + micros % 1000).substr(1) + " ms";
}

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
  Message &message = messages.emplace_back();
  llvm::raw_string_ostream lines(message.excerpt);
  std::chrono::nanoseconds total{0};
  for (auto [step, time] : steps) {
    lines << llvm::right_justify(printTime(time), 13) << "  " << step << '\n';
    total += time;
  }
  message.severity = DiagnosticSeverity::Remark;
  message.file = input;
  message.text = printTime(total) + " of CPU time";
}
