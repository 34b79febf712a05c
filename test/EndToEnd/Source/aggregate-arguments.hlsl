// An intrinsic reads a struct or an array after all its arguments have run.
// RUN: %{run-both}

RWByteAddressBuffer Out : register(u0);
struct Pair { uint offset, other; };

[numthreads(1, 1, 1)] void main() {
  Pair pair = {0, 9};
  Out.Store(pair.offset++, pair);
  uint list[2] = {8, 3};
  Out.Store(list[0]++, list);
}

// JOB: RWByteAddressBuffer Out u0 : 0 0 0 0
// JOB: expect Out : 1 9 9 3
