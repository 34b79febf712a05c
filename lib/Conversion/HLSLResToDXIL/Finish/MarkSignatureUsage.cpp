// Records which columns of the signatures the final code touches.

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILMARKSIGNATUREUSAGEPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

using to_dxil::getConstant;

/// Returns `signature` with the masks that the accesses of kind `OpT` imply.
template <typename OpT>
static FailureOr<ArrayAttr> markUsage(ModuleOp module, ArrayAttr signature) {
  SmallVector<dxil::SignatureElementAttr> elements;
  if (signature)
    llvm::append_range(elements,
                       signature.getAsRange<dxil::SignatureElementAttr>());
  SmallVector<uint32_t> used(elements.size()), indexed(elements.size());
  WalkResult result = module.walk([&](OpT op) -> WalkResult {
    std::optional<uint64_t> id = getConstant(op.getId());
    std::optional<uint64_t> column = getConstant(op.getColumn());
    if (!id || *id >= elements.size() || !column ||
        *column >= elements[*id].getColumns())
      return op.emitOpError("names no column of the signature");
    used[*id] |= 1 << *column;
    if (!getConstant(op.getRow()))
      indexed[*id] |= 1 << *column;
    return WalkResult::advance();
  });
  if (result.wasInterrupted())
    return failure();
  if (!signature)
    return signature;

  SmallVector<Attribute> marked;
  for (auto [id, old] : llvm::enumerate(elements))
    marked.push_back(dxil::SignatureElementAttr::get(
        old.getContext(), old.getName(), old.getIndex(), old.getKind(),
        old.getComponentType(), old.getInterpolation(), old.getRows(),
        old.getColumns(), old.getStartRow(), old.getStartColumn(), used[id],
        indexed[id], old.getIndices()));
  return ArrayAttr::get(module.getContext(), marked);
}

static LogicalResult markUsage(ModuleOp module, dxil::EntryPointOp entry) {
  FailureOr<ArrayAttr> inputs =
      markUsage<dxil::LoadInputOp>(module, entry.getInputsAttr());
  FailureOr<ArrayAttr> outputs =
      markUsage<dxil::StoreOutputOp>(module, entry.getOutputsAttr());
  if (failed(inputs) || failed(outputs))
    return failure();
  entry.setInputsAttr(*inputs);
  entry.setOutputsAttr(*outputs);
  if (!*outputs)
    return success();
  for (auto element : outputs->getAsRange<dxil::SignatureElementAttr>())
    if (element.getKind() != dxil::SemanticKind::Arbitrary &&
        element.getKind() != dxil::SemanticKind::Target &&
        llvm::popcount(element.getUsed()) != int(element.getColumns()))
      return emitError(entry.getLoc())
             << "DXIL needs every component of " << element.getName().getValue()
             << " written";
  return success();
}

namespace {
struct MarkSignatureUsagePass
    : impl::DXILMarkSignatureUsagePassBase<MarkSignatureUsagePass> {
  void runOnOperation() override {
    for (auto entry : getOperation().getOps<dxil::EntryPointOp>())
      if (entry.getStage() != dxil::ShaderKind::Compute &&
          failed(markUsage(getOperation(), entry)))
        return signalPassFailure();
  }
};
} // namespace

} // namespace mlir::hlslres
