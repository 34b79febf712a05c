struct Material {
  float3 color;
  float alpha;
};

cbuffer View { float4 offset; }
StructuredBuffer<Material> Materials;
Buffer<float> Exposure;
RWStructuredBuffer<uint> Coverage;

float4 vertex(float4 position : POSITION) : SV_Position {
  return position + offset;
}

float4 pixel() : SV_Target {
  Material material = Materials[1];
#ifdef HDR
  material.color *= Exposure[0];
#endif
  Coverage[0] = 1;
  return float4(material.color, material.alpha);
}
