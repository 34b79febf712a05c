// One element of a structured buffer or of an array, wherever it is packed.

#ifndef HLSLRES_LIB_UTILS_CELL_H
#define HLSLRES_LIB_UTILS_CELL_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/IR/Builders.h"

namespace mlir::hlslres {

/// The type of a structured buffer's elements, or of a referenced array's.
Type getCellType(Value root);

/// The part of a root that holds an element. A variable gives each element its
/// own cell. A buffer is laid out by the host, so narrow ones share a word, and
/// scalars may be the lanes of a vector.
class Cell {
public:
  /// `position` counts such elements from the root's start.
  Cell(ImplicitLocOpBuilder &builder, Value root, Value position, Type element);

  Value load() { return decode(read()); }
  void store(Value value);

  // These take and give whole cells.
  Value read();
  Value atomic(AtomicKind kind, Value value, Value compare = {});
  Value encode(Value value);
  Value decode(Value bits);

  Value root;
  Type element, type;
  /// Set for a shared word: the element's first bit, and a mask of the rest.
  Value shift, others;

private:
  Type getBitsType() const;
  Value reinterpret(Value value, Type to);

  ImplicitLocOpBuilder &builder;
  SmallVector<OpFoldResult, 2> path;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_CELL_H
