// RUN: clang --driver-mode=dxc -T lib_6_5 -Od -Vd -I %{source}/share/hlslres -Xclang -emit-llvm -Xclang -disable-llvm-passes %s -Fc %t.ll
// RUN: hlslres-translate --import-hlsl-llvm %t.ll | FileCheck %s --implicit-check-not=helper

RWBuffer<float> Output;
// CHECK: hlslres.global "private" static @[[HOME:[^ ]*]]

float helper(float x) { return x * x; }

// CHECK: func.func @_Z5storef(%arg0: f32)
// CHECK: hlslres.address_of @[[HOME]]
// CHECK: hlslres.buffer.store
export void store(float x) { Output[0] = helper(x); }

// CHECK: func.func @_Z6caller{{.*}}(%arg0: !hlslres.ref<f32>)
// CHECK: call @_Z5storef
export void caller(inout float x) { store(x); x = 0; }

// CHECK: func.func @_Z5relayv()
// CHECK: %[[LOCAL:.*]] = hlslres.variable : !hlslres.ref<f32>
// CHECK: call @_Z6caller{{.*}}(%[[LOCAL]])
export float relay() {
  float x = 1;
  caller(x);
  return x;
}

// The initializer stays, since it makes the handle.
// CHECK: func.func @_GLOBAL__sub_I
// CHECK: hlslres.handle_from_implicit_binding @Output
