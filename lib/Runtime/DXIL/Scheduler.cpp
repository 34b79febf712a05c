// Runs each lane on a stack of its own until it needs other lanes. Of a wave's
// waiting lanes, those that are least far along go on together: so lanes
// reconverge as early as they can, and never across iterations of a loop.

#include "Runtime.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace runner;

const Operation *runner::findOperation(uint64_t opcode) {
  for (ArrayRef<Operation> family :
       {getBitFieldOperations(), getBufferOperations(), getGeometryOperations(),
        getHandleOperations(), getMathOperations(), getMeshOperations(),
        getPatchOperations(), getPixelOperations(), getQueryOperations(),
        getRayOperations(), getSampleOperations(), getStageOperations(),
        getTexelOperations(), getWaveOperations()})
    for (const Operation &operation : family)
      if (operation.opcode == opcode)
        return &operation;
  return nullptr;
}

void runner::perform(Lane &lane, const Site &site, const uint64_t *operands,
                     uint64_t *results) {
  std::fill_n(results, 8, garbage);
  Call call{lane, site, operands, results};
  if (site.operation->scope == Scope::Lane)
    return site.operation->run(call);
  lane.pending = &call;
  swapcontext(&lane.context, lane.scheduler);
}

void Call::endLane() const {
  lane.isFinished = true;
  setcontext(lane.scheduler);
}

/// `makecontext` passes only `int`s.
static void startLane(uint32_t high, uint32_t low) {
  auto *lane = reinterpret_cast<Lane *>(Make_64(high, low));
  const Execution &execution = *lane->execution;
  execution.shader.routines.find(execution.routine)
      ->second.code(lane, execution.arguments[0], execution.arguments[1]);
  lane->isFinished = true;
}

using Progress = SmallVector<uint64_t, 8>;

static Progress getProgress(const Call &call) {
  const uint64_t *iteration = call.operands + call.site.operandTypes.size();
  Progress progress;
  for (uint32_t rank : drop_end(call.site.ranks))
    progress.append({rank, *iteration++});
  progress.push_back(call.site.ranks.back());
  return progress;
}

static bool waitsForGroup(const Call &call) {
  constexpr uint64_t groupSync = 1;
  return call.site.operation->scope == Scope::Group &&
         (call.operands[call.site.operandTypes.size() - 1] & groupSync);
}

/// Runs a wave until it ends or reaches a group barrier.
static void runWave(MutableArrayRef<Lane> wave, uint32_t waveSize) {
  while (true) {
    std::vector<const Call *> peers(waveSize);
    std::optional<Progress> least;
    for (Lane &lane : wave) {
      if (!lane.isFinished && !lane.pending)
        swapcontext(lane.scheduler, &lane.context);
      if (!lane.pending)
        continue;
      Progress progress = getProgress(*lane.pending);
      if (!least || progress < *least) {
        least = progress;
        fill(peers, nullptr);
      }
      if (progress == *least)
        peers[lane.index] = lane.pending;
    }
    if (!least)
      return;
    for (Lane &lane : wave) {
      if (!peers[lane.index])
        continue;
      if (waitsForGroup(*lane.pending))
        return;
      Call &call = *std::exchange(lane.pending, nullptr);
      call.peers = peers;
      call.site.operation->run(call);
    }
  }
}

/// Lets the lanes past their barrier. Returns false if all have finished.
static bool passBarrier(MutableArrayRef<Lane> lanes) {
  std::optional<Progress> barrier;
  for (Lane &lane : lanes) {
    Call *call = std::exchange(lane.pending, nullptr);
    if (!call)
      continue;
    if (barrier && *barrier != getProgress(*call))
      call->fail("the threads of a group do not reach the same barrier");
    barrier = getProgress(*call);
  }
  return barrier.has_value();
}

void runner::runLanes(Execution &execution, MutableArrayRef<Lane> lanes) {
  size_t stackSize = alignTo((1 << 18) + 2 * execution.shader.localBytes, 16);
  std::unique_ptr<char[]> stacks(new char[stackSize * lanes.size()]);
  ucontext_t scheduler;
  for (auto [number, lane] : enumerate(lanes)) {
    lane.execution = &execution;
    lane.index = number % execution.waveSize;
    lane.scheduler = &scheduler;
    getcontext(&lane.context);
    lane.context.uc_stack.ss_sp = &stacks[number * stackSize];
    lane.context.uc_stack.ss_size = stackSize;
    lane.context.uc_link = &scheduler;
    auto address = reinterpret_cast<uintptr_t>(&lane);
    makecontext(
        &lane.context,
        reinterpret_cast<void (*)()>(reinterpret_cast<void *>(startLane)), 2,
        Hi_32(address), Lo_32(address));
  }
  do {
    for (size_t first = 0; first < lanes.size(); first += execution.waveSize)
      runWave(lanes.drop_front(first).take_front(execution.waveSize),
              execution.waveSize);
  } while (passBarrier(lanes));
  execution.handles.clear();
}
