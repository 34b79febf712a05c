// RUN: %{run-both} -enable-16bit-types
// RUN: %{run-both-from-ir} -enable-16bit-types

struct Small { half2 pair; int16_t whole; uint16_t natural; };

cbuffer Constants : register(b0) { half Skipped; half Scale; int16_t Shift; }
RWStructuredBuffer<Small> Data : register(u1);

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
  Data[index].pair = Data[index].pair.yx * Scale + (half)1;
  Data[index].whole >>= Shift;
  Data[index].natural += (uint16_t)65535;
}

// JOB: ConstantBuffer Constants b0 : f16 9 2 i16 2 _*5
// JOB: RWStructuredBuffer Data u1 : f16 0.25 2048 i16 -8 0  f16 40000 -1 i16 9 7
// JOB: expect Data : f16 4096 1.5 i16 -2 u16 65535  f16 -1 inf i16 2 6
