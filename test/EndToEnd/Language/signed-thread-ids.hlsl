// RUN: %{run-both}

RWStructuredBuffer<int4> Out : register(u0);

struct Ids {
  int2 group : SV_GroupID;
  uint3 local : SV_GroupThreadID;
};

[numthreads(1, 2, 1)]
void main(int3 id : sv_dispatchthreadid, Ids ids, uint index : SV_GroupIndex) {
  Out[2 * id.x + id.y] = int4((id.y - 1) >> 8, ids.group.x, ids.local.y, index + id.z);
}

// JOB: dispatch 2 1 1
// JOB: RWStructuredBuffer Out u0 : 9*16
// JOB: expect Out : i32 -1 0 0 0  0 0 1 1  -1 1 0 0  0 1 1 1
