// RUN: %{run-both}
// RUN: %if clang23 %{ %{run-both-from-ir23} %}

// Clang gives these constants, and the temporary of an `out`, a bit for each bool.
struct Flags { uint before; bool2x3 cells; uint after; };
static Flags Nested = {7, true, false, true, false, false, true, 9};
static bool2x2 Several[2] = {true, false, true, false, false, true, true, true};
RWStructuredBuffer<uint> Out : register(u0);

void copy(out bool2x3 target, bool2x3 source) { target = source; }

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Flags local = {5, false, true, true, true, false, false, 6};
  Out[0] = Nested.before + 10 * Nested.after + 100 * local.after;
  for (uint column = zero; column < 3; ++column)
    Out[1 + column] = Nested.cells[0][column] + 2 * local.cells[1][column];
  Out[4] = Several[zero + 1][0][1] + 2 * Several[zero][0][1] + 4 * Several[zero][1][0];
  copy(Nested.cells, local.cells);
  Out[5] = Nested.cells[0][zero + 1] + 2 * Nested.cells[1][zero + 2];
}

// JOB: RWStructuredBuffer Out u0 : 0*6
// JOB: expect Out : 697 3 0 1 5 1
