// What stands for inputs or outputs that are exchanged at each access.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_STAGES_STAGEVIEW_H
#define HLSLRES_LIB_FRONTEND_LOWER_STAGES_STAGEVIEW_H

#include "Frontend/Lower/Code/Values.h"

#include <map>

namespace mlir::hlslres::frontend {

/// A variable that no operation touches: a load or store through its place
/// becomes one of a stage variable.
struct StageView {
  enum Kind {
    Input,
    /// What the hull shader has given, as its patch function reads it.
    ControlPoints,
    Output,
    Indices,
  } kind;
  /// Whether the first step of a path is the vertex or the primitive.
  bool isArrayed;
  Place place;
  uint32_t stream = 0;

  /// Where a scalar, a vector or a matrix lies in the signature.
  struct Rows {
    StageVariableOp element;
    uint32_t first;
    /// Whether the matrix is stored the other way round.
    bool isTransposed;
  };
  /// By the path to each, without the vertex.
  std::map<SmallVector<int64_t, 4>, Rows> leaves = {};
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_STAGES_STAGEVIEW_H
