// RUN: hlslres-compile %s -T cs_6_0 -Fo %t.dxil
// RUN: hlslres-dxil-run %s %t.dxil
// RUN: %{python} -c "import sys; data = bytearray(open(sys.argv[1], 'rb').read()); data[-40] ^= 1; open(sys.argv[1], 'wb').write(data)" %t.dxil
// RUN: not hlslres-dxil-run %s %t.dxil 2>&1 | FileCheck %s
// CHECK: the container is damaged

RWStructuredBuffer<uint> Out : register(u0);
[numthreads(1, 1, 1)] void main() { Out[0] = 1; }

// JOB: RWStructuredBuffer Out u0 : 0
// JOB: expect Out : 1
