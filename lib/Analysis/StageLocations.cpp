// The Vulkan locations of an entry point's inputs or outputs.

#include "StageLocations.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool takesLocation(Stage stage, bool isInput, StageVariableOp variable) {
  std::optional<SignaturePoint> point =
      getSignaturePoint(stage, isInput, variable.getRate());
  const SemanticInfo &info = getSemanticInfo(variable.getSemantic());
  return point && info.getRole(*point) != SemanticRole::Refused &&
         !info.getBuiltIn(*point);
}

static uint64_t countLocations(StageVariableOp variable) {
  Type row = variable.getRowType();
  uint64_t bits = getElementTypeOrSelf(row).getIntOrFloatBitWidth() *
                  std::max(getNumParts(row), 1u);
  return variable.getNumRows() * llvm::divideCeil(bits, 128);
}

std::string hlslres::spellSemantic(StageVariableOp variable) {
  return (variable.getSemanticName() + Twine(variable.getSemanticIndex()))
      .str();
}

SmallVector<std::optional<LocationRange>>
hlslres::assignLocations(Stage stage, bool isInput,
                         ArrayRef<StageVariableOp> variables) {
  auto order = llvm::to_vector(llvm::seq(variables.size()));
  // A domain shader may name the control points and the patch's constants in
  // either order, so both sides go by the semantic, as they do in DXC.
  if (stage == (isInput ? Stage::Domain : Stage::Hull))
    llvm::stable_sort(order, [&](size_t a, size_t b) {
      return spellSemantic(variables[a]) < spellSemantic(variables[b]);
    });
  SmallVector<std::optional<LocationRange>> ranges(variables.size());
  uint64_t next = 0;
  for (size_t index : order) {
    StageVariableOp variable = variables[index];
    if (!takesLocation(stage, isInput, variable))
      continue;
    uint64_t count = countLocations(variable);
    if (std::optional<uint32_t> location = variable.getLocation())
      ranges[index] = {*location, count};
    else if (variable.getSemantic() == Semantic::Target)
      ranges[index] = {variable.getSemanticIndex(), count};
    else
      ranges[index] = {std::exchange(next, next + count), count};
  }
  return ranges;
}

SmallVector<StageVariableOp> hlslres::getSignature(EntryPointOp entry,
                                                   bool isInput,
                                                   const SymbolTable &symbols) {
  SmallVector<StageVariableOp> variables;
  if (ArrayAttr names =
          isInput ? entry.getInputsAttr() : entry.getOutputsAttr())
    for (auto name : names.getAsRange<FlatSymbolRefAttr>())
      variables.push_back(symbols.lookup<StageVariableOp>(name.getAttr()));
  return variables;
}
