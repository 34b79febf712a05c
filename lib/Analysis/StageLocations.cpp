// The Vulkan locations of an entry point's inputs or outputs.

#include "StageLocations.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

bool StageLocations::takesLocation(Semantic semantic) const {
  SemanticRole role =
      point ? getSemanticInfo(semantic).getRole(*point) : SemanticRole::Refused;
  return role == SemanticRole::User || role == SemanticRole::Target;
}

std::optional<StageLocations::Range>
StageLocations::place(StageVariableOp variable) {
  if (!takesLocation(variable.getSemantic()))
    return std::nullopt;
  Type row = variable.getRowType();
  uint64_t bits = getElementTypeOrSelf(row).getIntOrFloatBitWidth() *
                  std::max(getNumParts(row), 1u);
  uint64_t count = variable.getNumRows() * llvm::divideCeil(bits, 128);
  if (std::optional<uint32_t> location = variable.getLocation())
    return Range{*location, count};
  if (variable.getSemantic() == Semantic::Target)
    return Range{variable.getSemanticIndex(), count};
  return Range{std::exchange(next, next + count), count};
}
