// Thread ids, stage inputs and outputs, and barriers.

#include "Runtime.h"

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

static double &getRegister(const Call &call, ArrayRef<Element> signature,
                           Registers &registers) {
  uint64_t id = call.operands[0], row = call.operands[1],
           column = call.operands[2];
  if (id >= signature.size() || row >= signature[id].rows ||
      column >= signature[id].columns)
    call.fail("the signature has no such element, row or column");
  return registers[{signature[id].firstRow + row,
                    signature[id].firstColumn + column}];
}

static void loadInput(Call &call) {
  call.setReal(
      getRegister(call, call.lane.execution->shader.inputs, call.lane.inputs));
}

static void storeOutput(Call &call) {
  getRegister(call, call.lane.execution->shader.outputs, call.lane.outputs) =
      call.getReal(3);
}

static void discard(Call &call) { call.lane.isHelper |= call.operands[0]; }

static void isHelperLane(Call &call) { call.results[0] = call.lane.isHelper; }

/// Memory is always coherent, and the scheduler does the waiting.
static void barrier(Call &) {}

static void checkBounds(Call &call) {
  int64_t offset = call.operands[0] - call.operands[1];
  if (offset < 0 || offset + call.operands[3] > call.operands[2])
    call.lane.execution->shader.fail("an access at byte " + Twine(offset) +
                                     " of a variable of " +
                                     Twine(call.operands[2]) + " bytes");
}

const Operation &runner::getBoundsCheck() {
  static constexpr Operation operation{UINT32_MAX, 4, checkBounds};
  return operation;
}

ArrayRef<Operation> runner::getStageOperations() {
  static constexpr Operation operations[] = {
      {4, 4, loadInput},
      {5, 4, storeOutput},
      {80, 1, barrier, Scope::Group},
      {82, 1, discard},
      {93, 1, threadId},
      {94, 1, groupId},
      {95, 1, threadIdInGroup},
      {96, 0, flattenedThreadIdInGroup},
      {221, 0, isHelperLane},
      {244, 2, barrier, Scope::Group},
      {245, 2, barrier, Scope::Group},
  };
  return operations;
}
