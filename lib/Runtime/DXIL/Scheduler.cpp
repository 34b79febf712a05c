// Runs each lane on a stack of its own until it needs other lanes. Of a wave's
// waiting lanes, those that are least far along go on together: so lanes
// reconverge as early as they can, and never across iterations of a loop.

#include "Harness.h"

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

static void run(Call &call) {
  if (Harness *harness = call.getShader().harness)
    harness->perform(call);
  else
    call.site.operation->run(call);
}

void runner::perform(Lane &lane, const Site &site, const uint64_t *operands,
                     uint64_t *results) {
  const Shader &shader = lane.execution->shader;
  std::fill_n(results, 8, shader.undefined);
  Call call{lane, site, operands, results};
  if (shader.harness ? !shader.harness->waits(call)
                     : site.operation->scope <= Scope::Memory)
    return run(call);
  lane.pending = &call;
  swapcontext(&lane.context, lane.scheduler);
}

void Call::fail(const Twine &why) const {
  if (Harness *harness = getShader().harness)
    harness->abandon();
  uint32_t opcode = site.operation->opcode;
  if (opcode >= BoundsCheck)
    getShader().fail(why);
  getShader().fail("operation " + Twine(opcode) + ": " + why);
}

void Call::setReal(double value, unsigned index) {
  if (Harness *harness = getShader().harness)
    value = harness->approximate(*this, value);
  results[index] = site.resultType.fromDouble(value);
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
static void runWave(MutableArrayRef<Lane> lanes, uint32_t waveSize,
                    bool isBackwards) {
  auto order = to_vector(make_pointer_range(lanes));
  if (isBackwards)
    std::reverse(order.begin(), order.end());
  auto wave = make_pointee_range(order);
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
      run(call);
    }
  }
}

/// Lets the lanes past their barrier. Returns false if all have finished.
static bool passBarrier(MutableArrayRef<Lane> lanes) {
  Harness *harness = lanes.front().execution->shader.harness;
  std::optional<Progress> barrier;
  size_t together = 0;
  for (Lane &lane : lanes) {
    Call *call = std::exchange(lane.pending, nullptr);
    if (!call)
      continue;
    if (!barrier)
      barrier = getProgress(*call);
    if (*barrier == getProgress(*call))
      ++together;
    else if (!harness)
      call->fail("the threads of a group do not reach the same barrier");
  }
  if (harness && barrier && together < lanes.size())
    harness->notePartialBarrier();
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
  size_t waves = divideCeil(lanes.size(), execution.waveSize);
  bool isBackwards = execution.job.isBackwards;
  do {
    for (size_t wave = 0; wave < waves; ++wave)
      runWave(lanes
                  .drop_front((isBackwards ? waves - 1 - wave : wave) *
                              execution.waveSize)
                  .take_front(execution.waveSize),
              execution.waveSize, isBackwards);
  } while (passBarrier(lanes));
  execution.handles.clear();
}
