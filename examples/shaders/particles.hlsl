// Moves particles, and lists those that are still alive.

struct Particle {
  float3 position;
  float life;
  float3 velocity;
  float drag;
};

cbuffer Frame {
  float deltaTime;
  uint count;
};

RWStructuredBuffer<float4> DebugLog; // Unused, so it takes no binding.
RWStructuredBuffer<Particle> Particles;
AppendStructuredBuffer<uint> Alive;
Buffer<float4> Wind : register(t3);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  if (id.x >= count)
    return;
  Particle particle = Particles[id.x];
  particle.velocity = lerp(particle.velocity, Wind[0].xyz, particle.drag);
  particle.position += particle.velocity * deltaTime;
  particle.life -= deltaTime;
  Particles[id.x] = particle;
  if (particle.life > 0)
    Alive.Append(id.x);
}
