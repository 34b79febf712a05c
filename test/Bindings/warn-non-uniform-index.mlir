// RUN: hlslres-opt %s --verify-diagnostics --hlslres-warn-non-uniform-index

!T = !hlslres.raw_buffer
hlslres.resource @Tiles : !T range 8 register <0>

func.func @by_thread() -> i32 {
  %lane = hlslres.system_value group_index : i32
  %index = arith.addi %lane, %lane : i32
  // expected-warning @below {{the index into 'Tiles' may differ between lanes; wrap it in NonUniformResourceIndex [-Wnon-uniform-index]}}
  %tile = hlslres.handle_from_binding @Tiles[%index] range 8 : !T
  %0 = hlslres.buffer.size %tile : !T
  return %0 : i32
}

func.func @by_divergent_branch(%a: i32, %b: i32) -> i32 {
  %lane = hlslres.system_value group_index : i32
  %first = arith.cmpi eq, %lane, %a : i32
  cf.cond_br %first, ^then, ^join(%b : i32)
^then:
  cf.br ^join(%a : i32)
^join(%index: i32):
  // expected-warning @below {{may differ between lanes}}
  %tile = hlslres.handle_from_binding @Tiles[%index] range 8 : !T
  %0 = hlslres.buffer.size %tile : !T
  return %0 : i32
}

func.func @marked() -> i32 {
  %lane = hlslres.system_value group_index : i32
  %tile = hlslres.handle_from_binding @Tiles[%lane] range 8 non_uniform : !T
  %0 = hlslres.buffer.size %tile : !T
  return %0 : i32
}

func.func @by_group() -> i32 {
  %group = hlslres.system_value group_id : vector<3xi32>
  %index = vector.extract %group[0] : i32 from vector<3xi32>
  %tile = hlslres.handle_from_binding @Tiles[%index] range 8 : !T
  %0 = hlslres.buffer.size %tile : !T
  return %0 : i32
}
