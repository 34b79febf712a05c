// The `Interlocked` intrinsics, and their twins on a raw buffer.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

Value updateDestination(C c, AtomicKind kind, Value value, Value compare) {
  ValueBuilder &b = c.b;
  if (c.object)
    return BufferAtomicOp::create(b, kind, c.handle, OpFoldResult(c["offset"]),
                                  value, compare);
  const Place &place = *c.find("destination");
  if (place.bitField || (place.kind == Place::Texel && !place.cells.empty() &&
                         place.whole->numLeaves != 1))
    return c.refuse("an atomic operation needs a whole scalar or texel");
  if (isa<TextureType>(place.root.getType()))
    return TextureAtomicOp::create(b, kind, place.root,
                                   cast<Value>(place.path[0]), value, compare);
  Place scalar = c.lowering.selectCells(place, place.type, Lane{0, 0});
  auto path = c.lowering.getCellPath(scalar, scalar.cells[0]);
  if (!place.isInVariable())
    return BufferAtomicOp::create(b, kind, place.root, path, value, compare);
  if (cast<RefType>(place.root.getType()).getSpace() !=
      MemorySpace::Groupshared)
    return c.refuse("an atomic operation needs a 'groupshared' variable or a "
                    "writable resource");
  return AtomicOp::create(b, kind, place.root, path, value, compare);
}

template <AtomicKind Signed, AtomicKind Unsigned = Signed>
Value updateAtomically(C c) {
  Value value = c["value"], compare = c["compare"];
  Type type = value.getType();
  // A raw buffer holds words.
  bool isReal = c.object && isa<FloatType>(type);
  for (Value *operand : {&value, &compare})
    if (isReal && *operand)
      *operand = c.b.convert<arith::BitcastOp>(c.b.getI32Type(), *operand);
  if (Value old = updateDestination(c, isSigned(c.scalar) ? Signed : Unsigned,
                                    value, compare))
    c.give("original", isReal ? c.b.convert<arith::BitcastOp>(type, old) : old);
  return {};
}

constexpr bool isWritableRawBuffer(const ObjectClass &object) {
  return object.family == ObjectClass::RawBuffer &&
         object.flags != ResourceFlags::None;
}

using Lower = Value (*)(Invocation &);
constexpr Lower add = updateAtomically<AtomicKind::Add>,
                bitAnd = updateAtomically<AtomicKind::And>,
                bitOr = updateAtomically<AtomicKind::Or>,
                bitXor = updateAtomically<AtomicKind::Xor>,
                least = updateAtomically<AtomicKind::SMin, AtomicKind::UMin>,
                most = updateAtomically<AtomicKind::SMax, AtomicKind::UMax>,
                exchange = updateAtomically<AtomicKind::Exchange>,
                compareExchange = updateAtomically<AtomicKind::CompareExchange>;

constexpr Builtin
onPlace(StringLiteral name, Lower lower,
        StringLiteral signature =
            "void (ref T destination, T value[, out T original])") {
  return {name, signature, Scalars::Integers, lower, Traits::Effects};
}

constexpr StringLiteral
    rawUpdate = "void (uint offset, T value[, out T original])",
    rawStore = "void (uint offset, T compare, T value)",
    rawSwap = "void (uint offset, T compare, T value, out T original)";

constexpr Builtin onWord(StringLiteral name, Lower lower,
                         StringLiteral signature = rawUpdate) {
  return {name, signature,          Scalars::Words, lower, Traits::Effects,
          0,    isWritableRawBuffer};
}

constexpr Builtin onLong(StringLiteral name, Lower lower,
                         StringLiteral signature = rawUpdate) {
  return {name, signature,          Scalars::Longs, lower, Traits::Effects,
          6,    isWritableRawBuffer};
}

// clang-format off
constexpr Builtin atomicBuiltins[] = {
  onPlace("InterlockedAdd", add), onPlace("InterlockedAnd", bitAnd),
  onPlace("InterlockedOr", bitOr), onPlace("InterlockedXor", bitXor),
  onPlace("InterlockedMin", least), onPlace("InterlockedMax", most),
  onPlace("InterlockedExchange", exchange),
  onPlace("InterlockedCompareStore", compareExchange, "void (ref T destination, T compare, T value)"),
  onPlace("InterlockedCompareExchange", compareExchange,
          "void (ref T destination, T compare, T value, out T original)"),

  onPlace("InterlockedExchange", exchange, "void (ref float destination, float value[, out float original])"),
  onPlace("InterlockedCompareStoreFloatBitwise", compareExchange,
          "void (ref float destination, float compare, float value)"),
  onPlace("InterlockedCompareExchangeFloatBitwise", compareExchange,
          "void (ref float destination, float compare, float value, out float original)"),
  onWord("InterlockedAdd", add), onWord("InterlockedAnd", bitAnd),
  onWord("InterlockedOr", bitOr), onWord("InterlockedXor", bitXor),
  onWord("InterlockedMin", least), onWord("InterlockedMax", most),
  onWord("InterlockedExchange", exchange),
  onWord("InterlockedCompareStore", compareExchange, rawStore),
  onWord("InterlockedCompareExchange", compareExchange, rawSwap),
  onWord("InterlockedExchangeFloat", exchange, "void (uint offset, float value, out float original)"),
  onWord("InterlockedCompareStoreFloatBitwise", compareExchange,
         "void (uint offset, float compare, float value)"),
  onWord("InterlockedCompareExchangeFloatBitwise", compareExchange,
         "void (uint offset, float compare, float value, out float original)"),

  onLong("InterlockedAdd64", add), onLong("InterlockedAnd64", bitAnd),
  onLong("InterlockedOr64", bitOr), onLong("InterlockedXor64", bitXor),
  onLong("InterlockedMin64", least), onLong("InterlockedMax64", most),
  onLong("InterlockedExchange64", exchange),
  onLong("InterlockedCompareStore64", compareExchange, rawStore),
  onLong("InterlockedCompareExchange64", compareExchange, rawSwap),
};
// clang-format on

} // namespace

BuiltinFamily getAtomicBuiltins() { return {"Atomics", atomicBuiltins}; }

} // namespace mlir::hlslres::frontend
