// As with DXC, each location of a matrix is a row on Vulkan. On Direct3D it is a
// column, unless the matrix is `row_major`.
// RUN: %{run-both} --draw

struct Vertex {
  float2 position : POSITION;
  float2x2 plain : PLAIN;
  row_major float2x3 rows : ROWS;
};
struct Varyings {
  float4 position : SV_Position;
  nointerpolation float2x2 plain : PLAIN;
  nointerpolation row_major float2x3 rows : ROWS;
};

Varyings vertexMain(Vertex vertex) {
  Varyings result;
  result.position = float4(vertex.position, 0, 1);
  result.plain = vertex.plain;
  result.rows = vertex.rows;
  return result;
}

float4 pixelMain(float4 position : SV_Position, nointerpolation float2x2 plain : PLAIN,
                 nointerpolation row_major float2x3 rows : ROWS) : SV_Target {
  return float4(plain[0][1], plain[1][0], rows[0][2], rows[1][0]);
}

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -1 1  3 1  -1 -3
// JOB: VertexBuffer Plain0 location=1 format=f32x2 : 1 2  1 2  1 2
// JOB: VertexBuffer Plain1 location=2 format=f32x2 : 3 4  3 4  3 4
// JOB: VertexBuffer Rows0 location=3 format=f32x3 : 5 6 7  5 6 7  5 6 7
// JOB: VertexBuffer Rows1 location=4 format=f32x3 : 8 9 10  8 9 10  8 9 10
// JOB: RenderTarget Color format=f32x4 size=1x1
// JOB: vulkan expect Color : f32 2 3 7 8
// JOB: d3d12 expect Color : f32 3 2 7 8
