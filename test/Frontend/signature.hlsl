// RUN: hlslres-compile %s -T vs_6_5 -E vertex --emit=hlslres -o - | FileCheck %s --check-prefix=VERTEX
// RUN: hlslres-compile %s -T ps_6_5 -E pixel --emit=hlslres -o - | FileCheck %s --check-prefix=PIXEL
// RUN: hlslres-compile %s -T ps_6_5 -E pixel -spirv --emit=hlslres -o - | FileCheck %s --check-prefix=PIXEL
// RUN: hlslres-compile %s -T vs_6_5 -E both --emit=hlslres -o - | FileCheck %s --check-prefix=INOUT
// RUN: hlslres-compile %s -T vs_6_5 -E structs --emit=hlslres | FileCheck %s --check-prefix=STRUCTS
// RUN: hlslres-compile %s -T vs_6_5 -E structs -spirv --emit=hlslres | FileCheck %s --check-prefix=IN-ORDER
// RUN: hlslres-compile %s -T vs_6_5 -E turned --emit=hlslres | FileCheck %s --check-prefix=TURNED
// RUN: hlslres-compile %s -T vs_6_5 -E bits --emit=hlslres | FileCheck %s --check-prefix=BITS
// RUN: hlslres-compile %s -T vs_6_5 -E clipped --emit=hlslres | FileCheck %s --check-prefix=CLIPPED
// RUN: hlslres-compile %s -T ps_6_5 -E old -Gec --emit=hlslres | FileCheck %s --check-prefix=OLD

// VERTEX: "SV_VertexID" 0 : i32{{$}}
// VERTEX: "WORLD" 0 : !hlslres.array<3 x vector<4xf32>>
// VERTEX: @out.var.SV_Position "SV_Position" 0 : vector<4xf32>
// VERTEX: hlslres.output.store %{{.*}}, @out.var.SV_Position
void vertex(uint id : SV_VertexID, [[vk::location(2)]] float4x3 world : WORLD,
            out float4 position : SV_Position) {
  position = mul(world, float3(id, 0, 1));
}

struct Varyings {
  nointerpolation int2 tile : TILE;
  centroid noperspective float2 uv : TEXCOORD3;
};
struct Fragment { uint2 id : SV_Target1; float depth : SV_Depth; };

// PIXEL: "TILE" 0 : vector<2xi32> interpolation nointerpolation signed
// PIXEL: "TEXCOORD" 3 : vector<2xf32> interpolation noperspective|centroid
// PIXEL: "SV_IsFrontFace" 0
// PIXEL: "SV_Target" 1 : vector<2xi32>{{$}}
// PIXEL: "SV_Depth" 0 : f32
// PIXEL: hlslres.entry_point pixel @pixel {{.*}} early_depth_stencil
// PIXEL-COUNT-2: hlslres.discard
// PIXEL: hlslres.derivative x fine
[earlydepthstencil]
Fragment pixel(Varyings input, bool front : SV_IsFrontFace) {
  float across = input.uv.x;
  if (!front)
    discard;
  clip(input.uv);
  Fragment result = {input.tile, ddx_fine(across)};
  return result;
}

// INOUT: %[[COLOR:.*]] = hlslres.input.load @in.var.COLOR
// INOUT: hlslres.output.store %[[COLOR]], @out.var.COLOR
void both(inout float4 color : COLOR) {}

// The indices follow the memory, but for Direct3D each member is one array.
// STRUCTS: "PAIR" 0 : !hlslres.array<2 x f32> indices [0, 2]
// STRUCTS: "PAIR" 1 : !hlslres.array<2 x vector<2xf32>> indices [1, 3]
// IN-ORDER: "PAIR" 0 : f32
// IN-ORDER: "PAIR" 1 : vector<2xf32>
// IN-ORDER: "PAIR" 2 : f32
struct Pair { float a : A; float2 b : B; };
float4 structs(Pair pairs[2] : PAIR) : SV_Position { return pairs[1].b.y; }

// The declared orientation counts, not that of the value.
// TURNED: "OUT" 0 : !hlslres.array<3 x vector<2xf32>>
float2x3 turned(row_major float2x3 rows : IN) : OUT { return rows; }

// BITS: "IN" 0 : i32 signed
// BITS-NEXT: "IN" 1 : f32
#if __HLSL_VERSION >= 2021
struct Packed { int low : 8; int high : 8; float real; };
float bits(Packed packed : IN) : OUT { return packed.high * packed.real; }
#endif

// CLIPPED: "SV_ClipDistance" 0 : f32
// CLIPPED-NEXT: "SV_ClipDistance" 2 : f32
cbuffer Planes { float4 near, far; }
[clipplanes(near, 0, far)] float4 clipped(float4 at : AT) : SV_Position { return at; }

// OLD: "SV_Position" 0
// OLD: "SV_Target" 1
float4 old(float4 at : VPOS) : COLOR1 { return at; }
