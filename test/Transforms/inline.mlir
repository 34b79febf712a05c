// RUN: hlslres-opt %s --hlslres-inline=max-operations=20 --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-NOT: @either
hlslres.entry_point pixel @main
func.func private @either(%c: i1, %d: i1) -> i1 {
  cf.cond_br %c, ^yes, ^no
^yes:
  return %c : i1
^no:
  return %d : i1
}
// CHECK-LABEL: func.func @main
// CHECK: cf.cond_br
// CHECK: ^bb4(%[[RESULT:.*]]: i1):
// CHECK-NEXT: hlslres.discard %[[RESULT]]
func.func @main() {
  %first = hlslres.wave.is_first_lane
  %0 = call @either(%first, %first) : (i1, i1) -> i1
  hlslres.discard %0
  return
}

// -----

// CHECK-LABEL: func.func @library
// CHECK-NEXT: call @library
func.func @library() {
  call @library() : () -> ()
  return
}

// -----

hlslres.entry_point pixel @main
func.func @main() {
  call @even() : () -> ()
  return
}
func.func private @even() {
  call @odd() : () -> ()
  return
}
func.func private @odd() {
  // expected-error @below {{recursion is not allowed: 'even' calls 'odd' calls 'even'}}
  call @even() : () -> ()
  return
}

// -----

hlslres.entry_point pixel @main
func.func private @declared()
func.func @main() {
  // expected-error @below {{the function 'declared' has no body}}
  call @declared() : () -> ()
  return
}

// -----

hlslres.entry_point pixel @main
func.func private @leaf() { return }
func.func private @pair() {
  call @leaf() : () -> ()
  call @leaf() : () -> ()
  return
}
// expected-error @below {{'main' would have more than 20 operations after inlining}}
func.func @main() {
  call @pair() : () -> ()
  call @pair() : () -> ()
  call @pair() : () -> ()
  return
}
