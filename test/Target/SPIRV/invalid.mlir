// RUN: hlslres-translate %s --split-input-file --verify-diagnostics --spirv-to-binary

// expected-error @below {{expected exactly one 'spirv.module'}}
module {}

// -----

// expected-error @below {{the module has no 'vce_triple'}}
spirv.module Logical GLSL450 {}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1) "None" {
    // expected-error @below {{the branch is in no construct; run hlslres-spirv-structurize}}
    spirv.BranchConditional %c, ^a, ^b
  ^a:
    spirv.Return
  ^b:
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %d: i1) "None" {
    spirv.mlir.selection {
      // expected-error @below {{two edges to one block must pass the same values}}
      spirv.BranchConditional %c, ^merge(%c : i1), ^merge(%d : i1)
    ^merge(%chosen: i1):
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%x: f32) "None" {
    // expected-error @below {{cannot encode 'spirv.CL.exp'}}
    %0 = spirv.CL.exp %x : f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @below {{'shiny' names no decoration}}
  spirv.GlobalVariable @v {shiny} : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @below {{a constant does not fit its type}}
  spirv.GlobalVariable @v {spirv_ext.initial_value = [1 : i32]} : !spirv.ptr<!spirv.array<2 x i32>, Private>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @below {{SPIR-V allows at most 255 levels in a type}}
  spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<Link, (!spirv.ptr<!spirv.struct<Link>, Private>)>, Private>
}
