// C's rules do not reach a shader.
// DEFINE: %{import} = hlslres-compile %s --emit=hlslres
// RUN: %{import} -T ps_6_0 -E coordinates | FileCheck %s --check-prefix=COORDINATES
// RUN: %{import} -T ps_6_0 -E bits | FileCheck %s --check-prefix=BITS --implicit-check-not=cmpf --implicit-check-not=math.
// RUN: hlslres-compile %s -T ps_6_0 -E functions -Gis | FileCheck %s --check-prefix=DXIL --implicit-check-not=fast --implicit-check-not=@dx.op.dot --implicit-check-not=@dx.op.tertiary
// RUN: hlslres-compile %s -T ps_6_0 -E functions -Gis -spirv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=spirv.GL. --implicit-check-not=spirv.Dot

Texture2D<float4> Image;
SamplerState Sampler;
cbuffer View { float4x4 ToClip; };

// A quad's other lanes would lack them inside the branch.
// COORDINATES: arith.mulf
// COORDINATES: cf.cond_br
// COORDINATES: hlslres.texture.sample
float4 coordinates(float2 uv : UV, float mask : MASK) : SV_Target {
  float2 tiled = uv * 17;
  return mask > 0.5 ? Image.Sample(Sampler, tiled) : 0;
}

// Drivers flush denormals in a comparison of floats.
// BITS: arith.cmpi
float4 bits(float x : X) : SV_Target { return (asuint(x) & 0x7fffffff) == 0; }

// DXIL: fmul float
// SPIRV: spirv.FMul {{.*}}no_contraction
float4 functions(float4 p : P) : SV_Target {
  return mul(p, ToClip) + mul(ToClip, p) + float4(lerp(cross(p.xyz, p.zyw), p.xyz, p.w), mad(p.x, p.y, dot(p, p)));
}
