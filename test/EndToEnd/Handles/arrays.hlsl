// An index counts from the start of the range, in every dimension.
// RUN: %{run-both} --model=6_0
// RUN: %{run-both-from-ir} --model=6_0
// RUN: %{run-both} --model=6_6

StructuredBuffer<uint> Grid[2][2] : register(t3);
RWStructuredBuffer<uint> Rows[2] : register(u8, space1);

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  Rows[group.y][group.x] = Grid[group.x][group.y][0];
}

// JOB: dispatch 2 2 1
// JOB: StructuredBuffer Grid[0] t3 : 1
// JOB: StructuredBuffer Grid[1] t3 : 2
// JOB: StructuredBuffer Grid[2] t3 : 3
// JOB: StructuredBuffer Grid[3] t3 : 4
// JOB: RWStructuredBuffer Rows[0] u8 space=1 : 0 0
// JOB: RWStructuredBuffer Rows[1] u8 space=1 : 0 0
// JOB: expect Rows[0] : 1 3
// JOB: expect Rows[1] : 2 4
