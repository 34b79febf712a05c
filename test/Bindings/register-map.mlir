// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --hlslres-resolve-implicit-bindings='model=vulkan flags="-fvk-bind-register u1 2 7 3"' | FileCheck %s

// CHECK: @Mapped {{.*}} vulkan <7, space 3>
hlslres.resource @Mapped : !hlslres.structured_buffer<f32, writable|counter>
    register <1, space 2> vk_binding <0>

// -----

!C = !hlslres.structured_buffer<f32, writable|counter>
// expected-error @below {{-fvk-bind-register cannot map the counter of 'Counted'}}
hlslres.resource @Counted : !C register <1, space 2>
func.func @count() {
  %0 = hlslres.handle_from_binding @Counted : !C
  %1 = hlslres.buffer.update_counter increment %0 : !C
  return
}
