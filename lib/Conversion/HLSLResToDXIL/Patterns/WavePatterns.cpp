// Lowers operations across the lanes of a wave or quad.

#include "Emitter.h"

namespace mlir::hlslres::to_dxil {

/// Exchanges each component of the first operand with one call.
template <typename OpT>
static LogicalResult exchange(Emitter &e, ValueRange rest = {}) {
  Values results;
  for (Value component : e.operands[0]) {
    bool widens =
        component.getType() == e.i1 && !OpT::getInfo().hasOverload(e.i1);
    Values arguments{widens ? e.resize(component, e.i32) : component};
    llvm::append_range(arguments, rest);
    Value result = e.make<OpT>(arguments[0].getType(), arguments);
    results.push_back(widens ? e.isNonZero(result) : result);
  }
  return e.replace(results);
}

static LogicalResult lowerIsFirstLane(WaveIsFirstLaneOp, Emitter &e) {
  return e.replace(e.make<dxil::WaveIsFirstLaneOp>(e.i1));
}

static LogicalResult lowerVote(WaveVoteOp op, Emitter &e) {
  return e.replace(op.getKind() == WaveVote::Any
                       ? e.make<dxil::WaveAnyTrueOp>(e.i1, e.operands[0])
                       : e.make<dxil::WaveAllTrueOp>(e.i1, e.operands[0]));
}

static LogicalResult lowerAllEqual(WaveAllEqualOp, Emitter &e) {
  Values results;
  for (Value component : e.operands[0])
    results.push_back(e.make<dxil::WaveAllEqualOp>(e.i1, component));
  return e.replace(results);
}

static LogicalResult lowerBallot(WaveBallotOp, Emitter &e) {
  Value words = e.make<dxil::WaveBallotOp>(dxil::getFourI32Type(e.context),
                                           e.operands[0]);
  return e.replace(e.extractFirst(words, 4));
}

static LogicalResult lowerWaveCountBits(WaveCountBitsOp op, Emitter &e) {
  return e.replace(
      op.getPrefix() ? e.make<dxil::WavePrefixCountBitsOp>(e.i32, e.operands[0])
                     : e.make<dxil::WaveCountBitsOp>(e.i32, e.operands[0]));
}

static LogicalResult lowerReduce(WaveReduceOp op, Emitter &e) {
  auto combine = [&](int kind, bool isUnsigned = false) {
    Values rest{e.byte(kind), e.byte(isUnsigned)};
    return op.getPrefix() ? exchange<dxil::WavePrefixOp>(e, rest)
                          : exchange<dxil::WaveActiveOp>(e, rest);
  };
  switch (op.getKind()) {
  case WaveReduction::Sum:
    return combine(0);
  case WaveReduction::Product:
    return combine(1);
  case WaveReduction::FMin:
  case WaveReduction::SMin:
    return combine(2);
  case WaveReduction::FMax:
  case WaveReduction::SMax:
    return combine(3);
  case WaveReduction::UMin:
    return combine(2, /*isUnsigned=*/true);
  case WaveReduction::UMax:
    return combine(3, /*isUnsigned=*/true);
  case WaveReduction::And:
    return exchange<dxil::WaveActiveBitOp>(e, e.byte(0));
  case WaveReduction::Or:
    return exchange<dxil::WaveActiveBitOp>(e, e.byte(1));
  case WaveReduction::Xor:
    return exchange<dxil::WaveActiveBitOp>(e, e.byte(2));
  }
  llvm_unreachable("unknown reduction");
}

static LogicalResult lowerReadLane(WaveReadLaneOp, Emitter &e) {
  return exchange<dxil::WaveReadLaneOp>(e, e.operands[1]);
}

static LogicalResult lowerReadFirstLane(WaveReadFirstLaneOp, Emitter &e) {
  return exchange<dxil::WaveReadFirstLaneOp>(e);
}

static LogicalResult lowerQuadReadAcross(QuadReadAcrossOp op, Emitter &e) {
  return exchange<dxil::QuadReadAcrossOp>(e, e.byte(int(op.getDirection())));
}

static LogicalResult lowerQuadReadLane(QuadReadLaneOp, Emitter &e) {
  return exchange<dxil::QuadReadLaneOp>(e, e.operands[1]);
}

static LogicalResult lowerLaneIndex(WaveLaneIndexOp, Emitter &e) {
  return e.replace(e.make<dxil::WaveLaneIndexOp>(e.i32));
}

static LogicalResult lowerMatch(WaveMatchOp, Emitter &e) {
  Value value = e.operands[0][0];
  value = value.getType() == e.i1 ? e.resize(value, e.i32) : e.getBits(value);
  return e.replace(e.extractFirst(
      e.make<dxil::WaveMatchOp>(dxil::getFourI32Type(e.context), value), 4));
}

static LogicalResult lowerMultiPrefix(WaveMultiPrefixOp op, Emitter &e) {
  WaveReduction kind = op.getKind();
  Values rest(e.operands[1]);
  rest.append({e.byte(kind == WaveReduction::Sum ? 0
                      : kind == WaveReduction::Product
                          ? 4
                          : int(kind) - int(WaveReduction::And) + 1),
               e.byte(/*unsigned*/ 0)});
  return exchange<dxil::WaveMultiPrefixOp>(e, rest);
}

static LogicalResult eraseAnchor(AnchorOp, Emitter &e) { return e.erase(); }

void populateWavePatterns(const DXILTypeConverter &converter,
                          RewritePatternSet &patterns) {
  PatternFamily("dxil-wave", converter, patterns)
      .add(lowerIsFirstLane, lowerVote, lowerAllEqual, lowerBallot,
           lowerWaveCountBits, lowerReduce, lowerReadLane, lowerReadFirstLane,
           lowerQuadReadAcross, lowerQuadReadLane, lowerLaneIndex, lowerMatch,
           lowerMultiPrefix, eraseAnchor);
}

} // namespace mlir::hlslres::to_dxil
