#include "Variation.h"

#include "Opcodes.h"

#include "llvm/IR/Instruction.h"

#include <cmath>

using namespace llvm;
using namespace runner;
using namespace twin;

/// These may be off even where the exact result is a float.
static bool isApproximate(const Call &call) {
  uint32_t opcode = call.site.operation->opcode;
  // Another compiler may keep 32 bits.
  if (call.site.resultType.bits == 16 && call.getShader().hasMinimumPrecision)
    return true;
  if (opcode == LoadInput || (opcode >= EvalSnapped && opcode <= EvalCentroid))
    return call.getShader().stage == "ps";
  return (opcode >= Cos && opcode <= ReciprocalSqrt && opcode != Frac) ||
         (opcode >= Sample && opcode <= SampleCompareLevelZero) ||
         opcode == FirstInstruction + Instruction::FDiv;
}

/// The size that the error is relative to.
static double getMagnitude(const Call &call, double exact) {
  uint32_t opcode = call.site.operation->opcode;
  double magnitude = std::abs(exact);
  if (is_contained({Cos, Sin}, opcode))
    return std::fmax(std::abs(call.getReal(0)), 1);
  // Interpolation sums numbers of about that size.
  if (opcode == Log || opcode == LoadInput ||
      (opcode >= Sample && opcode <= SampleCompareLevelZero) ||
      (opcode >= EvalSnapped && opcode <= EvalCentroid))
    return std::fmax(magnitude, 1);
  unsigned products = opcode == MultiplyAdd              ? 1
                      : opcode >= Dot2 && opcode <= Dot4 ? opcode - Dot2 + 2
                                                         : 0;
  for (unsigned index = 0; index < products; ++index)
    magnitude = std::fmax(magnitude, std::abs(call.getReal(index) *
                                              call.getReal(products + index)));
  return magnitude;
}

double Variation::approximate(const Call &call, double exact) {
  Scalar type = call.site.resultType;
  if ((error == 0 && !replacesNonFinite) || type.isInteger())
    return exact;
  random = random + 1;
  double rounded = type.bits == 64 ? double(float(exact))
                                   : type.toDouble(type.fromDouble(exact));
  if (!std::isfinite(type.bits == 64 ? exact : rounded))
    return replacesNonFinite
               ? std::ldexp(random.getReal(-1, 1), int(random.choose(12)) - 4)
               : exact;
  if (rounded == exact && !isApproximate(call))
    return exact;
  // A half has few bits to spare.
  double share = type.bits == 16   ? std::fmin(error, 2) * 0x1p-10
                 : type.bits == 32 ? error * 0x1p-23
                                   : error * 0x1p-52;
  double leastNormal = type.bits == 16 ? 0x1p-14 : 0;
  return exact + random.getReal(-share, share) *
                     std::fmax(getMagnitude(call, exact), leastNormal);
}

bool Variation::answerAsVulkan(Call &call) {
  uint32_t opcode = call.site.operation->opcode;
  if (!isLikeVulkan)
    return false;
  random = random + 1;
  if (opcode == PackHalf && (error == 0 || random.choose(2))) {
    call.results[0] = Scalar{Scalar::Float, 16}.fromDouble(call.getReal(0));
    return true;
  }
  if (opcode == DerivativeX || opcode == DerivativeY) {
    call.setReal(call.getDerivative(0, opcode - DerivativeX, /*isFine=*/true));
    return true;
  }
  // These take their level of detail from gradients.
  if (!is_contained({Sample, SampleBias, SampleGradient, SampleCompare,
                     CalculateLod, SampleCompareGradient, SampleCompareBias},
                    opcode))
    return false;
  float &bias = call.getResource(1).sampler.bias;
  bias = random.getReal(-1, 1) * std::fmin(error / 32, 0.5);
  call.site.operation->run(call);
  bias = 0;
  return true;
}
