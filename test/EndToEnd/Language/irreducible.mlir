// A loop with two entries.
// RUN: %{run-both}

!Out = !hlslres.structured_buffer<i32, writable>
hlslres.resource @Out : !Out register <0>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %index = hlslres.system_value group_index : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %limit = arith.constant 20 : i32
  %low = arith.cmpi ult, %index, %two : i32
  cf.cond_br %low, ^add(%index : i32), ^double(%index : i32)
^add(%a: i32):
  %sum = arith.addi %a, %three : i32
  %small = arith.cmpi ult, %sum, %limit : i32
  cf.cond_br %small, ^double(%sum : i32), ^exit(%sum : i32)
^double(%b: i32):
  %twice = arith.muli %b, %two : i32
  %still = arith.cmpi ult, %twice, %limit : i32
  cf.cond_br %still, ^add(%twice : i32), ^exit(%twice : i32)
^exit(%result: i32):
  hlslres.buffer.store %result, %out[%index] : i32, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*4
// JOB: expect Out : 21 22 34 21
