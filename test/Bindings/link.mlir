// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --hlslres-link-bindings=model=vulkan | FileCheck %s

// CHECK-LABEL: module @vertex
module @vertex {
  // CHECK: @OnlyPixel {{.*}} vulkan <3, space 0> unused
  hlslres.resource @OnlyPixel : !hlslres.raw_buffer unused
  // CHECK: @Shared {{.*}} vulkan <1, space 0>
  hlslres.resource @Shared : !hlslres.raw_buffer
  // CHECK: @WrittenOnce {{.*}} vulkan <0, space 0>
  hlslres.resource @WrittenOnce : !hlslres.sampler
  // CHECK: @OnlyVertex {{.*}} vulkan <2, space 0>
  hlslres.resource @OnlyVertex : !hlslres.raw_buffer
  // CHECK: @Nowhere : !hlslres.raw_buffer unused
  hlslres.resource @Nowhere : !hlslres.raw_buffer unused
}
// CHECK-LABEL: module @pixel
module @pixel {
  // CHECK: @OnlyPixel {{.*}} vulkan <3, space 0>
  hlslres.resource @OnlyPixel : !hlslres.raw_buffer
  // CHECK: @WrittenOnce {{.*}} vulkan <0, space 0>
  hlslres.resource @WrittenOnce : !hlslres.sampler register <0>
  // CHECK: @renamed {{.*}} vulkan <1, space 0>
  hlslres.resource @renamed : !hlslres.raw_buffer named "Shared"
}

// -----

module {
  // expected-note @below {{the other declaration is here}}
  hlslres.resource @Data : !hlslres.raw_buffer range 2
}
module {
  // expected-error @below {{cannot link 'Data': its type is !hlslres.raw_buffer<writable> here, but !hlslres.raw_buffer[2] in another shader}}
  hlslres.resource @Data : !hlslres.raw_buffer<writable>
}

// -----

module {
  hlslres.resource @Data : !hlslres.raw_buffer
}
module {
  // expected-note @below {{the other declaration is here}}
  hlslres.resource @Data : !hlslres.raw_buffer register <1>
}
module {
  // expected-error @below {{cannot link 'Data': its binding is t2, space0 here, but t1, space0 in another shader}}
  hlslres.resource @Data : !hlslres.raw_buffer register <2>
}

// -----

module {
  // expected-note @below {{'First' is declared here}}
  hlslres.resource @First : !hlslres.raw_buffer register <1>
}
module {
  // expected-error @below {{'Second' (binding 1 of set 0) overlaps 'First' (binding 1 of set 0); linked resources cannot share a binding}}
  hlslres.resource @Second : !hlslres.raw_buffer<writable> register <1>
}
