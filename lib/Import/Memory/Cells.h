// Reads and writes memory by logical path.

#ifndef HLSLRES_LIB_IMPORT_MEMORY_CELLS_H
#define HLSLRES_LIB_IMPORT_MEMORY_CELLS_H

#include "Import/Translate/FunctionImporter.h"

namespace mlir::hlslres::importer {

/// A byte offset within a part of a root. It may reach into the next parts.
struct Place {
  Path path;
  const Shape *shape;
  int64_t offset;
  /// For an array or a vector: whole elements to add to the offset.
  Value index = {};
};

/// One access to a root, carried out on the scalars and vectors that it covers.
class CellAccess {
public:
  CellAccess(FunctionImporter &function, Root &root, bool isVolatile)
      : function(function), builder(function.builder), root(root),
        isVolatile(isVolatile) {}

  /// `bytes` is the size of the value in the input's memory.
  FailureOr<Value> load(const Place &place, Type type, int64_t bytes);
  LogicalResult store(const Place &place, Value value, int64_t bytes);
  FailureOr<Value> update(const Place &place, AtomicKind kind, Value value,
                          Value compare);

private:
  struct Cell {
    /// From the access's first byte.
    int64_t start;
    const Shape *shape;
    Path path;
  };

  SmallVector<Cell, 1> findCells(const Place &place, int64_t bytes);
  void collect(const Shape &shape, int64_t start, int64_t bytes, Value index,
               Path &path, SmallVectorImpl<Cell> &cells);
  /// The steps that the root's operations take; any further one picks a lane.
  size_t getDepth() const;
  Value read(ArrayRef<OpFoldResult> path, Type type);
  void write(ArrayRef<OpFoldResult> path, Value value);
  Value asValue(OpFoldResult step);
  OpFoldResult asLane(OpFoldResult step);

  FunctionImporter &function;
  ImplicitLocOpBuilder &builder;
  Root &root;
  bool isVolatile;
};

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_MEMORY_CELLS_H
