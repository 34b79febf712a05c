struct Maps { float scale; Texture2D a; Texture2D b; Texture2D list[2]; };
tbuffer Table { float entry; };
Maps First;
Texture2D Plain;
Maps Second;
cbuffer Block { Texture2D Early; Maps Inner; Texture2D Late; float factor; };
Texture2D Last;
float loose;

#define READ(texture) sum = sum * 2 + texture[uint2(0, 0)];
float4 take(Texture2D passed) { float4 sum = 0; READ(passed) return sum; }
float4 helper() { float4 sum = 0; READ(Second.list[1]) return sum; }

float4 main() : SV_Target {
  float4 sum = entry + factor + loose + take(Second.a);
  READ(Last) READ(Second.b) READ(First.b) READ(Early) READ(Late) READ(First.a) READ(Inner.a) READ(Plain)
  return sum + helper();
}
