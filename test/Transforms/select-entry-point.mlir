// RUN: hlslres-opt %s --hlslres-select-entry-point=name=second | FileCheck %s --implicit-check-not=@
// RUN: not hlslres-opt %s --hlslres-select-entry-point 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not hlslres-opt %s --hlslres-select-entry-point="name=second stage=compute" 2>&1 | FileCheck %s --check-prefix=STAGE
// RUN: grep -v '^hlslres.entry_point' %s | hlslres-opt --hlslres-select-entry-point | FileCheck %s --check-prefix=LIBRARY

// MISSING: error: no entry point is named 'main'
// MISSING: note: 'first' is one
// STAGE: error: the entry point 'second' is a pixel shader, not a compute shader

// CHECK: hlslres.entry_point pixel @second
// CHECK: func.func private @helper
// CHECK: func.func @second
// CHECK: call @helper
// LIBRARY: @helper
// LIBRARY-NOT: @orphan
// LIBRARY: @exported
hlslres.entry_point vertex @first inputs [@position]
hlslres.entry_point pixel @second
hlslres.stage_variable @position "POSITION" 0 : vector<4xf32>
func.func private @helper() { return }
func.func private @orphan() { return }
func.func @exported() { return }
func.func @first() { return }
func.func @second() {
  call @helper() : () -> ()
  return
}
