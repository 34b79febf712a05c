// RUN: hlslres-opt --hlslres-to-dxil-pipeline %s | hlslres-translate --dxil-to-assembly | FileCheck %s --implicit-check-not=unreachable

// Everything that the validator refuses, in one shader: a loop with two entries,
// an endless one, `unreachable`, a vector phi and an undefined operand.

!Out = !hlslres.raw_buffer<writable>
hlslres.resource @Out : !Out register <0> d3d12 <0, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]

// CHECK: @dx.break.cond = internal constant [1 x i32] zeroinitializer
// CHECK-DAG: switch i32
// CHECK-DAG: phi i32
// CHECK-DAG: mul i32 {{%[0-9]+}}, 3
func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %i = hlslres.system_value group_index : i32
  %poison = ub.poison : vector<2xi32>
  %three = arith.constant dense<3> : vector<2xi32>
  %start = vector.insert %i, %poison[0] : i32 into vector<2xi32>
  cf.switch %i : i32, [
    default: ^ping(%start : vector<2xi32>),
    1: ^pong(%three : vector<2xi32>),
    2: ^never,
    3: ^forever
  ]
^ping(%a: vector<2xi32>):
  %more = arith.muli %a, %three : vector<2xi32>
  cf.br ^pong(%more : vector<2xi32>)
^pong(%b: vector<2xi32>):
  %x = vector.extract %b[0] : i32 from vector<2xi32>
  %again = arith.cmpi ult, %x, %i : i32
  cf.cond_br %again, ^ping(%b : vector<2xi32>), ^end
^forever:
  hlslres.buffer.store %start, %out[0] : vector<2xi32>, !Out
  cf.br ^forever
^never:
  ub.unreachable
^end:
  hlslres.buffer.store %b, %out[8] : vector<2xi32>, !Out
  return
}
