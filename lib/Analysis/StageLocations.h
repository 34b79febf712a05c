// The Vulkan locations of an entry point's inputs or outputs.

#ifndef HLSLRES_LIB_ANALYSIS_STAGELOCATIONS_H
#define HLSLRES_LIB_ANALYSIS_STAGELOCATIONS_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

struct LocationRange {
  uint64_t start, count;
};

/// One for each of a signature's variables. A built-in has none, and neither
/// has a semantic that the stage cannot take.
SmallVector<std::optional<LocationRange>>
assignLocations(Stage stage, bool isInput, ArrayRef<StageVariableOp> variables);

/// The inputs or the outputs, in order.
SmallVector<StageVariableOp> getSignature(EntryPointOp entry, bool isInput,
                                          const SymbolTable &symbols);

/// Such as "TEXCOORD1".
std::string spellSemantic(StageVariableOp variable);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_STAGELOCATIONS_H
