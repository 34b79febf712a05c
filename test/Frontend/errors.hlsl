// One run reports every error, each once.
// RUN: hlslres-translate --import-hlsl --split-input-file --verify-diagnostics=only-expected %s

RWStructuredBuffer<float> Out;
StructuredBuffer<float> In;
float uniformValue;
struct Light { float3 color; };
void take(out float x) { x = 1; }

[numthreads(1, 1, 1)] void main() {
  float4 v = 0;
  Light light;
  Out[0] = saturat(1); // expected-error {{use of undeclared identifier 'saturat'; did you mean 'saturate'?}}
  Out[0] = light.colour; // expected-error {{no member named 'colour' in 'Light'; did you mean 'color'?}}
  flaot3 wrong; // expected-error {{unknown type name 'flaot3'; did you mean 'float3'?}}
  Out[0] = wrong.x + 1;
  v = v.xy; // expected-error {{cannot convert from 'float2' to 'float4'}}
  v.xx = 1; // expected-error {{a swizzle that repeats a component cannot be written}}
  In[0] = 1; // expected-error {{'StructuredBuffer<float>' cannot be written}}
  uniformValue = 1; // expected-error {{a global that is not 'static' is constant}}
  float3 few = {1, 2}; // expected-error {{too few elements: 'float3' takes 3, and there are 2}}
  if (v > 0) {} // expected-error {{a condition must be a scalar, not 'bool4'}}
  v = v > 0 ? 1 : 0; // expected-error {{'select' takes vectors}}
  v = v[4]; // expected-error {{the index 4 is outside 'float4'}}
  v = v << 1; // expected-error {{this operator takes integers}}
  take(v); // expected-error {{'float4' cannot be cut to the 'out' parameter's 'float'}}
  break; // expected-error {{'break' is not in a loop or a switch}}
}

// -----

// The parser goes on at the next statement or declaration.
float first() { return 1 } // expected-error {{expected ';' after this}}
void second() {
  int x = ; // expected-error {{expected an expression}}
  float *p; // expected-error {{HLSL has no pointers}}
  goto end; // expected-error {{'goto' is a reserved keyword in HLSL}}
}

// -----

RWBuffer<float> Wrong : register(t0); // expected-error {{'RWBuffer<float>' needs a 'u' register}}
Buffer<float4x4> Large; // expected-error {{a texel is a scalar or a vector of at most 16 bytes}}
float16_t narrow; // expected-error {{'float16_t' needs -enable-16bit-types}}
struct Self { Self inner; }; // expected-error {{'Self' is not complete here}}
struct Preset { int x = 1; }; // expected-error {{a member of a struct cannot have a default value}}
float missing(int x) { if (x) return 1; } // expected-error {{control may reach the end of a function that returns 'float' [-Wreturn-type]}}
_Static_assert(sizeof(float3) == 16, "padded"); // expected-error {{the static assertion fails: padded}}

// -----

int odd(int n);
int even(int n) { return n == 0 || odd(n - 1); } // expected-error {{recursion is not allowed: 'even' calls 'odd' calls 'even'}}
int odd(int n) { return n != 0 && even(n - 1); }
[numthreads(1, 1, 1)] void main() { even(3); }

// -----

[numthreads(1, 1, 1)] void main() {
  int local = 0;
  InterlockedXor(local, 1); // expected-error {{an atomic operation needs a 'groupshared' variable or a writable resource}}
}

// -----

void main() {} // expected-error {{a compute shader needs the attribute 'numthreads'}}

// -----

[numthreads(1, 1, 1)] void main(uint id : SV_VertexID) {} // expected-error {{the semantic 'SV_VertexID' is not valid for a compute shader's input}}

// -----

struct Pair { Buffer<float> values; };
Pair pairs[]; // expected-error {{an array of structs with resources needs a size}}
[numthreads(1, 1, 1)] void main() {}

// -----

groupshared uint tile;
void fill(groupshared float value) { value = 1; }
template <typename T> struct Stack {};
template <> int Stack<int>(int top) { return top; } // expected-error {{'Stack'}}

[numthreads(1, 1, 1)] void main() {
  float local;
  fill(local); // expected-error {{no matching function for call to 'fill'}}
  fill(tile); // expected-error {{no matching function for call to 'fill'}}
}

// -----

// Only a bit field may lack a name.
struct Nameless { static uint : 3; }; // expected-error {{expected}}
