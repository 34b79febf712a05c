// Where bitcode leaves a choice, we write what DXC writes.
// RUN: hlslres-compile %s -T cs_6_0 -Fo %t.dxil -Fc - | FileCheck %s --check-prefix=TEXT
// RUN: %{python} -c "import sys; d = open(sys.argv[1], 'rb').read(); sys.stdout.buffer.write(d[d.rindex(b'BC\xc0\xde'):])" %t.dxil > %t.bc
// RUN: llvm-bcanalyzer --dump %t.bc | FileCheck %s

// TEXT-NOT: trunc {{.*}} to i1

// CHECK: <BLOCKINFO_BLOCK/>
// CHECK: <TYPE_BLOCK_ID
// CHECK: <METADATA/>
// CHECK: <CONSTANTS_BLOCK
// CHECK: <DATA op0=11 op1=22 op2=33 op3=44/>
// CHECK: <KIND
// CHECK: <FUNCTION_BLOCK
// CHECK: <CONSTANTS_BLOCK
// CHECK: <INTEGER abbrevid=5 op0=2468/>
// CHECK: <INST_CALL

static const uint Table[4] = {11, 22, 33, 44};
RWStructuredBuffer<uint> Out;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  bool flags[2] = {index > 1, index > 2};
  Out[index] = flags[index & 1] ? Table[index] : 1234;
}
