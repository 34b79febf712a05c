// The pipelines remove dead resources first, and pass the binding flags on.

// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline='remarks bindings="-fvk-u-shift 5 0 -fvk-auto-shift-bindings"' \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=SHIFTED
// RUN: hlslres-opt %s --hlslres-to-dxil-pipeline='remarks bindings=--binding-policy=declared' \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=DECLARED
// RUN: not hlslres-opt %s --hlslres-to-dxil-pipeline=bindings=-fvk-t-shift 2>&1 | FileCheck %s --check-prefix=ERROR

// SHIFTED: remark: 'Live' gets binding 5 of set 0: that is the first free place after its shift
// DECLARED: remark: 'Dead' keeps u0, space0 though unused
// DECLARED: remark: 'Live' gets u1, space0
// ERROR: -fvk-t-shift takes N SET

hlslres.resource @Dead : !hlslres.raw_buffer<writable>
hlslres.resource @Live : !hlslres.raw_buffer<writable>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %zero = arith.constant 0 : i32
  %dead = hlslres.handle_from_implicit_binding @Dead : !hlslres.raw_buffer<writable>
  %live = hlslres.handle_from_implicit_binding @Live : !hlslres.raw_buffer<writable>
  hlslres.buffer.store %zero, %live[0] : i32, !hlslres.raw_buffer<writable>
  return
}
