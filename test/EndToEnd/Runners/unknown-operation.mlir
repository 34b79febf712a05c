// RUN: hlslres-translate --dxil-to-container %s -o %t
// RUN: not hlslres-dxil-run %s %t %t 2>&1 | FileCheck %s

// CHECK: unknown operation 138 (dx.op.viewID.i32)
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.1">} {
  dxil.entry_point vertex @main flags ViewID
  llvm.func @main() {
    %view = dxil.view_id : () -> i32
    llvm.return
  }
}

// JOB: draw 3
// JOB: RenderTarget Color format=f32x4 size=1x1
// JOB: print Color f32
