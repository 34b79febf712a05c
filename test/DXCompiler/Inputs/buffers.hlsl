struct Base { float weight; int2 cell; };
struct Nothing {};
template <typename T> struct Boxed { T value; };
struct Item : Boxed<Base> {
  bool on;
  Nothing none;
  float1 lone;
  uint low : 3;
  uint high : 5;
  min16float small;
  row_major float2x3 rows;
  float2x3 columns[2][2];
  double3 wide;
};

cbuffer Packed { float4 second : packoffset(c1); float first : packoffset(c0.y); };
ConstantBuffer<Base> Many[2];
tbuffer Table { float4 entry; float spare; };
namespace Sky { float loose; }
int unread[3];
StructuredBuffer<Item> Items;
StructuredBuffer<float3> Grid[2][3] : register(t4, space1);
AppendStructuredBuffer<uint> Log;
Texture2DMS<float2, 4> Samples;
Texture2D<unorm float4> Colors;
SamplerComparisonState Shadow;

float4 main(float2 uv : TEXCOORD3, uint index : INDEX) : SV_Target1 {
  Log.Append(index);
  return second + Many[1].weight + entry + Sky::loose + Items[0].lone + Grid[1][1][0].x +
         Samples.Load(0, 0).x + Colors.SampleCmp(Shadow, uv.xx, 0);
}
