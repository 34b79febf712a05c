// Verifiers of the dxil operations.

#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::hlslres::dxil {

static LogicalResult verifyOverload(Operation *op, const IntrinsicInfo &info) {
  Type overload = getOverloadOf(op, info);
  if (overload && !info.hasOverload(overload))
    return op->emitOpError() << "has no overload for " << overload
                             << ", only for " << info.overloads;
  return success();
}

ResourceShape ResourceOp::getShape() {
  ResourceShape shape;
  shape.registerClass = getRegisterClass();
  shape.kind = getKind();
  shape.element = getElement().value_or(ComponentType::Invalid);
  shape.components = getComponents().value_or(0);
  shape.bytes = getBytes().value_or(0);
  shape.coherent = getCoherent();
  shape.counter = getCounter();
  shape.rasterizerOrdered = getRasterizerOrdered();
  shape.comparison = getComparison();
  return shape;
}

LogicalResult ResourceOp::verify() {
  ResourceShape shape = getShape();
  if ((shape.kind == ResourceKind::CBuffer) !=
          (shape.registerClass == RegisterClass::CBV) ||
      (shape.kind == ResourceKind::Sampler) !=
          (shape.registerClass == RegisterClass::Sampler))
    return emitOpError("has the kind '")
           << stringifyEnum(shape.kind) << "', which does not fit its class '"
           << stringifyEnum(shape.registerClass) << "'";
  if (shape.isTyped() && (shape.element == ComponentType::Invalid ||
                          shape.components < 1 || shape.components > 4))
    return emitOpError("needs an element of 1 to 4 components, not ")
           << unsigned(shape.components) << " of '"
           << stringifyEnum(shape.element) << "'";
  return success();
}

bool runsPerSample(SignatureElementAttr input) {
  return input.getKind() == SemanticKind::SampleIndex ||
         input.getInterpolation() == InterpolationMode::LinearSample ||
         input.getInterpolation() ==
             InterpolationMode::LinearNoperspectiveSample;
}

SmallVector<SignatureElementAttr>
EntryPointOp::getSignature(SignatureKind kind) {
  ArrayAttr elements = kind == SignatureKind::Input    ? getInputsAttr()
                       : kind == SignatureKind::Output ? getOutputsAttr()
                                                       : getPatchAttr();
  if (!elements)
    return {};
  return llvm::to_vector(elements.getAsRange<SignatureElementAttr>());
}

void EntryPointOp::setSignature(SignatureKind kind,
                                ArrayRef<Attribute> elements) {
  ArrayAttr list =
      elements.empty() ? ArrayAttr() : ArrayAttr::get(getContext(), elements);
  if (kind == SignatureKind::Input)
    setInputsAttr(list);
  else if (kind == SignatureKind::Output)
    setOutputsAttr(list);
  else
    setPatchAttr(list);
}

DenseMap<StringAttr, EntryPointOp> findEntryPoints(Operation *module) {
  DenseMap<StringAttr, EntryPointOp> entries;
  for (auto entry : module->getRegion(0).getOps<EntryPointOp>()) {
    entries[entry.getFunctionAttr().getAttr()] = entry;
    if (auto state = entry.getState(); state && state->getPatchFunction())
      entries[state->getPatchFunction().getAttr()] = entry;
  }
  return entries;
}

bool isLibrary(Operation *module) {
  return ProfileAttr::lookup(module).has(ProfileFlags::Library) ||
         llvm::none_of(module->getRegion(0).getOps(),
                       llvm::IsaPred<EntryPointOp, hlslres::EntryPointOp>);
}

bool needsThreadGroup(BarrierOp barrier) {
  APInt mode;
  return !matchPattern(barrier.getMode(), m_ConstantInt(&mode)) || mode != 2;
}

LogicalResult EntryPointOp::verify() {
  size_t numThreads = getThreads() ? getThreads()->size() : 0;
  if (numThreads != (hasThreadGroups(getStage()) ? 3 : 0))
    return emitOpError("has three thread counts exactly for a stage with "
                       "groups, but this ")
           << stringifyEnum(getStage()) << " stage has " << numThreads;
  if (getWaveSize() && getWaveSize()->size() != 1 && getWaveSize()->size() != 3)
    return emitOpError("needs one or three wave sizes, not ")
           << getWaveSize()->size();
  if (getDenorm() &&
      !llvm::is_contained({"any", "preserve", "ftz"}, *getDenorm()))
    return emitOpError(
               "'denorm' must be \"any\", \"preserve\" or \"ftz\", not ")
           << getDenormAttr();
  return success();
}

LogicalResult EntryPointOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto function = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      *this, getFunctionAttr());
  if (!function || function.isExternal())
    return emitOpError("must name a function with a body, but ")
           << getFunctionAttr() << (function ? " has none" : " is no function");
  return success();
}

} // namespace mlir::hlslres::dxil

#include "HLSLRes/Dialect/DXIL/Interfaces.cpp.inc"

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/DXIL/Ops.cpp.inc"
