// A variable holds the plain handles of resources that differ in coherence. An access gets the resource's own.
// RUN: hlslres-opt %s --hlslres-apply-pattern="label=restore-handle-type expect=fire" | FileCheck %s
// RUN: sed 's/writable|coherent/writable/' %s | hlslres-opt --hlslres-apply-pattern="label=restore-handle-type expect=decline"

hlslres.resource @Words : !hlslres.raw_buffer<writable|coherent>

// CHECK: hlslres.buffer.size %{{.*}} : !hlslres.raw_buffer<writable{{.}}coherent>
func.func @f() -> i32 {
  %words = hlslres.handle_from_implicit_binding @Words : !hlslres.raw_buffer<writable>
  %size = hlslres.buffer.size %words : !hlslres.raw_buffer<writable>
  return %size : i32
}
