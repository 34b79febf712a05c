#include "OperandRules.h"

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::to_dxil {

static std::optional<APFloat> getConstantFloat(Value value) {
  APFloat number(0.0);
  if (!matchPattern(value, m_ConstantFloat(&number)))
    return std::nullopt;
  return number;
}

static LogicalResult verifyFinite(Operation *op, StringRef function) {
  std::optional<APFloat> number = getConstantFloat(op->getOperand(0));
  if (!number || !number->isInfinity())
    return success();
  return emitError(op->getLoc())
         << "DXIL does not allow the " << function << " of a constant infinity";
}

static LogicalResult verifyBias(Operation *op, Value bias) {
  std::optional<APFloat> number = getConstantFloat(bias);
  if (number && (number->convertToFloat() < minBias ||
                 number->convertToFloat() > maxBias))
    return emitError(op->getLoc(),
                     "the constant bias of a sample must lie between -16 and "
                     "15.99");
  return success();
}

static LogicalResult verifyOffsets(dxil::IntrinsicOpInterface op) {
  const dxil::IntrinsicInfo &info = op.getInfo();
  for (Value offset :
       op->getOperands().slice(info.firstOffset, info.numOffsets))
    if (std::optional<uint64_t> known = getConstant(offset);
        known && !llvm::isInt<4>(int32_t(*known)) &&
        ProfileAttr::lookup(op).getShaderModel() < llvm::VersionTuple(6, 7))
      return emitError(op.getLoc(), "a texel offset must lie between -8 and 7");
  return success();
}

static LogicalResult verifyIndex(Operation *op, Value index, uint64_t first,
                                 uint64_t end, StringRef what) {
  std::optional<uint64_t> known = getConstant(index);
  if (!known || (first <= *known && *known < end))
    return success();
  return emitError(op->getLoc()) << "index " << int32_t(*known - first)
                                 << " is out of range for " << what;
}

static LogicalResult verifyRow(dxil::IntrinsicOpInterface op,
                               dxil::EntryPointOp entry) {
  dxil::SignatureKind kind = op.getInfo().signature;
  if (kind == dxil::SignatureKind::None)
    return success();
  std::optional<uint64_t> id = getConstant(op->getOperand(0));
  SmallVector<dxil::SignatureElementAttr> signature;
  if (entry)
    signature = entry.getSignature(kind);
  if (!id || *id >= signature.size())
    return emitError(op->getLoc(), "the signature has no such element");
  if (signature[*id].getKind() == dxil::SemanticKind::Position &&
      isa<dxil::EvalCentroidOp, dxil::EvalSampleOp, dxil::EvalSnappedOp>(*op))
    return emitError(op->getLoc(),
                     "Direct3D cannot evaluate SV_Position at another point");
  return verifyIndex(op, op->getOperand(1), 0, signature[*id].getRows(),
                     signature[*id].getName().getValue());
}

static LogicalResult verifyHandle(dxil::CreateHandleOp op,
                                  const HandleShapes &shapes) {
  dxil::ResourceOp resource = shapes.findDeclaration(op);
  if (!resource)
    return emitError(op.getLoc(), "the handle names no declared resource");
  return verifyIndex(op, op.getIndex(), resource.getLowerBound(),
                     uint64_t(resource.getLowerBound()) + resource.getRange(),
                     "its resource");
}

static LogicalResult verifyHandle(dxil::CreateHandleFromBindingOp op) {
  ArrayAttr binding;
  if (!matchPattern(op.getBinding(), m_Constant(&binding)) ||
      binding.size() != 4)
    return emitError(op.getLoc(), "the binding of a handle must be a constant");
  auto getBound = [&](unsigned index) {
    return cast<IntegerAttr>(binding[index]).getValue().getZExtValue();
  };
  return verifyIndex(op, op.getIndex(), getBound(0), getBound(1) + 1,
                     "its resource");
}

static LogicalResult verifyConstantRow(dxil::CBufferLoadOp op,
                                       const HandleShapes &shapes) {
  std::optional<dxil::ResourceShape> shape = shapes.lookup(op.getHandle());
  if (!shape || shape->bytes == 0)
    return success();
  return verifyIndex(op, op.getRow(), 0, llvm::divideCeil(shape->bytes, 16),
                     "the rows of its constant buffer");
}

static LogicalResult verifyDefined(Operation *op) {
  // What is only stored or passed on may be undefined.
  ValueRange operands = op->getOperands();
  if (isa<LLVM::StoreOp, LLVM::BrOp, LLVM::InsertElementOp, LLVM::InsertValueOp,
          LLVM::CallOp, LLVM::ReturnOp>(op))
    return success();
  if (isa<LLVM::CondBrOp, LLVM::SwitchOp>(op))
    operands = operands.take_front();
  for (Value operand : operands)
    if (isa_and_present<LLVM::UndefOp, LLVM::PoisonOp>(operand.getDefiningOp()))
      return emitError(op->getLoc(),
                       "DXIL cannot compute with an undefined value");
  return success();
}

LogicalResult verifyOperands(Operation *op, dxil::EntryPointOp entry,
                             const HandleShapes &shapes) {
  auto intrinsic = dyn_cast<dxil::IntrinsicOpInterface>(op);
  if (failed(intrinsic ? verifyOffsets(intrinsic) : verifyDefined(op)) ||
      (intrinsic && failed(verifyRow(intrinsic, entry))))
    return failure();
  using namespace dxil;
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case<LLVM::UDivOp, LLVM::SDivOp>([&](Operation *) -> LogicalResult {
        if (getConstant(op->getOperand(1)) == 0)
          return emitError(op->getLoc(), "DXIL does not allow a division by "
                                         "the constant 0");
        return success();
      })
      .Case([&](Log2Op) { return verifyFinite(op, "logarithm"); })
      .Case([&](AsinOp) { return verifyFinite(op, "arcsine"); })
      .Case([&](AcosOp) { return verifyFinite(op, "arccosine"); })
      .Case<DdxCoarseOp, DdyCoarseOp, DdxFineOp, DdyFineOp>(
          [&](Operation *) { return verifyFinite(op, "derivative"); })
      .Case<SampleBiasOp, SampleCmpBiasOp>(
          [&](auto sample) { return verifyBias(op, sample.getBias()); })
      .Case([&](CreateHandleOp handle) { return verifyHandle(handle, shapes); })
      .Case([&](CreateHandleFromBindingOp handle) {
        return verifyHandle(handle);
      })
      .Case([&](CBufferLoadOp load) { return verifyConstantRow(load, shapes); })
      .Default(success());
}

} // namespace mlir::hlslres::to_dxil
