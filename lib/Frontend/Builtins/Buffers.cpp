// The methods of typed, structured and raw buffers.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

Value loadFromBuffer(C c) {
  Place place = c.object->family == ObjectClass::RawBuffer
                    ? c.lowering.getBytes(c.handle, c.expr.type, c.x)
                    : c.lowering.getElement(c.handle, c.objectType, c.x);
  // For Direct3D, DXC loads a matrix by rows unless it is part of a struct. The
  // programs that fill such buffers rely on it.
  if (place.kind == Place::Bytes && place.type->is(SourceType::Matrix) &&
      !c.lowering.source.isForVulkan())
    place.flavor = Flavor::RowBuffer;
  c.setResult(c.lowering.preserve(place));
  c.giveStatus([&] { return BufferIsMappedOp::create(c.b, c.handle, c.x); });
  return {};
}

Value storeBytes(C c) {
  const Place &value = *c.find("value");
  c.lowering.copy(value,
                  c.lowering.getBytes(c.handle, c.expr.parameterTypes[1], c.x));
  return {};
}

Value measureBuffer(C c) {
  c.give("size", BufferSizeOp::create(c.b, c.handle));
  if (c.find("stride"))
    c.give("stride", BufferStrideOp::create(c.b, c.handle));
  return {};
}

template <CounterDirection Direction>
Value stepCounter(C c) {
  return BufferUpdateCounterOp::create(c.b, Direction, c.handle);
}

Value appendElement(C c) {
  Value index = stepCounter<CounterDirection::Increment>(c);
  c.lowering.copy(*c.find("value"),
                  c.lowering.getElement(c.handle, c.objectType, index));
  return {};
}

Value consumeElement(C c) {
  Value index = stepCounter<CounterDirection::Decrement>(c);
  return c.setResult(c.lowering.preserve(
      c.lowering.getElement(c.handle, c.objectType, index)));
}

using O = const ObjectClass &;
constexpr auto isRaw = [](O o) { return o.family == ObjectClass::RawBuffer; };
constexpr auto isStorable = [](O o) {
  return isRaw(o) && o.has(ResourceFlags::Writable);
};
constexpr auto isTyped = [](O o) {
  return o.family == ObjectClass::TypedBuffer;
};
constexpr auto isStructured = [](O o) {
  return o.family == ObjectClass::StructuredBuffer;
};
constexpr auto isCounted = [](O o) {
  return o.has(ResourceFlags::Counter) && !o.role;
};

constexpr Builtin ofBuffer(StringLiteral name, StringLiteral signature,
                           Value (*lower)(C), bool (*isMethodOf)(O),
                           Traits traits = Traits::None) {
  return {name, signature, Scalars::Any, lower, traits, 0, isMethodOf};
}

// clang-format off
constexpr Builtin bufferBuiltins[] = {
  ofBuffer("GetDimensions", "void (out uint size)", measureBuffer,
           [](O o) { return isRaw(o) || isTyped(o); }),
  ofBuffer("GetDimensions", "void (out uint size, out uint stride)", measureBuffer, isStructured),
  ofBuffer("Load", "E (int index[, out uint status])", loadFromBuffer,
           [](O o) { return isTyped(o) || (isStructured(o) && !o.role); }),
  ofBuffer("Load", "A (uint offset[, out uint status])", loadFromBuffer, isRaw),
  ofBuffer("Load2", "uint2 (uint offset[, out uint status])", loadFromBuffer, isRaw),
  ofBuffer("Load3", "uint3 (uint offset[, out uint status])", loadFromBuffer, isRaw),
  ofBuffer("Load4", "uint4 (uint offset[, out uint status])", loadFromBuffer, isRaw),
  ofBuffer("Store", "void (uint offset, A value)", storeBytes, isStorable, Traits::Effects),
  ofBuffer("Store2", "void (uint offset, uint2 value)", storeBytes, isStorable, Traits::Effects),
  ofBuffer("Store3", "void (uint offset, uint3 value)", storeBytes, isStorable, Traits::Effects),
  ofBuffer("Store4", "void (uint offset, uint4 value)", storeBytes, isStorable, Traits::Effects),
  ofBuffer("IncrementCounter", "uint ()", stepCounter<CounterDirection::Increment>, isCounted,
           Traits::Effects | Traits::StepsCounter),
  ofBuffer("DecrementCounter", "uint ()", stepCounter<CounterDirection::Decrement>, isCounted,
           Traits::Effects | Traits::StepsCounter),
  ofBuffer("Append", "void (E value)", appendElement,
           [](O o) { return o.role == ResourceRole::Append; }, Traits::Effects),
  ofBuffer("Consume", "E ()", consumeElement,
           [](O o) { return o.role == ResourceRole::Consume; }, Traits::Effects),
};
// clang-format on

} // namespace

BuiltinFamily getBufferBuiltins() {
  return {"Methods of buffers", bufferBuiltins};
}

} // namespace mlir::hlslres::frontend
