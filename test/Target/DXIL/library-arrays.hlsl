// The validator has ways of its own with a library's arrays of resources.
// RUN: hlslres-compile %s -T lib_6_5 -Fo %t.dxil && hlslres-dxc -dumpbin %t.dxil | FileCheck %s
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// RUN: hlslres-compile %s -T lib_6_6 -Fo %t.new.dxil
// RUN: %if dxv %{ %{dxv} %t.new.dxil %}
// RUN: hlslres-compile %s -T lib_6_5 --emit=dxil | hlslres-opt --dxil-print-shader-flags -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FLAGS --implicit-check-not=TypedUAVLoad

// It takes an instruction's constant index to be outside an array of length 0.
// CHECK: load {{.*}} getelementptr inbounds ([0 x {{.*}}, i32 0, i32 3)
Buffer<float> Unbounded[];
export float fourth() { return Unbounded[3][0]; }

// Before handles are annotated, it does not see what an array's element holds.
// FLAGS: remark: flags of '{{.*}}wide
RWBuffer<float4> Several[4];
export float4 wide(uint i) { return Several[i][0]; }
