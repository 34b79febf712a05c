// Arithmetic. Floats are computed as doubles and rounded once.

#include "Runtime/DXIL/Runtime.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Instruction.h"

#include <cmath>

using namespace llvm;
using namespace runner;

/// These operations take a 32-bit denormal for a zero of its sign.
static double getFlushed(const Call &call, unsigned index) {
  double value = call.getReal(index);
  bool isDenormal = !call.lane.execution->shader.keepsDenormals &&
                    call.getType(index).bits == 32 &&
                    std::abs(value) < 0x1p-126;
  return isDenormal ? std::copysign(0, value) : value;
}

template <double (*Function)(double)>
static void unary(Call &call) {
  call.setReal(Function(getFlushed(call, 0)));
}

template <double (*Function)(double, double)>
static void binary(Call &call) {
  call.setReal(Function(getFlushed(call, 0), getFlushed(call, 1)));
}

static double add(double x, double y) { return x + y; }
static double subtract(double x, double y) { return x - y; }
static double multiply(double x, double y) { return x * y; }
static double divide(double x, double y) { return x / y; }
static void narrow(Call &call) { call.setReal(call.getReal(0)); }

static double saturate(double x) { return x > 0 ? std::fmin(x, 1) : 0; }
static double fraction(double x) { return x - std::floor(x); }
static double reciprocalSqrt(double x) { return 1 / std::sqrt(x); }

static void isNaN(Call &call) { call.results[0] = std::isnan(call.getReal(0)); }
static void isInf(Call &call) { call.results[0] = std::isinf(call.getReal(0)); }
static void isFinite(Call &call) {
  call.results[0] = std::isfinite(call.getReal(0));
}

static void isNormal(Call &call) {
  unsigned bits = call.getType(0).bits;
  double size = std::abs(call.getReal(0));
  call.results[0] =
      std::isfinite(size) && size >= (bits == 16 ? 0x1p-14 : 0x1p-126);
}

static void multiplyAdd(Call &call) {
  call.setReal(
      std::fma(getFlushed(call, 0), getFlushed(call, 1), getFlushed(call, 2)));
}

template <unsigned Size>
static void dot(Call &call) {
  double sum = call.getReal(0) * call.getReal(Size);
  for (unsigned lane = 1; lane < Size; ++lane)
    sum += call.getReal(lane) * call.getReal(Size + lane);
  call.setReal(sum);
}

static void dot2AddHalf(Call &call) {
  call.setReal(call.getReal(0) + call.getReal(1) * call.getReal(3) +
               call.getReal(2) * call.getReal(4));
}

template <typename Byte>
static void dot4AddPacked(Call &call) {
  call.results[0] = call.operands[0];
  for (unsigned shift = 0; shift < 32; shift += 8)
    call.results[0] +=
        Byte(call.operands[1] >> shift) * Byte(call.operands[2] >> shift);
}

static APInt getBits(const Call &call) {
  return {call.getType(0).bits, call.operands[0]};
}

static void reverseBitOrder(Call &call) {
  call.results[0] = getBits(call).reverseBits().getZExtValue();
}

static void countBits(Call &call) {
  call.results[0] = getBits(call).popcount();
}

static void firstBitLow(Call &call) {
  call.results[0] = call.operands[0] ? getBits(call).countr_zero() : UINT32_MAX;
}

/// Unlike HLSL's `firstbithigh`, it counts from the most significant bit.
template <bool IsSigned>
static void firstBitHigh(Call &call) {
  APInt bits = getBits(call);
  if (IsSigned && bits.isNegative())
    bits.flipAllBits();
  call.results[0] = bits.isZero() ? UINT32_MAX : bits.countl_zero();
}

template <bool IsSigned, bool IsMax>
static void integerExtreme(Call &call) {
  bool isLess = IsSigned ? call.getSigned(0) < call.getSigned(1)
                         : call.operands[0] < call.operands[1];
  call.results[0] = call.operands[isLess == IsMax];
}

static void integerMultiplyAdd(Call &call) {
  call.results[0] = call.operands[0] * call.operands[1] + call.operands[2];
}

static void addWithCarry(Call &call) {
  call.results[0] = call.operands[0] + call.operands[1];
  call.results[1] = call.results[0] >> 32;
}

static void makeDouble(Call &call) {
  call.results[0] = Make_64(call.operands[1], call.operands[0]);
}

static void splitDouble(Call &call) {
  call.results[0] = Lo_32(call.operands[0]);
  call.results[1] = Hi_32(call.operands[0]);
}

static void legacyF32ToF16(Call &call) {
  APFloat value(call.getReal(0));
  bool inexact;
  value.convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &inexact);
  call.results[0] = value.bitcastToAPInt().getZExtValue();
}

static void legacyF16ToF32(Call &call) {
  call.setReal(Scalar{Scalar::Float, 16}.toDouble(call.operands[0] & 0xFFFF));
}

ArrayRef<Operation> runner::getMathOperations() {
  static constexpr Operation operations[] = {
      {6, 1, unary<std::fabs>},
      {7, 1, unary<saturate>},
      {8, 1, isNaN},
      {9, 1, isInf},
      {10, 1, isFinite},
      {11, 1, isNormal},
      {12, 1, unary<std::cos>},
      {13, 1, unary<std::sin>},
      {14, 1, unary<std::tan>},
      {15, 1, unary<std::acos>},
      {16, 1, unary<std::asin>},
      {17, 1, unary<std::atan>},
      {18, 1, unary<std::cosh>},
      {19, 1, unary<std::sinh>},
      {20, 1, unary<std::tanh>},
      {21, 1, unary<std::exp2>},
      {22, 1, unary<fraction>},
      {23, 1, unary<std::log2>},
      {24, 1, unary<std::sqrt>},
      {25, 1, unary<reciprocalSqrt>},
      {26, 1, unary<std::nearbyint>},
      {27, 1, unary<std::floor>},
      {28, 1, unary<std::ceil>},
      {29, 1, unary<std::trunc>},
      {30, 1, reverseBitOrder},
      {31, 1, countBits},
      {32, 1, firstBitLow},
      {33, 1, firstBitHigh<false>},
      {34, 1, firstBitHigh<true>},
      {35, 2, binary<std::fmax>},
      {36, 2, binary<std::fmin>},
      {37, 2, integerExtreme<true, true>},
      {38, 2, integerExtreme<true, false>},
      {39, 2, integerExtreme<false, true>},
      {40, 2, integerExtreme<false, false>},
      {44, 2, addWithCarry},
      {46, 3, multiplyAdd},
      {47, 3, multiplyAdd},
      {48, 3, integerMultiplyAdd},
      {49, 3, integerMultiplyAdd},
      {54, 4, dot<2>},
      {55, 6, dot<3>},
      {56, 8, dot<4>},
      {101, 2, makeDouble},
      {102, 1, splitDouble},
      {130, 1, legacyF32ToF16},
      {131, 1, legacyF16ToF32},
      {162, 5, dot2AddHalf},
      {163, 3, dot4AddPacked<int8_t>},
      {164, 3, dot4AddPacked<uint8_t>},
      {FirstInstruction + Instruction::FAdd, 2, binary<add>},
      {FirstInstruction + Instruction::FSub, 2, binary<subtract>},
      {FirstInstruction + Instruction::FMul, 2, binary<multiply>},
      {FirstInstruction + Instruction::FDiv, 2, binary<divide>},
      {FirstInstruction + Instruction::FRem, 2, binary<std::fmod>},
      {FirstInstruction + Instruction::FPTrunc, 1, narrow},
  };
  return operations;
}
