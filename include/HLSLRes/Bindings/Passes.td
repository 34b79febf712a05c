// Passes that choose and check binding numbers.

#ifndef HLSLRES_BINDINGS_PASSES_TD
#define HLSLRES_BINDINGS_PASSES_TD

include "mlir/Pass/PassBase.td"

def ModelOption : Option<"model", "model", "::mlir::hlslres::BindingModel",
    "::mlir::hlslres::BindingModel::D3D12", "The API whose bindings are meant", [{
  ::llvm::cl::values(
      clEnumValN(::mlir::hlslres::BindingModel::D3D12, "d3d12", "Direct3D 12"),
      clEnumValN(::mlir::hlslres::BindingModel::Vulkan, "vulkan", "Vulkan"))}]>;

def FlagsOption : Option<"flags", "flags", "std::string", "",
    "The policy and DXC's binding flags, spelled as for hlslres-compile">;

def ResolveImplicitBindingsPass
    : Pass<"hlslres-resolve-implicit-bindings", "::mlir::ModuleOp"> {
  let summary = "Gives every resource its register or binding";
  let description = [{
    Reserves the written and the already assigned bindings, then gives each
    other resource the first free place. Direct3D numbers each class and space
    apart, and an array takes its whole range. Vulkan numbers each descriptor
    set apart, and an array takes one binding. The policy decides the order and
    whether `unused` declarations take part. Handles to resources that have a
    binding become `hlslres.handle_from_binding`.

    `flags="--binding-policy=dxc -fvk-t-shift 10 all"` selects a policy and a
    shift.
  }];
  let options = [
    ModelOption, FlagsOption,
    Option<"remarks", "remarks", "bool", "false",
           "Say why each resource got its binding">];
}

def LinkBindingsPass : Pass<"hlslres-link-bindings", "::mlir::ModuleOp"> {
  let summary = "Gives the resources of all nested modules one assignment";
  let description = [{
    Resources of one name get one binding, and must agree in type and in what
    is written. Different resources never share a binding.
  }];
  let options = [ModelOption, FlagsOption];
}

def VerifyBindingsPass : Pass<"hlslres-verify-bindings", "::mlir::ModuleOp"> {
  let summary = "Reports resources that overlap";
  let description = [{
    Two used resources on one register are an error. Two on one Vulkan binding
    are a warning, unless they are a texture and a sampler. Also warns where a
    binding was written for the other API alone and the module may have lost
    the one for this API.
  }];
  let options = [
    ModelOption,
    Option<"flattenArrays", "flatten-arrays", "bool", "false",
           "A bounded array takes a Vulkan binding for each element">,
    Option<"warnOverlap", "warn-overlap", "bool", "true",
           "Warn of two resources on one Vulkan binding">,
    Option<"warnLostBindings", "warn-lost-bindings", "bool", "true",
           "Warn of bindings that were written for the other API">];
}

def WarnLayoutMismatchPass
    : Pass<"hlslres-warn-layout-mismatch", "::mlir::ModuleOp"> {
  let summary = "Warns of buffers that the two targets lay out differently";
  let description = [{
    Names the first member, array stride or element stride of each used buffer
    that differs between DXIL and SPIR-V.
  }];
  let options = [
    Option<"layout", "layout", "::mlir::hlslres::LayoutOption",
           "::mlir::hlslres::LayoutOption::Default", "The layout for SPIR-V", [{
      ::llvm::cl::values(
          clEnumValN(::mlir::hlslres::LayoutOption::Default, "default", "DXC's default"),
          clEnumValN(::mlir::hlslres::LayoutOption::GL, "gl", "std140 and std430"),
          clEnumValN(::mlir::hlslres::LayoutOption::DirectX, "dx", "Direct3D's"),
          clEnumValN(::mlir::hlslres::LayoutOption::Scalar, "scalar", "As in C"))}]>,
    Option<"refuse", "refuse", "bool", "false", "Report errors, and fail">];
}

def WarnNonUniformIndexPass
    : Pass<"hlslres-warn-non-uniform-index", "::mlir::ModuleOp"> {
  let summary = "Warns of a missing `NonUniformResourceIndex`";
  let description = [{
    Reports each handle without the `non_uniform` mark whose index may differ
    between the lanes of a wave. Runs after handles are resolved.
  }];
  let options = [
    Option<"mark", "mark", "bool", "false", "Give such handles the mark">];
}

def CheckRootSignaturePass
    : Pass<"hlslres-check-root-signature", "::mlir::ModuleOp"> {
  let summary = "Checks an entry point's root signature against its resources";
  let description = [{
    Every register of a used resource must be bound, and visible to the stage.
    A root descriptor cannot be a texture, a typed buffer or a buffer whose
    counter is used.
  }];
}

def EmbedRootSignaturePass
    : Pass<"hlslres-embed-root-signature", "::mlir::ModuleOp"> {
  let summary = "Gives an entry point without a root signature a generated one";
  let description = [{
    Push constants become root constants, or a root descriptor if they are too
    large. The other resources go into one descriptor table for each
    visibility, with samplers and each unbounded array apart.
  }];
}

#endif // HLSLRES_BINDINGS_PASSES_TD
