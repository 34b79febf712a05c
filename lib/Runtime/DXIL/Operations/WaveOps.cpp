// Operations across the active lanes of a wave or a quad.

#include "Runtime/DXIL/Runtime.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;
using namespace runner;

/// Helper lanes serve their quad only.
static SmallVector<const Call *> getActive(const Call &call,
                                           bool onlyBelow = false) {
  SmallVector<const Call *> active;
  for (const Call *peer :
       call.peers.take_front(onlyBelow ? call.lane.index : call.peers.size()))
    if (peer && peer->lane.isHelper == call.lane.isHelper)
      active.push_back(peer);
  return active;
}

static bool holds(const Call *peer) { return peer->operands[0]; }

static void waveIsFirstLane(Call &call) {
  call.results[0] = getActive(call).front() == &call;
}

static void waveGetLaneIndex(Call &call) { call.results[0] = call.lane.index; }

static void waveGetLaneCount(Call &call) {
  call.results[0] = call.lane.execution->waveSize;
}

static void waveAnyTrue(Call &call) {
  call.results[0] = any_of(getActive(call), holds);
}

static void waveAllTrue(Call &call) {
  call.results[0] = all_of(getActive(call), holds);
}

static void waveActiveAllEqual(Call &call) {
  call.results[0] = all_of(getActive(call), [&](const Call *peer) {
    return call.getType(0).isInteger() ? peer->operands[0] == call.operands[0]
                                       : peer->getReal(0) == call.getReal(0);
  });
}

static void setLaneMask(Call &call, function_ref<bool(const Call *)> isSet) {
  std::fill_n(call.results, 4, 0);
  for (const Call *peer : getActive(call))
    call.results[peer->lane.index / 32] |= uint64_t(isSet(peer))
                                           << peer->lane.index % 32;
}

static void waveActiveBallot(Call &call) { setLaneMask(call, holds); }

static void waveMatch(Call &call) {
  setLaneMask(call, [&](const Call *peer) {
    return peer->operands[0] == call.operands[0];
  });
}

template <bool IsPrefix>
static void waveBitCount(Call &call) {
  call.results[0] = count_if(getActive(call, IsPrefix), holds);
}

static void readLane(Call &call, uint64_t index) {
  if (index < call.peers.size() && call.peers[index])
    call.results[0] = call.peers[index]->operands[0];
}

static void waveReadLaneAt(Call &call) { readLane(call, call.operands[1]); }

static void waveReadLaneFirst(Call &call) {
  call.results[0] = getActive(call).front()->operands[0];
}

enum Reduction { Sum, Product, Min, Max, BitAnd, BitOr, BitXor };

/// The reduction that an operand selects from those of its operation.
static Reduction getReduction(const Call &call, unsigned operand,
                              ArrayRef<Reduction> choices) {
  if (call.operands[operand] >= choices.size())
    call.fail("unknown reduction");
  Reduction reduction = choices[call.operands[operand]];
  if (reduction >= BitAnd && !call.getType(0).isInteger())
    call.fail("a reduction of bits needs integers");
  return reduction;
}

static uint64_t combine(const Call &call, Reduction reduction, uint64_t a,
                        uint64_t b) {
  Scalar type = call.getType(0);
  if (!type.isInteger()) {
    double x = type.toDouble(a), y = type.toDouble(b);
    double results[] = {x + y, x * y, std::fmin(x, y), std::fmax(x, y)};
    return type.fromDouble(results[reduction]);
  }
  bool isUnsigned = call.operands[call.site.operandTypes.size() - 1];
  bool isLess = isUnsigned
                    ? a < b
                    : SignExtend64(a, type.bits) < SignExtend64(b, type.bits);
  uint64_t results[] = {a + b, a * b, isLess ? a : b, isLess ? b : a,
                        a & b, a | b, a ^ b};
  return results[reduction];
}

static void reduceLanes(Call &call, Reduction reduction,
                        ArrayRef<const Call *> lanes) {
  // What the prefix of the first lane gives.
  call.setReal(reduction == Product);
  if (reduction == BitAnd)
    call.results[0] = UINT64_MAX;
  for (auto [index, peer] : enumerate(lanes))
    call.results[0] =
        index ? combine(call, reduction, call.results[0], peer->operands[0])
              : peer->operands[0];
}

