// hlslres-vulkan-run [--validate | --reflection=FILE] JOB SHADER...
//     [-- JOB SHADER...]...
//
// Runs SPIR-V on the first Vulkan device; see docs/testing.md.

#include "Runtime/Vulkan/Device.h"

using namespace llvm;
using namespace runner;

int main(int argc, char **argv) {
  std::vector<StringRef> arguments(argv + 1, argv + argc);
  StringRef first = arguments.empty() ? "" : arguments.front();
  bool isReflected = first.consume_front("--reflection=");
  bool validate = isReflected || first == "--validate";
  Device device =
      isReflected ? Device(ReflectedFeatures(first)) : Device(validate);
  auto run = [&](Job &job, ArrayRef<StringRef> shaders) {
    Submission submission(device);
    recordShaders(submission, job, bindResources(submission, job), shaders);
    submission.submit();
  };
  // Exit handlers would race with the driver's threads.
  std::_Exit(runJobs(ArrayRef(arguments).drop_front(validate), "vulkan", run));
}
