// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s

!Out = !hlslres.raw_buffer<writable>
!Tile = !hlslres.array<4 x !hlslres.array<8 x i32>>
!Weights = !hlslres.array<2 x f32>
hlslres.resource @Out : !Out register <0> d3d12 <0, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

// CHECK: @tile = external addrspace(3) global [32 x i32]
// CHECK: @weights = internal unnamed_addr constant [2 x float] [float 2.500000e-01, float 0.000000e+00]
hlslres.global "private" groupshared @tile : !Tile
hlslres.global "private" static @weights : !Weights = [0.25 : f32, #hlslres.zero]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %i = hlslres.system_value group_index : i32
  %tile = hlslres.address_of @tile : !hlslres.ref<!Tile, groupshared>
  %weights = hlslres.address_of @weights : !hlslres.ref<!Weights, static>

  // CHECK: alloca [2 x float]
  // CHECK: atomicrmw umin {{.*}} seq_cst
  // CHECK: @dx.op.barrier(i32 80, i32 9)
  // CHECK: [[PAIR:%[0-9]+]] = cmpxchg {{.*}}@tile, i32 0, i32 21)
  // CHECK: extractvalue { i32, i1 } [[PAIR]], 0
  // CHECK: @dx.op.barrier(i32 80, i32 2)
  %0 = hlslres.atomic umin %tile[1, %i], %i : !hlslres.ref<!Tile, groupshared>, i32
  hlslres.barrier group_memory|group_sync
  %1 = hlslres.atomic compare_exchange %tile[2, 5], %i compare %0 : !hlslres.ref<!Tile, groupshared>, i32
  hlslres.barrier device_memory
  %any = arith.cmpi ne, %i, %1 : i32
  cf.cond_br %any, ^late, ^end

^late:
  // CHECK-NOT: alloca
  // CHECK: store volatile float
  %local = hlslres.variable : !hlslres.ref<!Weights>
  %2 = hlslres.load %weights[%1] : !hlslres.ref<!Weights, static> -> f32
  hlslres.store volatile %2, %local[%i] : f32, !hlslres.ref<!Weights>
  %3 = hlslres.load %local[%0] : !hlslres.ref<!Weights> -> f32
  hlslres.buffer.store %3, %out[0] : f32, !Out
  cf.br ^end

^end:
  return
}
