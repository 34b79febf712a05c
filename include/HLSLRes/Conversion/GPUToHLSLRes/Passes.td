// The conversion of gpu kernels to hlslres.

#ifndef HLSLRES_CONVERSION_GPUTOHLSLRES_PASSES_TD
#define HLSLRES_CONVERSION_GPUTOHLSLRES_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertGPUToHLSLResPass : Pass<"convert-gpu-to-hlslres", "::mlir::ModuleOp"> {
  let summary = "Turns the kernels of each `gpu.module` into compute shaders";
  let description = [{
    The kernels replace the module's content, so host code is dropped. A kernel
    keeps its name, with a number added if that is taken.

    | In the kernel | In `hlslres` |
    |---|---|
    | `memref` argument N | The structured buffer `KERNEL_argN`, with an implicit binding; read-only if never written. `i1` and `i8` take a byte each, `index` four |
    | A handle of `hlslres` as argument N | The resource `KERNEL_argN` of that type |
    | Scalar argument N | The member `argN` of the constant buffer `KERNEL_constants`, which is declared last; `index` and integers below 16 bits take 32 |
    | An argument with `spirv.interface_var_abi` | That Vulkan set and binding. A scalar gets a buffer of its own: a constant buffer for `Uniform`, else a structured one |
    | Dynamic size, stride or offset | The member `argN_sizeD`, `argN_strideD` or `argN_offset`, in elements; an identity layout has only sizes |
    | `gpu.grid_dim` | The last member, `grid_size`, unless `known_grid_size` is set |
    | Workgroup and private memory, as `gpu` or `spirv` names it, or memory spaces 3 and 5 | `groupshared` globals and local variables. This holds for arguments too, which then get no buffer |
    | `gpu.dynamic_shared_memory` | A `groupshared` global of the constant size that all launches give, else as large as its views |
    | Ids, `gpu.barrier`, `gpu.all_reduce` | System values, barriers, a tree in `groupshared` memory |
    | Subgroup operations | Wave operations |
    | Atomics | Atomics; a loop of compare and exchange for floats, narrow integers and other operations |
    | A `memref` that control flow chooses | A branch around each access |
    | Vector accesses of any rank | Whole accesses where they are known to be aligned, else one for each lane |
    | `gpu.subgroup_mma_*` | Wave matrices |
    | Sums of products of extended bytes | `hlslres.packed_dot` |
    | `bf16` | Its bits as `i16`; arithmetic on `f32` |
    | `affine`, `index` | `scf` and `arith` |

    A buffer of bytes, or one that atomics change, is declared with integers of
    at least 32 bits. Round its size up to a multiple of four bytes.

    A buffer is declared with vectors of 4 or 2 lanes if the kernel accesses it
    so, at places that are known multiples of that, and either its size is one
    too or there is no other access.

    An unused argument keeps its place among the bindings, by the mark
    `hlslres.argument_of`.

    A `spirv.target_env` sets the profile's Vulkan version, and stays on the
    module to limit the capabilities and extensions. The `subgroup_size` of
    `spirv.entry_point_abi` becomes the wave size.

    The thread group's size is `known_block_size`, else that of
    `spirv.entry_point_abi`, else the constant size that all launches give, else
    the option.
  }];
  let options = [ListOption<"threads", "threads", "int32_t",
                            "The thread group's size where no kernel gives one">];
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect", "::mlir::gpu::GPUDialect",
    "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::vector::VectorDialect"];
}

#endif // HLSLRES_CONVERSION_GPUTOHLSLRES_PASSES_TD
