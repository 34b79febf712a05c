// What the front end hands on, before any pass.
// RUN: hlslres-translate --import-hlsl -T cs_6_6 -DSCALE=3 %s | FileCheck %s --implicit-check-not=unused

// CHECK: !Item = !hlslres.struct<"Item" {weight: f32, id: i32 as unsigned}>
struct Item { float weight; uint id; };
// Every resource is declared, but only the code that the entry point reaches is there.
// CHECK: hlslres.resource @Items : !hlslres.structured_buffer<!Item, writable|counter> order 0 counter_order 1 register <2>
// CHECK: hlslres.resource @Spare : !hlslres.texture<Texture2D, vector<4xf32>> order 2
RWStructuredBuffer<Item> Items : register(u2);
Texture2D Spare;
groupshared uint unusedTile[4];
float unusedHelper() { return unusedTile[0]; }

// A call becomes the callee's body.
float scale(float x) { return x * SCALE; }

// CHECK: hlslres.entry_point compute @main threads [8, 1, 1] wave_size [16]
// CHECK: func.func @main()
// CHECK: %[[THREE:.*]] = arith.constant 3.0
// CHECK: hlslres.system_value group_index
// CHECK: cf.cond_br {{.*}} {hlslres.branch_hint = #hlslres.branch_hint<branch>}
// CHECK: arith.mulf %{{.*}}, %[[THREE]]
// CHECK: hlslres.buffer.store
[numthreads(2 * 4, 1, 1)] [WaveSize(16)]
void main(uint index : SV_GroupIndex) {
  [branch] if (index < 4)
    Items[index].weight = scale(Items[index].weight);
}
