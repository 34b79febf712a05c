// RUN: %{run-both}

RWByteAddressBuffer Words : register(u0);
RWByteAddressBuffer Bounds : register(u1);
ByteAddressBuffer In : register(t2);

struct Pair { float real; uint2 words; };

void count(RWByteAddressBuffer buffer, uint at) { buffer.InterlockedAdd(at, 1); }

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  count(Words, 0);
  Words.InterlockedOr(4, 1 << id);
  Words.InterlockedAnd(8, ~(1 << id));
  Words.InterlockedXor(12, 3 << id);
  if (id != 0)
    return;
  uint old;
  Words.InterlockedExchange(16, 5, old);
  Words.InterlockedCompareStore(20, 6, old);
  Words.InterlockedCompareExchange(24, 0, 1, old);
  Words.Store(28, old);
  float real;
  Words.InterlockedExchangeFloat(32, 1.5, real);
  Pair pair = {real, In.Load2(0)};
  Words.Store<Pair>(36, pair);

  // The value's type decides whether these are signed; a bare number is unsigned.
  Bounds.InterlockedMin(0, In.Load(0));
  Bounds.InterlockedMin(4, (int)In.Load(0));
  Bounds.InterlockedMax(8, -1);
  Bounds.InterlockedMax(12, 2 * (3 + 1));
  int before;
  Bounds.InterlockedMin(16, 1u, before);
  Bounds.InterlockedMin(20, 1 << 2);
  Bounds.InterlockedMax(24, before, old);
  Bounds.Store(28, old);
}

// JOB: RWByteAddressBuffer Words u0 : 10 0x100 0xFF 0 44 6 7 0 f32 2.5 u32 0*3
// JOB: RWByteAddressBuffer Bounds u1 : i32 -2 -2 3 -2 -2 -2 -3 0
// JOB: ByteAddressBuffer In t2 : 8 9
// JOB: expect Words : 14 0x10F 0xF0 0x11 5 44 7 7 f32 1.5 2.5 u32 8 9
// JOB: expect Bounds : i32 8 -2 3 -2 1 4 -2 -3
