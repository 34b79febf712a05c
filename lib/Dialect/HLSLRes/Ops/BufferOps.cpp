// Verifiers and folders of buffer accesses.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult hlslres::verifyWritable(Operation *op, Value handle) {
  if (cast<ResourceType>(handle.getType()).has(ResourceFlags::Writable))
    return success();
  InFlightDiagnostic error =
      op->emitOpError("needs a 'writable' resource, not ") << handle.getType();
  error.attachNote(handle.getLoc()) << "the handle is made here";
  return error;
}

LogicalResult hlslres::verifyAtomicOperands(Operation *op, AtomicKind kind,
                                            Value compare) {
  if ((kind == AtomicKind::CompareExchange) != bool(compare))
    return op->emitOpError(
               "takes 'compare' exactly for 'compare_exchange', but this '")
           << stringifyEnum(kind) << (compare ? "' has one" : "' has none");
  if (op->getResult(0).getType().isF32()) {
    if (kind == AtomicKind::Exchange || kind == AtomicKind::CompareExchange)
      return success();
    return op->emitOpError("can only exchange a float, not take its '")
           << stringifyEnum(kind) << "'";
  }
  auto handle = dyn_cast<ResourceType>(op->getOperand(0).getType());
  ImageFormat format = handle ? getImageFormat(handle) : ImageFormat::Inferred;
  if (!llvm::is_contained({ImageFormat::Inferred, ImageFormat::R32i,
                           ImageFormat::R32ui, ImageFormat::R64i,
                           ImageFormat::R64ui},
                          format))
    return op->emitOpError("needs a format of one 32- or 64-bit integer, not '")
           << stringifyEnum(format) << "'";
  return success();
}

static LogicalResult verifyView(Operation *op, Value buffer) {
  if (isa<ConstantBufferType>(buffer.getType()))
    return op->emitOpError("needs a typed, structured or raw buffer, not ")
           << buffer.getType();
  return success();
}

LogicalResult BufferLoadOp::verify() { return verifyPath(*this, getType()); }

OpFoldResult BufferLoadOp::fold(FoldAdaptor) {
  return succeeded(foldPath(*this)) ? getResult() : OpFoldResult();
}

LogicalResult BufferStoreOp::verify() {
  if (failed(verifyWritable(*this, getRoot())))
    return failure();
  return verifyPath(*this, getValue().getType());
}

LogicalResult BufferStoreOp::fold(FoldAdaptor,
                                  SmallVectorImpl<OpFoldResult> &) {
  return foldPath(*this);
}

LogicalResult BufferAtomicOp::verify() {
  if (failed(verifyWritable(*this, getRoot())) ||
      failed(verifyAtomicOperands(*this, getKind(), getCompare())))
    return failure();
  return verifyPath(*this, getType());
}

OpFoldResult BufferAtomicOp::fold(FoldAdaptor) {
  return succeeded(foldPath(*this)) ? getResult() : OpFoldResult();
}

LogicalResult BufferUpdateCounterOp::verify() {
  if (!getBuffer().getType().has(ResourceFlags::Counter))
    return emitOpError("needs a buffer with 'counter', not ")
           << getBuffer().getType();
  return success();
}

LogicalResult BufferSizeOp::verify() { return verifyView(*this, getBuffer()); }

LogicalResult BufferIsMappedOp::verify() {
  return verifyView(*this, getBuffer());
}
