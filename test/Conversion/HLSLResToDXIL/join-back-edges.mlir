// RUN: hlslres-opt %s --dxil-join-back-edges | FileCheck %s

// CHECK-LABEL: @two_latches
// CHECK: ^[[HEADER:bb1]](%{{.*}}: i32): // 2 preds
// CHECK: llvm.cond_br %{{.*}}, ^[[LATCH:bb[0-9]]]({{.*}}), ^bb2
// CHECK: llvm.cond_br %{{.*}}, ^[[LATCH]]({{.*}}), ^bb3
// CHECK: ^[[LATCH]](%[[NEXT:.*]]: i32):
// CHECK-NEXT: llvm.br ^[[HEADER]](%[[NEXT]] : i32)
llvm.func @two_latches(%again: i1, %start: i32) {
  llvm.br ^header(%start : i32)
^header(%count: i32):
  llvm.cond_br %again, ^header(%count : i32), ^body
^body:
  %next = llvm.add %count, %start : i32
  llvm.cond_br %again, ^header(%next : i32), ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: @one_latch
// CHECK: llvm.cond_br %{{.*}}, ^bb1({{.*}}), ^bb2
// CHECK-NOT: ^bb3
llvm.func @one_latch(%again: i1, %start: i32) {
  llvm.br ^header(%start : i32)
^header(%count: i32):
  %next = llvm.add %count, %start : i32
  llvm.cond_br %again, ^header(%next : i32), ^exit
^exit:
  llvm.return
}
