RWStructuredBuffer<float> Values;

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) { Values[i] = sqrt(Values[i]); }
