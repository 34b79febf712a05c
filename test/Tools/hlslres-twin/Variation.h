// The ways in which two right runs of one shader may differ.

#ifndef HLSLRES_TWIN_VARIATION_H
#define HLSLRES_TWIN_VARIATION_H

#include "Seed.h"

#include "Runtime/DXIL/Runtime.h"

namespace twin {

struct Variation {
  /// What an operation gives where `exact` is right. Each call differs.
  double approximate(const runner::Call &call, double exact);

  /// Runs an operation in which Vulkan leaves a driver a choice, as lavapipe
  /// does: it mostly rounds halves to the nearest, takes fine derivatives, and
  /// only estimates a level of detail. Returns false for any other.
  bool answerAsVulkan(runner::Call &call);

  /// How far an inexact result may be off, in units of its last place.
  double error = 0;
  /// Fast math lets an infinity or a NaN be any number.
  bool replacesNonFinite = false;
  /// Each byte of an undefined value.
  uint8_t undefined = 0;
  /// Whether the lanes of a wave access memory in step, not one by one.
  bool isLockstep = false;
  bool isBackwards = false;
  uint32_t waveSize = 32;
  /// Keeps to the inputs that a Vulkan pipeline can give.
  bool isLikeVulkan = false;
  /// The run is given up after so many operations.
  uint64_t mostCalls = 0;
  Key random = Key(0);
};

} // namespace twin

#endif // HLSLRES_TWIN_VARIATION_H
