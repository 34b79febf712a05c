// hlslres-vkd3d-run JOB SHADER... [-- JOB SHADER...]...
//
// Runs DXIL containers on vkd3d's Direct3D 12; see docs/testing.md.

#include "Submission.h"

using namespace llvm;
using namespace runner;

int main(int argc, char **argv) {
  void *device = nullptr;
  check(D3D12CreateDeviceVKD3D(nullptr, D3D_FEATURE_LEVEL_11_0,
                               __vkd3d_uuidof<ID3D12Device>(), &device,
                               VKD3D_API_VERSION_1_2),
        "create a device");
  auto run = [&](Job &job, ArrayRef<StringRef> paths) {
    std::vector<Container> shaders(paths.begin(), paths.end());
    Submission submission(*static_cast<ID3D12Device *>(device));
    recordShaders(submission, job, bindResources(submission, job, shaders),
                  shaders);
    submission.submit();
  };
  // Exit handlers would race with the driver's threads.
  std::_Exit(JobRunner{"d3d12", run}.runAll(
      std::vector<StringRef>(argv + 1, argv + argc)));
}
