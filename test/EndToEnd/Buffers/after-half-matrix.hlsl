// DXC counts four bytes for each lane of a 16-bit matrix's last vector.
// RUN: %{run-both} -enable-16bit-types -fvk-use-dx-layout

cbuffer Constants : register(b1) {
  half4x4 whole;
  uint first;
  half2x1 column;
  uint second;
};
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = first;
  Out[1] = second;
}

// JOB: ConstantBuffer Constants b1 : 0*16 11 0 0 22
// JOB: RWStructuredBuffer Out u0 : 0 0
// JOB: expect Out : 11 22
