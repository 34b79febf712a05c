// RUN: %{run-both}
// RUN: %{run-both-from-ir}

// For DXIL, clang 22 copies 32 bytes of these arrays of 24.
groupshared float3 Tile[3][2];
RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  for (uint row = 0; row < 3; ++row) {
    Tile[row][0] = row + 1;
    Tile[row][1] = row + 10;
  }
  Tile[zero] = Tile[zero + 1];
  Out[0] = Tile[zero][1].z;
  Out[1] = Tile[zero + 1][0].x;
}

// JOB: RWStructuredBuffer Out u0 : 0*2
// JOB: expect Out : f32 11 2
