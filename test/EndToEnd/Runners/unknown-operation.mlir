// RUN: hlslres-translate --dxil-to-container %s -o %t
// RUN: not hlslres-dxil-run %s %t 2>&1 | FileCheck %s

// CHECK: unknown operation 138 (dx.op.viewID.i32)
dxil.entry_point compute @main threads [1, 1, 1]
llvm.func @main() {
  %view = dxil.view_id : () -> i32
  llvm.return
}

// JOB: RWStructuredBuffer Out u0 : 0
// JOB: print Out u32
