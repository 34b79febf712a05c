// One of each operation of control flow.
func.func private @callee() {
  return
}

func.func @f(%c: i1, %i: i32) {
  cf.cond_br %c, ^choose, ^call
^choose:
  cf.switch %i : i32, [default: ^end, 1: ^never]
^call:
  call @callee() : () -> ()
  cf.br ^end
^never:
  ub.unreachable
^end:
  return
}
