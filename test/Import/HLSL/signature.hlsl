// RUN: hlslres-compile %s -T vs_6_5 -E vertex --emit=hlslres -o - | FileCheck %s --check-prefix=VERTEX
// RUN: hlslres-compile %s -T ps_6_5 -E pixel --emit=hlslres -o - | FileCheck %s --check-prefix=PIXEL
// RUN: hlslres-compile %s -T ps_6_5 -E pixel -spirv --emit=hlslres -o - | FileCheck %s --check-prefix=PIXEL
// RUN: hlslres-compile %s -T vs_6_5 -E both --emit=hlslres -o - | FileCheck %s --check-prefix=INOUT
// RUN: not hlslres-compile %s -T vs_6_5 -E declared -o - 2>&1 | FileCheck %s --check-prefix=DECLARED
// RUN: not hlslres-compile %s -T vs_6_5 -E structs -o - 2>&1 | FileCheck %s --check-prefix=STRUCTS

// VERTEX: "SV_VertexID" 0 : i32{{$}}
// VERTEX: "WORLD" 0 : !hlslres.array<3 x vector<4xf32>> location 2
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

// PIXEL: hlslres.entry_point pixel @pixel {{.*}} early_depth_stencil
// PIXEL: "TILE" 0 : vector<2xi32> interpolation nointerpolation signed
// PIXEL: "TEXCOORD" 3 : vector<2xf32> interpolation noperspective|centroid
// PIXEL: "SV_IsFrontFace" 0
// PIXEL: "SV_Target" 1 : vector<2xi32>{{$}}
// PIXEL: "SV_Depth" 0 : f32
// PIXEL-COUNT-2: hlslres.discard
// PIXEL: hlslres.derivative x fine
[earlydepthstencil]
Fragment pixel(Varyings input, bool front : SV_IsFrontFace) {
  float centroid = input.uv.x;
  if (!front)
    discard;
  clip(input.uv);
  Fragment result = {input.tile, ddx_fine(centroid)};
  return result;
}

// INOUT: %[[COLOR:.*]] = hlslres.input.load @in.var.COLOR
// INOUT: hlslres.output.store %[[COLOR]], @out.var.COLOR
void both(inout float4 color : COLOR) {}

void declared(inout float4 color : COLOR);
// DECLARED: signature.hlsl:[[@LINE+1]]:1: error: {{.*}}never 'inout'
void declared(inout float4 color : COLOR) {}

struct Pair { float a : A; float b : B; };
// STRUCTS: signature.hlsl:[[@LINE+1]]:{{.*}}error: the semantic 'PAIR' is on an array of structs
float4 structs(Pair pairs[2] : PAIR) : SV_Position { return pairs[1].b; }
