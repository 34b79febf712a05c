// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline="vulkan=1.1 flags=native_16bit" | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: %if lavapipe %{ hlslres-vulkan-run %s %t.spv %}

// JOB: ByteAddressBuffer In t0 : u16 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
// JOB: RWByteAddressBuffer Out u1 : u16 99*28
// JOB: expect Out : u16 99 0 3 4 99 99 3 4 5 6 7 8 9 10 11 12 13 14 15 16 40 0 4 99 99 99 99 99

// Only the halves that may share a word with another thread's need atomics.
// CHECK-COUNT-4: OpAtomicAnd
// CHECK-NOT:     OpAtomicAnd
!In = !hlslres.raw_buffer
!Out = !hlslres.raw_buffer<writable>
hlslres.resource @In : !In register <0>
hlslres.resource @Out : !Out register <1>

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %in = hlslres.handle_from_binding @In : !In
  %out = hlslres.handle_from_binding @Out : !Out
  %two = hlslres.buffer.load %in[0] : !In -> i32
  %unaligned = hlslres.buffer.load %in[%two] : !In -> vector<3xi16>
  hlslres.buffer.store %unaligned, %out[%two] : vector<3xi16>, !Out

  %pair = hlslres.buffer.load %in[4] : !In -> vector<2xf16>
  hlslres.buffer.store %pair, %out[12] : vector<2xf16>, !Out

  %four = arith.constant 4 : i32
  %eight = arith.muli %two, %four : i32
  %wide = hlslres.buffer.load %in[%eight] : !In -> vector<3xi64>
  hlslres.buffer.store %wide, %out[16] : vector<3xi64>, !Out

  %bytes = hlslres.buffer.size %in : !In
  %old = hlslres.buffer.atomic exchange %out[40], %bytes : !Out, i32
  %high = hlslres.buffer.load %in[6] : !In -> i16
  hlslres.buffer.store %high, %out[44] : i16, !Out
  return
}
