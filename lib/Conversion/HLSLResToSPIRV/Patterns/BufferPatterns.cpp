// Buffer operations. Structured and constant buffers are plain memory.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

static LogicalResult lowerBufferLoad(Lowering &l, BufferLoadOp op) {
  if (isa<TypedBufferType>(op.getRoot().getType()))
    return lowerTexelLoad(l, op);
  if (isa<RawBufferType>(op.getRoot().getType()))
    return lowerRawLoad(l, op);
  return l.replace(l.load(pointAtPath(l, op), op.getIsVolatile()));
}

static LogicalResult lowerBufferStore(Lowering &l, BufferStoreOp op) {
  if (isa<TypedBufferType>(op.getRoot().getType()))
    return lowerTexelStore(l, op);
  if (isa<RawBufferType>(op.getRoot().getType()))
    return lowerRawStore(l, op);
  l.store(pointAtPath(l, op), l.get(op.getValue()), op.getIsVolatile());
  return l.erase();
}

static LogicalResult lowerBufferAtomic(Lowering &l, BufferAtomicOp op) {
  if (isa<TypedBufferType>(op.getRoot().getType()))
    return lowerTexelAtomic(l, op);
  if (isa<RawBufferType>(op.getRoot().getType()))
    return lowerRawAtomic(l, op);
  return l.replace(emitAtomic(l, op.getKind(), pointAtPath(l, op),
                              l.get(op.getValue()), l.get(op.getCompare())));
}

static LogicalResult lowerSize(Lowering &l, BufferSizeOp op) {
  Value buffer = l.operands[0];
  if (isa<TypedBufferType>(op.getBuffer().getType())) {
    Value image = setNonUniform(l.load(buffer), isNonUniform(buffer));
    return l.replace(l.emit<spirv::ImageQuerySizeOp>(l.resultType, image));
  }
  Value length = l.emit<spirv_ext::ArrayLengthOp>(
      l.resultType, buffer,
      l.builder.getNamedAttr("member", l.builder.getI32IntegerAttr(0)));
  if (isa<RawBufferType>(op.getBuffer().getType()))
    length = l.apply<spirv::IMulOp>({length, l.word(4)});
  return l.replace(length);
}

static LogicalResult lowerStride(Lowering &l, BufferStrideOp op) {
  StructuredBufferType type = op.getBuffer().getType();
  Layout &layout = l.state.types.getLayout(type);
  return l.replace(l.word(layout.getArrayStride(type.getElementType())));
}

static LogicalResult lowerIsMapped(Lowering &l, BufferIsMappedOp op) {
  ResourceType type = op.getBuffer().getType();
  if (!isa<TypedBufferType>(type))
    return l.refuse("Vulkan reports residency only for typed buffers");
  return lowerTexelIsMapped(l);
}

void addBufferPatterns(PatternTable &table) {
  table.setLabel("spirv-buffer");
  table.add(lowerBufferLoad);
  table.add(lowerBufferStore);
  table.add(lowerBufferAtomic);
  table.add(lowerSize);
  table.add(lowerStride);
  table.add(lowerIsMapped);
}

} // namespace mlir::hlslres::spirv_lowering
