// RUN: %{run-both}
// RUN: %{run-both-from-ir}

// LLVM moves the -1 into the byte offset, which then points at `before`.
struct Table { float4 before; float4 rows[2]; };
cbuffer Constants : register(b0) { Table table; };
struct Item { float before; float values[3]; double wide; };
RWStructuredBuffer<Item> Items : register(u1);
StructuredBuffer<uint> Two : register(t2);

[numthreads(1, 1, 1)]
void main() { Items[0].values[Two[0] - 1] = table.rows[Two[0] - 1].y; }

// JOB: ConstantBuffer Constants b0 : f32 1 2 3 4  5 6 7 8  9 10 11 12
// JOB: RWStructuredBuffer Items u1 : f32 0*6
// JOB: StructuredBuffer Two t2 : 2
// JOB: expect Items : f32 0 0 10 0 0 0
