// A memref as a place within a buffer or variable.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_VIEW_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_VIEW_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Utils/Cell.h"
#include "Utils/Math/Integers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"

namespace mlir::hlslres::from_gpu {

/// Between patterns, a view travels as the operands of an
/// unrealized_conversion_cast to the memref, so that they share no state.
struct View {
  /// A structured buffer, a reference to an array, or a `RootChoice`.
  Value root;
  /// All are `index`, and count elements. `origin` and `offset` count from the
  /// root's start. `origin` is where the memref's base pointer would point,
  /// which only memref.view moves.
  Value origin, offset;
  SmallVector<Value> sizes, strides;

  /// A view whose rows lie end to end.
  static View packed(ImplicitLocOpBuilder &builder, Value root,
                     ValueRange sizes);
  static size_t countNumbers(MemRefType type) { return 2 + 2 * type.getRank(); }
  static View fromNumbers(Value root, ValueRange numbers);
  void appendNumbers(SmallVectorImpl<Value> &list) const;

  static std::optional<View> find(Value memref);
  Value toMemRef(ImplicitLocOpBuilder &builder, Type type) const;

  /// The element's place within the root, as an `index`.
  Value getPosition(ImplicitLocOpBuilder &builder, ValueRange indices) const;
};

/// One of several roots. It travels as a cast too.
struct RootChoice {
  /// An `index` into `roots`; null for a root that is no choice.
  Value number;
  SmallVector<Value, 2> roots;

  static RootChoice find(Value root);
  Value toRoot(ImplicitLocOpBuilder &builder) const;
};

/// What is done to a memref, through any view or choice of it.
struct MemRefUses {
  explicit MemRefUses(ValueRange memrefs);

  /// What a variable of `declared` elements holds: for bytes under memref.view,
  /// the type that is accessed. Null if the accesses differ in width.
  Type getElementType(Type declared) const;

  /// The type of the cells that hold `element`. Atomics take only integers.
  Type getCellType(Type element) const;

  bool isWritten = false;
  bool isAtomic = false;
  bool isViewed = false;
  bool isReinterpreted = false;
  bool holdsMatrices = false;
  SetVector<Type> accessedTypes;
};

Value createIndex(ImplicitLocOpBuilder &builder, int64_t value);

/// Whether the `index` is `number`.
Value isNumber(ImplicitLocOpBuilder &builder, Value index, size_t number);

/// The type in which memory holds `type`.
Type getStoredType(Type type);

/// The bytes that an element of a memref.view takes; 0 if it cannot be one.
unsigned getViewedSize(Type element);

/// Declares a private global before the function around the builder's position,
/// and returns a reference to it.
Value declareGlobal(ImplicitLocOpBuilder &builder, StringRef name,
                    MemorySpace space, Type type, Attribute initialValue = {});

/// `name`, with a number added if the symbol table around `op` has it already.
std::string getFreeName(Operation *op, const Twine &name);

/// Where a variable for a memref of `type` lives, if it may have one.
std::optional<MemorySpace> getSpace(MemRefType type);

/// Returns a memref over a new variable to replace `memref`, or null if its
/// type cannot have one.
Value allocate(ImplicitLocOpBuilder &builder, Value memref, MemorySpace space);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_VIEW_H
