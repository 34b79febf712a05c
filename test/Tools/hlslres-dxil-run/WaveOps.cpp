// Operations across the active lanes of a wave or a quad.

#include "Runtime.h"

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

static void waveActiveBallot(Call &call) {
  std::fill_n(call.results, 4, 0);
  for (const Call *peer : getActive(call))
    call.results[peer->lane.index / 32] |= peer->operands[0]
                                           << peer->lane.index % 32;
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

enum Reduction { Sum, Product, Min, Max };

static uint64_t combine(const Call &call, uint64_t a, uint64_t b) {
  Scalar type = call.getType(0);
  if (!type.isInteger()) {
    double x = type.toDouble(a), y = type.toDouble(b);
    double results[] = {x + y, x * y, std::fmin(x, y), std::fmax(x, y)};
    return type.fromDouble(results[call.operands[1]]);
  }
  bool isUnsigned = call.operands[2];
  bool isLess = isUnsigned
                    ? a < b
                    : SignExtend64(a, type.bits) < SignExtend64(b, type.bits);
  uint64_t results[] = {a + b, a * b, isLess ? a : b, isLess ? b : a};
  return results[call.operands[1]];
}

template <bool IsPrefix>
static void waveReduce(Call &call) {
  if (call.operands[1] > (IsPrefix ? Product : Max))
    call.fail("unknown reduction");
  call.setReal(call.operands[1] == Product);
  for (auto [index, peer] : enumerate(getActive(call, IsPrefix)))
    call.results[0] = index ? combine(call, call.results[0], peer->operands[0])
                            : peer->operands[0];
}

static void waveActiveBit(Call &call) {
  uint64_t results[] = {UINT64_MAX, 0, 0};
  for (const Call *peer : getActive(call)) {
    results[0] &= peer->operands[0];
    results[1] |= peer->operands[0];
    results[2] ^= peer->operands[0];
  }
  if (call.operands[1] >= std::size(results))
    call.fail("unknown reduction");
  call.results[0] = results[call.operands[1]];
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
      {119, 3, waveReduce<false>, Scope::Wave},
      {120, 2, waveActiveBit, Scope::Wave},
      {121, 3, waveReduce<true>, Scope::Wave},
      {122, 2, quadReadLaneAt, Scope::Quad},
      {123, 2, quadOp, Scope::Quad},
      {135, 1, waveBitCount<false>, Scope::Wave},
      {136, 1, waveBitCount<true>, Scope::Wave},
  };
  return operations;
}
