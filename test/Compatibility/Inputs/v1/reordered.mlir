!Counted = !hlslres.structured_buffer<i32, writable|counter>
hlslres.resource @Second : !Counted
hlslres.resource @First : !Counted range 4
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %second = hlslres.handle_from_implicit_binding @Second : !Counted
  %slot = hlslres.buffer.update_counter increment %second : !Counted
  %first = hlslres.handle_from_implicit_binding @First[%slot] range 4 non_uniform : !Counted
  hlslres.buffer.store %slot, %first[0] : i32, !Counted
  return
}
