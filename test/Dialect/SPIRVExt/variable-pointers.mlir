// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --hlslres-spirv-infer-requirements | FileCheck %s

!Word = !spirv.ptr<i32, StorageBuffer>
!Buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>

// Plain access needs nothing, whatever the module declared.
// CHECK: #spirv.vce<v1.3, [Shader], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, VariablePointers], [SPV_KHR_variable_pointers]> {
  spirv.GlobalVariable @a : !Buffer
  spirv.func @f(%i: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %a = spirv.mlir.addressof @a : !Buffer
    %word = spirv.AccessChain %a[%zero, %i] : !Buffer, i32, i32 -> !Word
    spirv.Store "StorageBuffer" %word, %i : i32
    spirv.Return
  }
}

// Two variables that hold a pointer deep inside: one capability, one extension.
// CHECK: #spirv.vce<v1.0, [Shader, VariablePointersStorageBuffer], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers]>
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    %0 = spirv.Variable : !spirv.ptr<!spirv.struct<(i32, !spirv.array<2 x !Buffer>)>, Function>
    %1 = spirv.Variable : !spirv.ptr<!Word, Function>
    spirv.Return
  }
}

// CHECK: #spirv.vce<v1.3, [Shader, VariablePointersStorageBuffer], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  spirv.GlobalVariable @kept : !spirv.ptr<!Buffer, Private>
}

// A choice within one buffer.
// CHECK: #spirv.vce<v1.3, [Shader, VariablePointersStorageBuffer], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  spirv.GlobalVariable @a : !Buffer
  spirv.func @f(%c: i1, %i: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %a = spirv.mlir.addressof @a : !Buffer
    %first = spirv.AccessChain %a[%zero, %zero] : !Buffer, i32, i32 -> !Word
    %other = spirv.AccessChain %a[%zero, %i] : !Buffer, i32, i32 -> !Word
    %0 = spirv.Select %c, %first, %other : i1, !Word
    spirv.Return
  }
}

// A phi of two buffers.
// CHECK: #spirv.vce<v1.3, [Shader, VariablePointersStorageBuffer, VariablePointers], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  spirv.GlobalVariable @a : !Buffer
  spirv.GlobalVariable @b : !Buffer
  spirv.func @f(%c: i1) "None" {
    %a = spirv.mlir.addressof @a : !Buffer
    %b = spirv.mlir.addressof @b : !Buffer
    spirv.BranchConditional %c, ^end(%a : !Buffer), ^other
  ^other:
    spirv.Branch ^end(%b : !Buffer)
  ^end(%chosen: !Buffer):
    spirv.Return
  }
}

// CHECK: #spirv.vce<v1.3, [Shader, VariablePointersStorageBuffer], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  spirv.GlobalVariable @a : !Buffer
  spirv.func @callee(%buffer: !Buffer) "None" { spirv.Return }
  spirv.func @f() "None" {
    %a = spirv.mlir.addressof @a : !Buffer
    spirv.FunctionCall @callee(%a) : (!Buffer) -> ()
    spirv.Return
  }
}

// CHECK: #spirv.vce<v1.3, [Shader, VariablePointers], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  spirv.func @f(%c: i1, %a: !spirv.ptr<i32, Workgroup>) "None" {
    %0 = spirv.Select %c, %a, %a : i1, !spirv.ptr<i32, Workgroup>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %a: !spirv.ptr<i32, Uniform>) "None" {
    // expected-error @below {{'spirv.Select' chooses a pointer to Uniform storage, which Vulkan never allows}}
    %0 = spirv.Select %c, %a, %a : i1, !spirv.ptr<i32, Uniform>
    spirv.Return
  }
}

// -----

!Buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %a: !Buffer) "None" {
    %0 = spirv.Select %c, %a, %a : i1, !Buffer
    // expected-error @below {{measures a buffer that is chosen at run time}}
    %1 = spirv.ext.ArrayLength %0 {member = 0 : i32} : (!Buffer) -> i32
    spirv.Return
  }
}

// -----

!Word = !spirv.ptr<i32, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.func @f(%a: !Word) "None" {
    // expected-error @below {{puts a pointer into a composite}}
    %0 = spirv.CompositeConstruct %a : (!Word) -> !spirv.struct<(!Word)>
    spirv.Return
  }
}
