// RUN: hlslres-translate --dxil-to-assembly %s | FileCheck %s

dxil.entry_point compute @main threads [8, 1, 1]

// Blocks are reordered so that definitions come first, and dead ones go.
// CHECK: b0:
// CHECK-NEXT: %0 = call
// CHECK-NEXT: br label %b1
// CHECK: b1:
// CHECK-NEXT: %1 = phi i32 [ %0, %b0 ], [ %2, %b1 ]
// CHECK-NEXT: %2 = add i32 %1, 1
// CHECK-NEXT: %3 = icmp ult i32 %2, 9
// CHECK-NEXT: br i1 %3, label %b1, label %b2

// An edge with other values than its twin gets a block of its own.
// CHECK: b2:
// CHECK-NEXT: switch i32 %2, label %b3 [
// CHECK-NEXT:   i32 -1, label %b3
// CHECK-NEXT:   i32 0, label %b4
// CHECK-NEXT: ]
// CHECK: b3:
// CHECK-NEXT: %4 = phi i32 [ undef, %b2 ], [ undef, %b2 ], [ %2, %b4 ]
// CHECK-NEXT: ret void
// CHECK: b4:
// CHECK-NEXT: br label %b3
// CHECK-NEXT: }
llvm.func @main() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %nine = llvm.mlir.constant(9 : i32) : i32
  %poison = llvm.mlir.poison : i32
  %start = dxil.group_index : () -> i32
  llvm.br ^loop(%start : i32)
^exit(%result: i32):
  llvm.return
^after:
  llvm.switch %next : i32, ^exit(%poison : i32) [
    -1: ^exit(%poison : i32),
    0: ^exit(%next : i32)
  ]
^dead:
  llvm.br ^exit(%nine : i32)
^loop(%i: i32):
  %next = llvm.add %i, %one : i32
  %again = llvm.icmp "ult" %next, %nine : i32
  llvm.cond_br %again, ^loop(%next : i32), ^after
}
