// What a ray query and a ray shader can both ask. `Source` finds the ray or the
// hit, and a component's indices are the last operands.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_RAYS_VALUES_H
#define HLSLRES_LIB_RUNTIME_DXIL_RAYS_VALUES_H

#include "Traversal.h"

namespace runner {

inline uint32_t getLastIndex(const Call &call, size_t count,
                             unsigned before = 0) {
  return call.getIndex(call.site.operandTypes.size() - 1 - before, count);
}

template <auto Source, auto Member>
void readInteger(Call &call) {
  call.results[0] = Source(call).*Member;
}

template <auto Source, auto Member>
void readReal(Call &call) {
  call.setReal(Source(call).*Member);
}

template <auto Source, auto Member>
void readComponent(Call &call) {
  const auto &vector = Source(call).*Member;
  call.setReal(vector[getLastIndex(call, vector.size())]);
}

template <auto Source, Transform Hit::*Member>
void readTransform(Call &call) {
  call.setReal(
      (Source(call).*Member)[getLastIndex(call, 3, 1)][getLastIndex(call, 4)]);
}

template <auto Source, uint32_t Instance::*Member>
void readInstance(Call &call) {
  call.results[0] = Source(call).instance->*Member;
}

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_RAYS_VALUES_H
