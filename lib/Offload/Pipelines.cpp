// The pipelines from tensors to mlir-runner. They name MLIR's passes as text,
// so that this library need not link them all.

#include "HLSLRes/Offload/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

struct OffloadOptions : PassPipelineOptions<OffloadOptions> {
  Option<unsigned> threads{*this, "threads", llvm::cl::init(64),
                           llvm::cl::desc("The threads of a group")};
  Option<std::string> flags{
      *this, "flags",
      llvm::cl::desc("Flags of hlslres-compile for the kernels")};
};

} // namespace

static void addStockPasses(OpPassManager &pm, StringRef passes) {
  if (failed(parsePassPipeline(passes, pm)))
    llvm::reportFatalUsageError("this pipeline needs MLIR's passes registered");
}

static void addKernelPasses(OpPassManager &pm, const OffloadOptions &options) {
  pm.addPass(createDecomposeLinalgPass());
  addStockPasses(pm, "func.func(tosa-optional-decompositions, canonicalize,"
                     "tosa-infer-shapes, tosa-make-broadcastable,"
                     "tosa-to-linalg-named, canonicalize,"
                     "tosa-layerwise-constant-fold, tosa-make-broadcastable,"
                     "tosa-to-linalg, tosa-to-arith{include-apply-rescale},"
                     "tosa-to-tensor, tosa-to-scf),"
                     "convert-elementwise-to-linalg, convert-tensor-to-linalg,"
                     "linalg-fuse-elementwise-ops, canonicalize,"
                     "one-shot-bufferize{bufferize-function-boundaries "
                     "allow-return-allocs-from-loops "
                     "function-boundary-type-conversion=identity-layout-map},"
                     "buffer-deallocation-pipeline,"
                     "convert-bufferization-to-memref, canonicalize,"
                     "func.func(optimize-allocation-liveness)");
  pm.addPass(createLinalgToGPUPass({options.threads}));
  addStockPasses(pm, "canonicalize, gpu-launch-sink-index-computations,"
                     "gpu-kernel-outlining, canonicalize");
  pm.addPass(createPlaceBuffersPass());
}

static void addHostPasses(OpPassManager &pm, const OffloadOptions &options) {
  pm.addPass(createAttachTargetPass({"vulkan", options.flags}));
  addStockPasses(pm, "gpu-module-to-binary, func.func(gpu-async-region)");
  pm.addPass(createShareAtOncePass());
  addStockPasses(
      pm, "convert-linalg-to-loops, convert-vector-to-scf,"
          "expand-strided-metadata, lower-affine, arith-expand,"
          "convert-math-to-llvm, convert-math-to-libm, convert-scf-to-cf,"
          "gpu-to-llvm, reconcile-unrealized-casts");
  pm.addPass(createVerifyHostPass());
}

void hlslres::registerOffloadPipelines() {
  PassPipelineRegistration<OffloadOptions>(
      "hlslres-kernel-pipeline",
      "Turns tosa and linalg on tensors into gpu kernels and their launches",
      addKernelPasses);
  PassPipelineRegistration<OffloadOptions>(
      "hlslres-host-pipeline",
      "Compiles gpu kernels for Vulkan, and lowers the host's code to llvm",
      addHostPasses);
  PassPipelineRegistration<OffloadOptions>(
      "hlslres-runner-pipeline",
      "Takes tosa and linalg on tensors to a program for mlir-runner",
      [](OpPassManager &pm, const OffloadOptions &options) {
        addKernelPasses(pm, options);
        addHostPasses(pm, options);
      });
}
