// The intrinsics across the lanes of a wave or a quad.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;
using R = WaveReduction;

template <R Real, R Signed = Real, R Unsigned = Real>
Value reduceLanes(C c) {
  return WaveReduceOp::create(c.b,
                              isFloat(c.scalar)    ? Real
                              : isSigned(c.scalar) ? Signed
                                                   : Unsigned,
                              c.x);
}

template <R Kind>
Value reduceLowerLanes(C c) {
  return WaveReduceOp::create(c.b, Kind, c.x, /*prefix=*/true);
}

template <QuadDirection Direction>
Value readAcross(C c) {
  return QuadReadAcrossOp::create(c.b, Direction, c.x);
}

template <Operator Op>
Value askQuad(C c) {
  Value all = c.x;
  for (QuadDirection direction : {QuadDirection::X, QuadDirection::Y})
    all = c.b.applyToLanes(Op, Scalar::Bool, all,
                           QuadReadAcrossOp::create(c.b, direction, all));
  return all;
}

Value getLaneIndex(C c) {
  // A lane may go on in another wave once it has traced a ray.
  if (std::optional<Stage> stage = c.lowering.root->stage;
      !stage || isRayStage(*stage))
    return WaveLaneIndexOp::create(c.b);
  return SystemValueOp::create(c.b, SystemValue::LaneIndex);
}

Value matchLanes(C c) {
  Value all;
  for (Value scalar : c.b.getScalars(c.getWhole(0))) {
    Value own = WaveMatchOp::create(c.b, scalar);
    all = all ? c.b.both(all, own) : own;
  }
  return all;
}

template <R Kind>
Value reduceLowerLanesOfMask(C c) {
  MathBuilder::Lanes lanes = c.b.split(c.x);
  for (Value &lane : lanes)
    lane = WaveMultiPrefixOp::create(
        c.b, Kind,
        lane.getType().isInteger(1) ? c.b.resize(c.b.getI32Type(), lane) : lane,
        c.y);
  return c.b.join(lanes);
}

template <R Kind>
constexpr Builtin
ofMask(StringLiteral name, Scalars scalars,
       StringLiteral signature = "T* (T* value, uint4 mask)") {
  return {name,         signature, scalars, reduceLowerLanesOfMask<Kind>,
          Traits::Wave, 5};
}

constexpr Builtin ofWave(StringLiteral name, StringLiteral signature,
                         Value (*lower)(C), Scalars scalars = Scalars::Any) {
  return {name, signature, scalars, lower, Traits::Wave};
}

constexpr StringLiteral sameType = "T* (T* value)";

// clang-format off
constexpr Builtin waveBuiltins[] = {
  {"WaveGetLaneCount", "uint ()", Scalars::Any,
   [](C c) -> Value { return SystemValueOp::create(c.b, SystemValue::LaneCount); }},
  {"WaveGetLaneIndex", "uint ()", Scalars::Any, getLaneIndex},
  ofWave("WaveIsFirstLane", "bool ()", [](C c) -> Value { return WaveIsFirstLaneOp::create(c.b); }),
  ofWave("WaveActiveAnyTrue", "bool (bool condition)",
         [](C c) -> Value { return WaveVoteOp::create(c.b, WaveVote::Any, c.x); }),
  ofWave("WaveActiveAllTrue", "bool (bool condition)",
         [](C c) -> Value { return WaveVoteOp::create(c.b, WaveVote::All, c.x); }),
  ofWave("WaveActiveAllEqual", "bool* (T* value)",
         [](C c) -> Value { return WaveAllEqualOp::create(c.b, c.x); }),
  ofWave("WaveActiveBallot", "uint4 (bool condition)",
         [](C c) -> Value { return WaveBallotOp::create(c.b, c.getResultType(), c.x); }),
  ofWave("WaveActiveCountBits", "uint (bool condition)",
         [](C c) -> Value { return WaveCountBitsOp::create(c.b, c.x); }),
  ofWave("WavePrefixCountBits", "uint (bool condition)",
         [](C c) -> Value { return WaveCountBitsOp::create(c.b, c.x, /*prefix=*/true); }),
  ofWave("WaveActiveSum", sameType, reduceLanes<R::Sum>, Scalars::Numbers),
  ofWave("WaveActiveProduct", sameType, reduceLanes<R::Product>, Scalars::Numbers),
  ofWave("WaveActiveMin", sameType, reduceLanes<R::FMin, R::SMin, R::UMin>, Scalars::Numbers),
  ofWave("WaveActiveMax", sameType, reduceLanes<R::FMax, R::SMax, R::UMax>, Scalars::Numbers),
  ofWave("WaveActiveBitAnd", sameType, reduceLanes<R::And>, Scalars::Integers),
  ofWave("WaveActiveBitOr", sameType, reduceLanes<R::Or>, Scalars::Integers),
  ofWave("WaveActiveBitXor", sameType, reduceLanes<R::Xor>, Scalars::Integers),
  ofWave("WavePrefixSum", sameType, reduceLowerLanes<R::Sum>, Scalars::Numbers),
  ofWave("WavePrefixProduct", sameType, reduceLowerLanes<R::Product>, Scalars::Numbers),
  {"WaveMatch", "uint4 (T* value)", Scalars::Any, matchLanes, Traits::Wave | Traits::Whole, 5},
  ofMask<R::Sum>("WaveMultiPrefixSum", Scalars::Numbers),
  ofMask<R::Product>("WaveMultiPrefixProduct", Scalars::Numbers),
  ofMask<R::And>("WaveMultiPrefixBitAnd", Scalars::Integers),
  ofMask<R::Or>("WaveMultiPrefixBitOr", Scalars::Integers),
  ofMask<R::Xor>("WaveMultiPrefixBitXor", Scalars::Integers),
  ofMask<R::Sum>("WaveMultiPrefixCountBits", Scalars::Any, "uint (bool condition, uint4 mask)"),
  ofWave("WaveReadLaneAt", "T* (T* value, uint lane)",
         [](C c) -> Value { return WaveReadLaneOp::create(c.b, c.x, c.y); }),
  ofWave("WaveReadLaneFirst", sameType,
         [](C c) -> Value { return WaveReadFirstLaneOp::create(c.b, c.x); }),
  ofWave("QuadReadLaneAt", "T* (T* value, uint lane)",
         [](C c) -> Value { return QuadReadLaneOp::create(c.b, c.x, c.y); }),
  ofWave("QuadReadAcrossX", sameType, readAcross<QuadDirection::X>),
  ofWave("QuadReadAcrossY", sameType, readAcross<QuadDirection::Y>),
  ofWave("QuadReadAcrossDiagonal", sameType, readAcross<QuadDirection::Diagonal>),
  ofWave("QuadAny", "bool (bool condition)", askQuad<Operator::Or>),
  ofWave("QuadAll", "bool (bool condition)", askQuad<Operator::And>),
};
// clang-format on

} // namespace

BuiltinFamily getWaveBuiltins() { return {"Waves", waveBuiltins}; }

} // namespace mlir::hlslres::frontend
