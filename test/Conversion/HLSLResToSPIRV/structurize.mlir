// RUN: hlslres-opt %s --split-input-file --hlslres-spirv-structurize | FileCheck %s
// A second run changes nothing.
// RUN: hlslres-opt %s --split-input-file --hlslres-spirv-structurize --hlslres-spirv-structurize | FileCheck %s

// CHECK-LABEL: @diamond
// CHECK-NEXT:  %[[RESULT:.*]] = spirv.mlir.selection -> i32
// CHECK-NEXT:    spirv.BranchConditional %arg0, ^[[THEN:.*]], ^[[MERGE:.*]](%arg1 : i32)
// CHECK:       ^[[MERGE]](%[[PHI:.*]]: i32):
// CHECK-NEXT:    spirv.mlir.merge %[[PHI]]
// CHECK:       spirv.ReturnValue %[[RESULT]]
spirv.func @diamond(%c: i1, %x: i32) -> i32 "None" {
  spirv.BranchConditional %c, ^then, ^end(%x : i32)
^then:
  %y = spirv.IAdd %x, %x : i32
  spirv.Branch ^end(%y : i32)
^end(%result: i32):
  spirv.ReturnValue %result : i32
}

// -----

// CHECK-LABEL: @early_returns_do_not_nest
// CHECK:       spirv.mlir.selection
// CHECK:       spirv.mlir.merge
// CHECK:       spirv.mlir.selection
// CHECK:       spirv.mlir.merge
spirv.func @early_returns_do_not_nest(%a: i1, %b: i1, %x: i32) -> i32 "None" {
  spirv.BranchConditional %a, ^first, ^next
^first:
  spirv.ReturnValue %x : i32
^next:
  spirv.BranchConditional %b, ^second, ^last
^second:
  spirv.ReturnValue %x : i32
^last:
  %y = spirv.IAdd %x, %x : i32
  spirv.ReturnValue %y : i32
}

// -----

// Code before a break needs a selection, which no stock region can be.
// CHECK-LABEL: @break_needs_no_flag
// CHECK-NOT:   spirv.Variable
// CHECK:       spirv.mlir.loop -> i32
// CHECK:         spirv.BranchConditional %arg0, ^{{.*}}, ^[[EXIT:.*]](%{{.*}} : i32)
// CHECK:         %[[SELECTION:.*]] = spirv.ext.SelectionMerge
// CHECK:         spirv.IMul
// CHECK-NEXT:    spirv.Branch ^[[EXIT]]
// CHECK:         spirv.ext.MergeBlock %[[SELECTION]]
spirv.func @break_needs_no_flag(%more: i1, %found: i1, %x: i32) -> i32 "None" {
  spirv.Branch ^header(%x : i32)
^header(%i: i32):
  spirv.BranchConditional %more, ^body, ^end(%i : i32)
^body:
  spirv.BranchConditional %found, ^break, ^latch
^break:
  %square = spirv.IMul %i, %i : i32
  spirv.Branch ^end(%square : i32)
^latch:
  %next = spirv.IAdd %i, %x : i32
  spirv.Branch ^header(%next : i32)
^end(%result: i32):
  spirv.ReturnValue %result : i32
}

// -----

// CHECK-LABEL: @wave_operation_waits_for_the_loop
// CHECK:       spirv.mlir.loop -> i1
// CHECK:       spirv.mlir.merge
// CHECK:       spirv.GroupNonUniformElect
spirv.func @wave_operation_waits_for_the_loop(%a: i1, %b: i1) -> i1 "None" {
  spirv.Branch ^header
^header:
  spirv.BranchConditional %a, ^body, ^end(%a : i1)
^body:
  spirv.BranchConditional %b, ^wave, ^header
^wave:
  %first = spirv.GroupNonUniformElect <Subgroup> : i1
  spirv.Branch ^end(%first : i1)
^end(%result: i1):
  spirv.ReturnValue %result : i1
}

// -----

// CHECK-LABEL: @irreducible
// CHECK:       spirv.mlir.loop
// CHECK:       spirv.Switch
// CHECK-NOT:   spirv.mlir.loop
spirv.func @irreducible(%a: i1, %b: i1) "None" {
  spirv.BranchConditional %a, ^left, ^right
^left:
  spirv.Branch ^right
^right:
  spirv.BranchConditional %b, ^left, ^end
^end:
  spirv.Return
}

// -----

// CHECK-LABEL: @endless
// CHECK:       spirv.mlir.loop
// CHECK:       // no predecessors
// CHECK-NEXT:  spirv.mlir.merge
spirv.func @endless() "None" {
  spirv.Branch ^loop
^loop:
  spirv.Branch ^loop
^unreached:
  spirv.Return
}
