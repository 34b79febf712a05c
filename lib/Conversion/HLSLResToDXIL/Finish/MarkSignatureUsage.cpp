// Records which columns of the signatures the final code touches.

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILMARKSIGNATUREUSAGEPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

using to_dxil::getConstant;

namespace {

struct Usage {
  explicit Usage(SmallVector<dxil::SignatureElementAttr> elements)
      : elements(std::move(elements)), used(this->elements.size()),
        indexed(used) {}

  LogicalResult add(Operation *access) {
    std::optional<uint64_t> id = getConstant(access->getOperand(0));
    std::optional<uint64_t> column = getConstant(access->getOperand(2));
    if (!id || *id >= elements.size() || !column ||
        *column >= elements[*id].getColumns())
      return access->emitOpError("names no column of the signature");
    if (!isa<dxil::LoadControlPointOp>(access))
      used[*id] |= 1 << *column;
    if (!getConstant(access->getOperand(1)))
      indexed[*id] |= 1 << *column;
    return success();
  }

  SmallVector<Attribute> getMarked() const {
    SmallVector<Attribute> marked;
    for (auto [id, old] : llvm::enumerate(elements))
      marked.push_back(dxil::SignatureElementAttr::get(
          old.getContext(), old.getName(), old.getIndex(), old.getKind(),
          old.getComponentType(), old.getInterpolation(), old.getRows(),
          old.getColumns(), old.getStartRow(), old.getStartColumn(), used[id],
          indexed[id], old.getIndices(), old.getStream()));
    return marked;
  }

  SmallVector<dxil::SignatureElementAttr> elements;
  SmallVector<uint32_t> used, indexed;
};

} // namespace

static LogicalResult verifyWritten(dxil::EntryPointOp entry,
                                   dxil::SignatureKind kind) {
  for (auto element : entry.getSignature(kind))
    if (element.getKind() != dxil::SemanticKind::Arbitrary &&
        element.getKind() != dxil::SemanticKind::Target &&
        llvm::popcount(element.getUsed()) != int(element.getColumns()))
      return emitError(entry.getLoc())
             << "DXIL needs every component of " << element.getName().getValue()
             << " written";
  return success();
}

static LogicalResult markUsage(dxil::EntryPointOp entry,
                               ArrayRef<Operation *> functions) {
  using Kind = dxil::SignatureKind;
  Usage usages[] = {Usage(entry.getSignature(Kind::Input)),
                    Usage(entry.getSignature(Kind::Output)),
                    Usage(entry.getSignature(Kind::Patch))};
  auto visit = [&](dxil::IntrinsicOpInterface op) -> WalkResult {
    Kind kind = op.getInfo().signature;
    return kind == Kind::None ? success() : usages[unsigned(kind)].add(op);
  };
  for (Operation *function : functions)
    if (function->walk(visit).wasInterrupted())
      return failure();
  for (auto [kind, usage] : llvm::enumerate(usages))
    entry.setSignature(Kind(kind), usage.getMarked());
  return success(succeeded(verifyWritten(entry, Kind::Output)) &&
                 (entry.getStage() != dxil::ShaderKind::Hull ||
                  succeeded(verifyWritten(entry, Kind::Patch))));
}

namespace {
struct MarkSignatureUsagePass
    : impl::DXILMarkSignatureUsagePassBase<MarkSignatureUsagePass> {
  void runOnOperation() override {
    auto entries = dxil::findEntryPoints(getOperation());
    llvm::MapVector<Operation *, SmallVector<Operation *, 2>> functions;
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (dxil::EntryPointOp entry = entries.lookup(function.getNameAttr());
          entry && entry.getStage() != dxil::ShaderKind::Compute)
        functions[entry].push_back(function);
    for (auto &[entry, own] : functions)
      if (failed(markUsage(cast<dxil::EntryPointOp>(entry), own)))
        return signalPassFailure();
  }
};
} // namespace

} // namespace mlir::hlslres
