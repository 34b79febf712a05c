// Parts and copies, short and long, between variables and buffers.
// RUN: %{run-both}

!Long = !hlslres.array<71 x i32>
!Item = !hlslres.struct<"Item" {id: i32 as unsigned, pair: vector<2xi32> as signed, all: !Long}>
!Items = !hlslres.structured_buffer<!Item, writable>
hlslres.resource @Items : !Items register <0>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func private @double(%at: !hlslres.ref<i32>) {
  %0 = hlslres.load %at[] : !hlslres.ref<i32> -> i32
  %1 = arith.addi %0, %0 : i32
  hlslres.store %1, %at[] : i32, !hlslres.ref<i32>
  return
}

func.func @main() {
  %items = hlslres.handle_from_binding @Items : !Items
  %item = hlslres.variable : !hlslres.ref<!Item>
  %saved = hlslres.variable : !hlslres.ref<!Long>
  hlslres.buffer.load_into %items[0] to %item : !Items to !hlslres.ref<!Item>
  %id = hlslres.load %item[0] : !hlslres.ref<!Item> -> i32
  %all = hlslres.part %item[2] : !hlslres.ref<!Item> -> !hlslres.ref<!Long>
  hlslres.copy %all to %saved : !hlslres.ref<!Long> to !hlslres.ref<!Long>
  %element = hlslres.part %all[%id] : !hlslres.ref<!Long> -> !hlslres.ref<i32>
  call @double(%element) : (!hlslres.ref<i32>) -> ()
  hlslres.buffer.store_from %item to %items[1] : !hlslres.ref<!Item> to !Items
  hlslres.buffer.store_from %saved to %items[2, 2] : !hlslres.ref<!Long> to !Items
  return
}

// JOB: RWStructuredBuffer Items u0 : 70 -1 -2 3*70 21  0*148
// JOB: expect Items : 70 -1 -2 3*70 21  70 -1 -2 3*70 42  0 0 0 3*70 21
