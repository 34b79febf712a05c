// RUN: hlslres-translate --dxil-to-assembly %s | FileCheck %s
// RUN: hlslres-translate --dxil-to-container %s | obj2yaml | FileCheck %s --check-prefix=PART

// CHECK: ![[SIZES:.*]] = !{i32 8, i32 64, i32 16}
// CHECK: i32 23, ![[SIZES]]}
// PART: MinimumWaveLaneCount: 8
// PART-NEXT: MaximumWaveLaneCount: 64

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.8">} {
  dxil.entry_point compute @main threads [64, 1, 1] wave_size [8, 64, 16]
  llvm.func @main() {
    llvm.return
  }
}
