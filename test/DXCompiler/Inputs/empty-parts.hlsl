struct Nothing {};
struct AfterArray { float a; Texture2D list[2]; float b; };
struct AfterStruct { float a; Nothing none; float b; };
struct AfterResource { float a; Texture2D one; float b; };
struct Trailing { float a; Nothing none; };
struct Outer { Trailing inner; float b; };

cbuffer First { AfterArray first; };
cbuffer Second { AfterStruct second; };
cbuffer Third { AfterResource third; };
cbuffer Fourth { Outer fourth; };

float4 main() : SV_Target { return float4(first.b, second.b, third.b, fourth.b); }
