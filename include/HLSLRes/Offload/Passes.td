// The passes that make kernels of a program, and give them a target.

#ifndef HLSLRES_OFFLOAD_PASSES_TD
#define HLSLRES_OFFLOAD_PASSES_TD

include "mlir/Pass/PassBase.td"

def DecomposeLinalgPass : Pass<"hlslres-decompose-linalg"> {
  let summary = "Spells out `linalg.softmax` on tensors in structured operations";
  let dependentDialects = ["::mlir::linalg::LinalgDialect"];
}

def LinalgToGPUPass : Pass<"hlslres-linalg-to-gpu"> {
  let summary = "Makes a `gpu.launch` of each `linalg` operation and copy on memrefs";
  let description = [{
    Each thread computes one element of the results, and its neighbours the ones
    beside it. It keeps a reduction in a register, and starts from the constant
    of a `linalg.fill` just before. A long reduction with few results gets a whole
    group for each of them.

    Float arithmetic gets the flag `contract`, so that it may be fused. What has
    `index` or complex elements stays on the host.
  }];
  let options = [Option<"threads", "threads", "unsigned", "64",
                        "The threads of a group">];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::gpu::GPUDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"];
}

def PlaceBuffersPass : Pass<"hlslres-place-buffers"> {
  let summary = "Allocates on the device what only kernels access";
  let description = [{
    Such a `memref.alloc` becomes a `gpu.alloc`. The runtime copies all other
    memory in and out at each launch.
  }];
  let dependentDialects = ["::mlir::gpu::GPUDialect"];
}

def ShareAtOncePass : Pass<"hlslres-share-at-once"> {
  let summary = "Takes `host_shared` allocations out of their streams";
  let description = [{
    `gpu-async-region` puts them there, but `gpu-to-llvm` lowers them only outside.
  }];
  let dependentDialects = ["::mlir::gpu::GPUDialect"];
}

def VerifyHostPass : Pass<"hlslres-verify-host"> {
  let summary = "Reports an operation that `mlir-runner` could not translate";
}

def AttachTargetPass : Pass<"hlslres-attach-target", "::mlir::ModuleOp"> {
  let summary = "Gives a `#hlslres.target` to each `gpu.module` that has none";
  let options = [
    Option<"api", "api", "std::string", [{"vulkan"}], "vulkan or d3d12">,
    Option<"flags", "flags", "std::string", "", "Flags of hlslres-compile">];
  let dependentDialects = ["::mlir::hlslres::HLSLResDialect"];
}

#endif // HLSLRES_OFFLOAD_PASSES_TD
