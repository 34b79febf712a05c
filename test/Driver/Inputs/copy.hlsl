RWStructuredBuffer<uint> Out;
StructuredBuffer<uint> In;

#ifndef SCALE
#define SCALE 3
#endif

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { Out[id.x] = In[id.x] * SCALE; }
