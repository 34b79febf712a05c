// The flags that change an entry point, whatever language it came from.

#include "EntryPointFlags.h"

#include "Analysis/StageLocations.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::addModes(EntryPointOp entry, const Options &options) {
  constexpr StageModes denorms = StageModes::DenormAny |
                                 StageModes::DenormPreserve |
                                 StageModes::DenormFlush;
  if (options.maximalReconvergence)
    entry.setMaximalReconvergence(true);
  if (options.denorm != StageModes::None)
    entry.setModes(
        bitEnumClear(entry.getModes().value_or(StageModes::None), denorms) |
        options.denorm);
  if (options.packsOptimized)
    entry.addModes(StageModes::PackOptimized);
}

/// As text, so that TEXCOORD10 comes before TEXCOORD2, as with DXC.
static ArrayAttr sortBySemantic(ArrayAttr signature, SymbolTable &symbols) {
  auto spell = [&](Attribute name) {
    return spellSemantic(symbols.lookup<StageVariableOp>(
        cast<FlatSymbolRefAttr>(name).getAttr()));
  };
  SmallVector<Attribute> names(signature.getValue());
  llvm::stable_sort(
      names, [&](Attribute a, Attribute b) { return spell(a) < spell(b); });
  return ArrayAttr::get(signature.getContext(), names);
}

LogicalResult hlslres::applyVulkanFlags(EntryPointOp entry,
                                        const Options &options) {
  StringRef name = options.vulkanEntryPoint;
  bool renames =
      !name.empty() && !options.isLibrary && name != entry.getFunction();
  if (!options.sortsSemantics && !renames)
    return success();
  SymbolTable symbols(entry->getParentOp());
  if (options.sortsSemantics && entry.getInputs())
    entry.setInputsAttr(sortBySemantic(entry.getInputsAttr(), symbols));
  if (options.sortsSemantics && entry.getOutputs())
    entry.setOutputsAttr(sortBySemantic(entry.getOutputsAttr(), symbols));
  if (!renames)
    return success();
  if (Operation *other = symbols.lookup(name))
    return emitError(other->getLoc())
           << "this has the name '" << name
           << "', which -fspv-entrypoint-name asks for";
  return symbols.rename(entry.getFunctionAttr().getAttr(), name);
}
