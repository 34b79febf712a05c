// The Vulkan locations of an entry point's inputs or outputs.

#include "StageLocations.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

bool StageLocations::takesLocation(Semantic semantic) const {
  bool isVertexInput = stage == Stage::Vertex && isInput;
  bool isPixelOutput = stage == Stage::Pixel && !isInput;
  switch (semantic) {
  case Semantic::User:
    return !isPixelOutput;
  case Semantic::Target:
    return isPixelOutput;
  case Semantic::InstanceId:
    return !isVertexInput && !isPixelOutput;
  case Semantic::Position:
  case Semantic::ClipDistance:
  case Semantic::CullDistance:
  case Semantic::RenderTargetArrayIndex:
  case Semantic::ViewportArrayIndex:
    return isVertexInput;
  default:
    return false;
  }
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
