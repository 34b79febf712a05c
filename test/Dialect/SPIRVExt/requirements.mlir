// RUN: hlslres-opt %s --split-input-file --verify-diagnostics \
// RUN:   --hlslres-spirv-infer-requirements="explain extensions=KHR" | FileCheck %s

// Halves that are only loaded and widened need no arithmetic capability.
// CHECK: #spirv.vce<v1.0, [Shader, StorageUniform16], [SPV_KHR_16bit_storage]>
// CHECK: spirv.EntryPoint "Fragment" @main, @out{{$}}
!Halves = !spirv.ptr<!spirv.struct<(f16 [0])>, Uniform>
spirv.module Logical GLSL450 {
  // expected-remark @below {{needs UniformAndStorageBuffer16BitAccess (uniformAndStorageBuffer16BitAccess)}}
  spirv.GlobalVariable @halves : !Halves
  spirv.GlobalVariable @out : !spirv.ptr<f32, Output>
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %halves = spirv.mlir.addressof @halves : !Halves
    %pointer = spirv.AccessChain %halves[%zero] : !Halves, i32 -> !spirv.ptr<f16, Uniform>
    %half = spirv.Load "Uniform" %pointer : f16
    %single = spirv.FConvert %half : f16 to f32
    %out = spirv.mlir.addressof @out : !spirv.ptr<f32, Output>
    spirv.Store "Output" %out, %single : f32
    spirv.Return
  }
  // expected-remark @below {{needs Shader}}
  spirv.EntryPoint "Fragment" @main
}

// -----

// From SPIR-V 1.4 the interface has every variable, also those of a callee.
// CHECK: spirv.EntryPoint "GLCompute" @main, @shared{{$}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [], []> {
  // expected-remark @below {{needs Int64 (shaderInt64)}}
  spirv.GlobalVariable @shared : !spirv.ptr<i64, Workgroup>
  spirv.GlobalVariable @unused : !spirv.ptr<i32, Private>
  spirv.func @callee() "None" {
    %shared = spirv.mlir.addressof @shared : !spirv.ptr<i64, Workgroup>
    // expected-remark @below {{needs Int64Atomics (shaderSharedInt64Atomics)}}
    %0 = spirv.AtomicIIncrement <Workgroup> <None> %shared : !spirv.ptr<i64, Workgroup>
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @callee() : () -> ()
    spirv.Return
  }
  // expected-remark @below {{needs Shader}}
  spirv.EntryPoint "GLCompute" @main
}

// -----

// CHECK: spirv_ext.extensions = ["SPV_KHR_compute_shader_derivatives", "SPV_KHR_maximal_reconvergence"]
// expected-remark @below {{needs Shader}}
spirv.module Logical GLSL450 {
  spirv.func @main() "None" { spirv.Return }
  // expected-remark @below {{needs ComputeDerivativeGroupLinearNV (computeDerivativeGroupLinear)}}
  spirv.ExecutionMode @main "DerivativeGroupLinearNV"
  spirv.ext.MaximalReconvergence @main
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    // expected-error @below {{'spirv.GroupNonUniformElect' needs SPIR-V 1.3; use -fspv-target-env=vulkan1.1 or later}}
    %0 = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  // expected-error @below {{variable 'all' needs SPV_EXT_descriptor_indexing, which -fspv-extension does not allow}}
  spirv.GlobalVariable @all : !spirv.ptr<!spirv.rtarray<!spirv.struct<spirv_ext.sampler, ()>>, UniformConstant>
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @f(%x: f32) "None" {
    // expected-error @below {{'spirv.Ordered' is for OpenCL kernels only}}
    %0 = spirv.Ordered %x, %x : f32
    spirv.Return
  }
}
