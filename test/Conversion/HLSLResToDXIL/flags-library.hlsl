// RUN: hlslres-compile %s -T lib_6_7 --emit=dxil -o %t.new.mlir
// RUN: hlslres-opt --dxil-print-shader-flags %t.new.mlir -o /dev/null 2>&1 | FileCheck %s --check-prefix=NEW
// RUN: hlslres-compile %s -T lib_6_7 -validator-version 1.7 --emit=dxil -o %t.old.mlir
// RUN: hlslres-opt --dxil-print-shader-flags %t.old.mlir -o /dev/null 2>&1 | FileCheck %s --check-prefix=OLD

StructuredBuffer<float> In;
RWStructuredBuffer<float> Out;

// NEW-DAG: remark: flags of '{{.*}}fetch{{.*}}': 0x10 (RawAndStructuredBuffers)
// OLD-DAG: remark: flags of '{{.*}}fetch{{.*}}': 0x200010010 (RawAndStructuredBuffers|UAVsAtEveryStage|ResMayNotAlias)
export float fetch(uint i) { return In[i]; }

// NEW-DAG: remark: flags of '{{.*}}keep{{.*}}': 0x200000010 (RawAndStructuredBuffers|ResMayNotAlias)
// OLD-DAG: remark: flags of '{{.*}}keep{{.*}}': 0x200010010 (
export void keep(uint i, inout float4 values) { Out[i] = values[i]; values = 0; }

// NEW-DAG: remark: flags of '{{.*}}relay{{.*}}': 0x200000010 (RawAndStructuredBuffers|ResMayNotAlias)
// OLD-DAG: remark: flags of '{{.*}}relay{{.*}}': 0x200010010 (
export float4 relay(uint i, float4 values) {
  keep(i, values);
  return values;
}
