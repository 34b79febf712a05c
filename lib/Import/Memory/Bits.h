// Reassembles scalars and vectors from the bits of others.

#ifndef HLSLRES_LIB_IMPORT_MEMORY_BITS_H
#define HLSLRES_LIB_IMPORT_MEMORY_BITS_H

#include "mlir/IR/Builders.h"

namespace mlir::hlslres::importer {

/// Values that lie side by side, in little-endian order.
class Bits {
public:
  explicit Bits(ImplicitLocOpBuilder &builder) : builder(builder) {}

  /// Places a value at a bit, behind all others. Each lane takes `laneBits`,
  /// which may be fewer than its type has.
  void add(int64_t start, int64_t laneBits, Value value);

  /// The inverse of `add`. Bits that nothing covers are zero.
  Value read(int64_t start, int64_t laneBits, Type type);

private:
  struct Piece {
    int64_t start;
    int64_t laneBits;
    int64_t lanes;
    Value value;

    int64_t getEnd() const { return start + laneBits * lanes; }
  };

  Value getLane(const Piece &piece, int64_t lane);
  Value readScalar(int64_t start, int64_t bits, Type type);
  Value resize(Value scalar, Type type);

  ImplicitLocOpBuilder &builder;
  SmallVector<Piece, 4> pieces;
};

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_MEMORY_BITS_H