static void waveActiveOp(Call &call) {
  reduceLanes(call, getReduction(call, 1, {Sum, Product, Min, Max}),
              getActive(call));
}

static void waveActiveBit(Call &call) {
  reduceLanes(call, getReduction(call, 1, {BitAnd, BitOr, BitXor}),
              getActive(call));
}

static void wavePrefixOp(Call &call) {
  reduceLanes(call, getReduction(call, 1, {Sum, Product}),
              getActive(call, /*onlyBelow=*/true));
}

/// The active lanes below the call's that are in the mask after its value.
static SmallVector<const Call *> getMaskedPrefix(const Call &call) {
  SmallVector<const Call *> lanes = getActive(call, /*onlyBelow=*/true);
  erase_if(lanes, [&](const Call *peer) {
    uint32_t index = peer->lane.index;
    return !(call.operands[1 + index / 32] >> index % 32 & 1);
  });
  return lanes;
}

static void waveMultiPrefixOp(Call &call) {
  reduceLanes(call,
              getReduction(call, 5, {Sum, BitAnd, BitOr, BitXor, Product}),
              getMaskedPrefix(call));
}

static void waveMultiPrefixBitCount(Call &call) {
  call.results[0] = count_if(getMaskedPrefix(call), holds);
}

static void quadVote(Call &call) {
  enum { Any, All };
  if (call.operands[1] > All)
    call.fail("unknown vote");
  ArrayRef<const Call *> quad = call.peers.slice(call.lane.index & ~3, 4);
  if (is_contained(quad, nullptr))
    call.fail("a vote needs a lane of the quad that is not active");
  call.results[0] =
      call.operands[1] == All ? all_of(quad, holds) : any_of(quad, holds);
}

static void quadReadLaneAt(Call &call) {
  if (call.operands[1] < 4)
    readLane(call, (call.lane.index & ~3) + call.operands[1]);
}

/// Across x, across y and across the diagonal are 0, 1 and 2.
static void quadOp(Call &call) {
  if (call.operands[1] > 2)
    call.fail("unknown direction");
  readLane(call, call.lane.index ^ (call.operands[1] + 1));
}

double Call::getDerivative(unsigned index, unsigned axis, bool isFine) const {
  uint32_t from = lane.index & ~(isFine ? 1 << axis : 3), to = from | 1 << axis;
  if (!peers[from] || !peers[to])
    fail("a derivative needs a lane of the quad that is not active");
  return peers[to]->getReal(index) - peers[from]->getReal(index);
}

template <unsigned Axis, bool IsFine>
static void derivative(Call &call) {
  call.setReal(call.getDerivative(0, Axis, IsFine));
}

ArrayRef<Operation> runner::getWaveOperations() {
  static constexpr Operation operations[] = {
      {83, 1, derivative<0, false>, Scope::Quad},
      {84, 1, derivative<1, false>, Scope::Quad},
      {85, 1, derivative<0, true>, Scope::Quad},
      {86, 1, derivative<1, true>, Scope::Quad},
      {110, 0, waveIsFirstLane, Scope::Wave},
      {111, 0, waveGetLaneIndex},
      {112, 0, waveGetLaneCount},
      {113, 1, waveAnyTrue, Scope::Wave},
      {114, 1, waveAllTrue, Scope::Wave},
      {115, 1, waveActiveAllEqual, Scope::Wave},
      {116, 1, waveActiveBallot, Scope::Wave},
      {117, 2, waveReadLaneAt, Scope::Wave},
      {118, 1, waveReadLaneFirst, Scope::Wave},
      {119, 3, waveActiveOp, Scope::Wave},
      {120, 2, waveActiveBit, Scope::Wave},
      {121, 3, wavePrefixOp, Scope::Wave},
      {122, 2, quadReadLaneAt, Scope::Quad},
      {123, 2, quadOp, Scope::Quad},
      {135, 1, waveBitCount<false>, Scope::Wave},
      {136, 1, waveBitCount<true>, Scope::Wave},
      {165, 1, waveMatch, Scope::Wave},
      {166, 7, waveMultiPrefixOp, Scope::Wave},
      {167, 5, waveMultiPrefixBitCount, Scope::Wave},
      {222, 2, quadVote, Scope::Quad},
  };
  return operations;
}
