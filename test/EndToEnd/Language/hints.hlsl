// Hints reach both targets.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}
// RUN: hlslres-compile %s -T cs_6_5 | FileCheck %s --check-prefix=DXIL
// RUN: hlslres-compile %s -T cs_6_5 -spirv -Fo %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV

RWStructuredBuffer<uint> Data : register(u0);

[numthreads(1, 1, 1)]
void main() {
  uint x = Data[0];
  // DXIL: br i1 {{.*}}, !dx.controlflow.hints ![[BRANCH:[0-9]+]]
  // SPIRV: OpSelectionMerge {{.*}} DontFlatten
  [branch] if (x > 1)
    x *= 3;
  // This one is flattened here, though it is slow.
  // DXIL: select
  // SPIRV: OpSelect %
  [flatten] if (x > 2)
    x = x / 3 + x / 5 + x / 7 + x / 9;
  // A store cannot be, so the driver gets the hint.
  // DXIL: br i1 {{.*}}, !dx.controlflow.hints ![[FLATTEN:[0-9]+]]
  // SPIRV: OpSelectionMerge {{.*}} Flatten
  [flatten] if (x > 3)
    Data[1] = x;
  // DXIL: br label {{.*}}, !llvm.loop ![[LOOP:[0-9]+]]
  // SPIRV: OpLoopMerge {{.*}} DontUnroll
  [loop] for (uint i = 0; i < 2; ++i)
    x += i;
  // DXIL: br label {{.*}}, !llvm.loop ![[UNROLL:[0-9]+]]
  // SPIRV: OpLoopMerge {{.*}} Unroll
  [unroll] do
    x /= 2;
  while (x > 4);
  Data[2] = x;
}

// DXIL-DAG: ![[BRANCH]] = distinct !{![[BRANCH]], !"dx.controlflow.hints", i32 1}
// DXIL-DAG: ![[FLATTEN]] = distinct !{![[FLATTEN]], !"dx.controlflow.hints", i32 2}
// DXIL-DAG: ![[DISABLE:[0-9]+]] = !{!"llvm.loop.unroll.disable"}
// DXIL-DAG: ![[LOOP]] = distinct !{![[LOOP]], ![[DISABLE]]}
// DXIL-DAG: ![[FULL:[0-9]+]] = !{!"llvm.loop.unroll.full"}
// DXIL-DAG: ![[UNROLL]] = distinct !{![[UNROLL]], ![[FULL]]}

// JOB: RWStructuredBuffer Data u0 : 5 0 0
// JOB: expect Data : 5 11 3
