// RUN: %{run-both}

#include "../Inputs/expect.h"

interface Shape { float area(); };
class Square : Shape { float side; float area() { return side * side; } };
struct Counter {
  int value;
  static const int step = 3;
  static int twice(int x) { return 2 * x; }
  void add() { value += step; }
  int get() { return this.value; }
  int scaled(int by);
};
int Counter::scaled(int by) { return value * by; }
struct Named : Counter { int get() { return Counter::get() + 100; } };
struct Complex {
  float re, im;
  Complex operator+(Complex other) { Complex sum = {re + other.re, im + other.im}; return sum; }
  bool operator==(Complex other) { return re == other.re && im == other.im; }
  float operator[](int index) { return index ? im : re; }
  float operator()(float t) { return re + im * t; }
};
struct Bits { int low : 4; uint middle : 12; uint : 0; uint next : 30; };
enum Colour { Red, Green = 5, Blue };
enum class Side : uint { Left, Right };
namespace outer { static const int depth = 1; namespace inner { static const int depth = 2; int get() { return depth; } } }
using outer::inner::get;
typedef int Row[2];
RWStructuredBuffer<Counter> Counters : register(u1);

[numthreads(1, 1, 1)] void main() {
  Square square = {ZERO + 3};
  Named named = {ZERO};
  named.add();
  Counters[ZERO].add();
  EXPECT(square.area() == 9);
  EXPECT(named.get() == 103 && named.scaled(2) == 6 && Counter::twice(4) == 8);
  EXPECT(Counters[0].get() == 13);
  Complex a = {1, ZERO + 2}, b = {2, 4};
  EXPECT(a + a == b && a[1] == 2 && a(3) == 7);
  Bits bits = (Bits)0;
  bits.low = ZERO + 15;
  bits.middle = 0x1FFF;
  bits.next += 2;
  EXPECT(bits.low == -1 && bits.middle == 0xFFF && bits.next == 2 && sizeof(Bits) == 8);
  EXPECT(Blue == 6 && (uint)Side::Right == 1);
  EXPECT(get() + outer::depth == 3);
  Row rows[3] = {1, 2, 3, 4, 5, 6};
  EXPECT(rows[ZERO + 2][0] == 5);
}

// JOB: RWStructuredBuffer Counters u1 : 10
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 8 0
