// Thread ids, stage inputs and outputs, and barriers.

#include "Runtime/DXIL/Runtime.h"

using namespace llvm;
using namespace runner;

static uint32_t getComponent(const Call &call,
                             const std::array<uint32_t, 3> &values) {
  if (call.operands[0] >= values.size())
    call.fail("no such component");
  return values[call.operands[0]];
}

static void threadId(Call &call) {
  call.results[0] =
      getComponent(call, call.lane.group) *
          getComponent(call, call.lane.execution->shader.threads) +
      getComponent(call, call.lane.thread);
}

static void groupId(Call &call) {
  call.results[0] = getComponent(call, call.lane.group);
}

static void threadIdInGroup(Call &call) {
  call.results[0] = getComponent(call, call.lane.thread);
}

static void flattenedThreadIdInGroup(Call &call) {
  auto [x, y, z] = call.lane.thread;
  const auto &size = call.lane.execution->shader.threads;
  call.results[0] = x + size[0] * (y + size[1] * z);
}

std::pair<uint32_t, uint32_t>
Call::getRegister(ArrayRef<Element> signature) const {
  uint64_t id = operands[0], row = operands[1], column = operands[2];
  if (id >= signature.size() || row >= signature[id].rows ||
      column >= signature[id].columns)
    fail("the signature has no such element, row or column");
  return signature[id].getRegister(row, column);
}

double Shader::readRegister(const Registers &registers,
                            std::pair<uint32_t, uint32_t> place) const {
  auto found = registers.find(place);
  return found == registers.end() ? uint32_t(undefined) : found->second;
}

static void loadInput(Call &call) {
  const Lane &lane = call.lane;
  call.setReal(call.getShader().readRegister(
      lane.vertices.empty()
          ? lane.inputs
          : lane.vertices[call.getIndex(3, lane.vertices.size())],
      call.getRegister(call.getShader().inputs)));
}

static void storeOutput(Call &call) {
  call.lane.outputs[call.getRegister(call.getShader().outputs)] =
      call.getReal(3);
}

static void instanceId(Call &call) { call.results[0] = call.lane.instance; }

static void primitiveId(Call &call) { call.results[0] = call.lane.primitive; }

/// A draw has one view and one sample, and starts at vertex 0 of instance 0.
static void zero(Call &call) { call.results[0] = 0; }

static void coverage(Call &call) { call.results[0] = !call.lane.isHelper; }

static void discard(Call &call) { call.lane.isHelper |= call.operands[0]; }

static void isHelperLane(Call &call) { call.results[0] = call.lane.isHelper; }

/// Memory is always coherent, and the scheduler does the waiting.
static void barrier(Call &) {}

static void checkBounds(Call &call) {
  int64_t offset = call.operands[0] - call.operands[1];
  if (offset < 0 || offset + call.operands[3] > call.operands[2])
    call.fail("an access at byte " + Twine(offset) + " of a variable of " +
              Twine(call.operands[2]) + " bytes");
  call.results[0] = call.operands[0];
}

static void startRound(Call &) {}

ArrayRef<Operation> runner::getStageOperations() {
  static constexpr Operation operations[] = {
      {4, 4, loadInput},
      {5, 4, storeOutput},
      {80, 1, barrier, Scope::Group},
      {82, 1, discard},
      {90, 0, zero},
      {91, 0, coverage},
      {93, 1, threadId},
      {94, 1, groupId},
      {95, 1, threadIdInGroup},
      {96, 0, flattenedThreadIdInGroup},
      {100, 0, instanceId},
      {107, 0, instanceId},
      {108, 0, primitiveId},
      {138, 0, zero},
      {221, 0, isHelperLane},
      {244, 2, barrier, Scope::Group},
      {245, 2, barrier, Scope::Group},
      {256, 0, zero},
      {257, 0, zero},
      {BoundsCheck, 5, checkBounds, Scope::Memory},
      {LoopRound, 0, startRound},
  };
  return operations;
}
