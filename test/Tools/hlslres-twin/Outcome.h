// All that one run of a shader has written.

#ifndef HLSLRES_TWIN_OUTCOME_H
#define HLSLRES_TWIN_OUTCOME_H

#include "Runtime/Job/Values.h"

#include <map>

namespace twin {

/// What an output holds until it is written, as after `discard`.
constexpr uint32_t unwritten = 0x7E57AB1E;

struct Cell {
  runner::Scalar type;
  uint64_t bits;
  /// What it holds in a run that leaves it alone.
  uint64_t before = unwritten;
  bool isStageOutput = true;
};

struct Outcome {
  uint64_t get(const std::string &place, const Cell &like) const {
    auto found = cells.find(place);
    return found == cells.end() ? like.before : found->second.bits;
  }

  /// By a name that says where each is.
  std::map<std::string, Cell> cells;
  /// Vulkan shows only some of the stage's outputs.
  bool hasAllOutputs = true;
  bool isFinished = true;
  uint64_t calls = 0;
  /// Whether it has done something whose result is not defined.
  bool hasInvalidOperation = false;
  /// Whether it has indexed outside a variable or an array of inputs.
  bool leavesBounds = false;
  /// Direct3D lets threads end while others wait for them; Vulkan does not.
  bool hasPartialBarrier = false;
  /// The greatest element that it used of each declaration.
  std::map<std::string, uint32_t> lastElements;
};

} // namespace twin

#endif // HLSLRES_TWIN_OUTCOME_H
