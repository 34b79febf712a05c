// The passes of the SPIR-V back end, in the order in which they run.

#ifndef HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_TD
#define HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_TD

include "mlir/Pass/PassBase.td"

def SPIRVFitWaveMatricesPass
    : Pass<"hlslres-spirv-fit-wave-matrices", "::mlir::ModuleOp"> {
  let summary = "Spells out wave matrices unless they can be cooperative matrices";
  let description = [{
    They stay from Vulkan 1.1 on, if `SPV_KHR_cooperative_matrix` is allowed. A
    `spirv.target_env` must have it too, and each product among its
    `cooperative_matrix_properties_khr`, if it lists any. A warning names an
    operation that keeps such a target from using them.
  }];
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::vector::VectorDialect"];
  let options = [ListOption<"extensions", "extensions", "std::string",
                            "The extensions that may be used; default: all">];
}

def ConvertHLSLResToSPIRVPass : Pass<"convert-hlslres-to-spirv", "::mlir::ModuleOp"> {
  let summary = "Lowers one entry point to a `spirv.module`";
  let description = [{
    The module must be as the shared passes leave it: one function, handles
    resolved, Vulkan bindings assigned, vectors of at most four lanes. The Vulkan
    version is the profile's. Control flow stays a flat graph.
  }];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
  let options = [
    Option<"layout", "layout", "::mlir::hlslres::LayoutOption",
           "::mlir::hlslres::LayoutOption::Default", "How buffers are laid out",
           [{::llvm::cl::values(
             clEnumValN(::mlir::hlslres::LayoutOption::Default, "default",
                        "relaxed std140 and std430"),
             clEnumValN(::mlir::hlslres::LayoutOption::GL, "gl",
                        "strict std140 and std430"),
             clEnumValN(::mlir::hlslres::LayoutOption::DirectX, "dx",
                        "as for Direct3D"),
             clEnumValN(::mlir::hlslres::LayoutOption::Scalar, "scalar",
                        "as in C"))}]>,
    Option<"unknownImageFormat", "unknown-image-format", "bool", "false",
           "Guess a storage image's format only where an atomic needs one">,
    Option<"flattenResourceArrays", "flatten-resource-arrays", "bool", "false",
           "Give each element of a bounded array its own variable and binding">,
    ListOption<"extensions", "extensions", "std::string",
               "The extensions that may be used; default: all">,
    Option<"reflect", "reflect", "bool", "false",
           "Decorate variables with HLSL's semantics, types and counters">,
    Option<"preserveInterface", "preserve-interface", "bool", "false",
           "Declare inputs and outputs that are not used too">
  ];
}

def SPIRVSimplifyPass : Pass<"hlslres-spirv-simplify", "::mlir::ModuleOp"> {
  let summary = "Combines `spirv` instructions, and drops repeated and dead ones";
  let description = [{
    Unlike the stock passes it knows which loads cannot change, and it never
    moves an operation that depends on other lanes.
  }];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
}

def SPIRVStructurizePass : Pass<"hlslres-spirv-structurize", "::mlir::ModuleOp"> {
  let summary = "Gives each `spirv.func` structured control flow";
  let description = [{
    It takes any graph, irreducible too, and copies no code but a bare return.
    Lanes reconverge at the first block that their paths share, at the end of
    each iteration, and on leaving a loop.
  }];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
}

def SPIRVUseBufferBlocksPass
    : Pass<"hlslres-spirv-use-buffer-blocks", "::mlir::ModuleOp"> {
  let summary = "Makes storage buffers `Uniform` and `BufferBlock` before SPIR-V 1.3";
  let description = [{
    There the class `StorageBuffer` needs an extension. A module keeps it if it
    needs variable pointers or has bytes in a buffer.
  }];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
}

def SPIRVUseVulkanMemoryModelPass
    : Pass<"hlslres-spirv-use-vulkan-memory-model", "::mlir::ModuleOp"> {
  let summary = "Moves a module with cooperative matrices to Vulkan's memory model";
  let description = [{
    They are valid only there. A module that asks for the model's capability moves too.
    In that model a barrier orders just the accesses that are marked as shared, and
    must say that it publishes them. Each access to a coherent resource publishes or
    fetches its own data, at the scope of the queue family.
  }];
  let options = [Option<"always", "always", "bool", "false",
                        "Move any other module too">];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
}

def SPIRVInferRequirementsPass
    : Pass<"hlslres-spirv-infer-requirements", "::mlir::ModuleOp"> {
  let summary = "Sets each `spirv.module`'s capabilities, extensions and interfaces";
  let description = [{
    `vce_triple` gets exactly what the module needs, and each entry point the
    variables that the version wants listed. What a `spirv.target_env` of the
    same Vulkan version around the module lacks is an error.
  }];
  let dependentDialects = ["::mlir::spirv::SPIRVDialect"];
  let options = [
    Option<"vulkan", "vulkan", "std::string", "",
           "1.0 to 1.3; default: the version in `vce_triple`, else 1.0">,
    ListOption<"extensions", "extensions", "std::string",
               "The extensions that may be used; default: all">,
    Option<"explain", "explain", "bool", "false",
           "Add a remark for each capability, where it is first needed">
  ];
}

#endif // HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_TD
