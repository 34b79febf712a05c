// hlslres-dxil-run JOB SHADER... [-- JOB SHADER...]...
//
// Runs DXIL containers on the CPU; see docs/testing.md.

#include "Runtime/DXIL/Runtime.h"

#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace runner;

static void run(Job &job, ArrayRef<StringRef> paths) {
  if (!isPowerOf2_32(job.waveSize) || job.waveSize < 4 || job.waveSize > 128)
    fail("a wave has 4, 8, 16, 32, 64 or 128 lanes");
  if (job.vertices)
    draw(job, *loadShader(paths[0]), *loadShader(paths[1]));
  else
    dispatch(job, *loadShader(paths[0]));
}

int main(int argc, char **argv) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  return runJobs(std::vector<StringRef>(argv + 1, argv + argc), "d3d12", run);
}
