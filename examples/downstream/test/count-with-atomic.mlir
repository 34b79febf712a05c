// RUN: hlslres-opt %{plugin} %s --hlslres-apply-pattern="label=count-with-atomic expect=fire" -o %t
// RUN: FileCheck %s < %t
// RUN: hlslres-opt %{plugin} %t --hlslres-apply-pattern="label=count-with-atomic expect=decline"
// RUN: hlslres-opt %{plugin} --hlslres-list-patterns | hlslres-check-pattern-tests %S --set tally

!Bins = !hlslres.structured_buffer<i64, writable>
func.func @count(%bins: !Bins, %bin: i32, %weight: i64) {
  // CHECK: hlslres.buffer.atomic add %arg0[%arg1], %arg2
  tally.count %bins[%bin], %weight : !Bins, i64
  return
}
