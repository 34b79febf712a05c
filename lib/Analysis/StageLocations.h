// The Vulkan locations of an entry point's inputs or outputs.

#ifndef HLSLRES_LIB_ANALYSIS_STAGELOCATIONS_H
#define HLSLRES_LIB_ANALYSIS_STAGELOCATIONS_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

/// Numbers one signature's variables, which it must be given in order.
class StageLocations {
public:
  struct Range {
    uint64_t start, count;
  };

  StageLocations(Stage stage, bool isInput)
      : point(getSignaturePoint(stage, isInput)) {}

  /// Nothing for a built-in, or for a semantic that the stage cannot take.
  std::optional<Range> place(StageVariableOp variable);

private:
  bool takesLocation(Semantic semantic) const;

  std::optional<SignaturePoint> point;
  uint64_t next = 0;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_STAGELOCATIONS_H
