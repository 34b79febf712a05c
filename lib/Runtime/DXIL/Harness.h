// Lets a program take the place of a job and of the stages around a shader.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_HARNESS_H
#define HLSLRES_LIB_RUNTIME_DXIL_HARNESS_H

#include "Runtime.h"

namespace runner {

class Harness {
public:
  virtual ~Harness() = default;

  /// Runs the call's operation, or answers in its place.
  virtual void perform(Call &call) = 0;
  /// Whether the lane first waits for the others of its wave.
  virtual bool waits(const Call &call) const = 0;
  /// Hears that only some threads of a group have come to a barrier.
  virtual void notePartialBarrier() = 0;
  virtual Resource &getResource(const Handle &handle) = 0;
  /// What an operation gives, before rounding, where `exact` is right.
  virtual double approximate(const Call &call, double exact) = 0;
  /// Hears that the operation being performed has no defined result.
  [[noreturn]] virtual void abandon() = 0;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_HARNESS_H
