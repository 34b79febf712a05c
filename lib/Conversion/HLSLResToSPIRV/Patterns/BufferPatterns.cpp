// Buffer operations. Structured and constant buffers are plain memory.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

static LogicalResult lowerFromAddress(Lowering &l, HandleFromAddressOp op) {
  constexpr uint32_t opConvertUToPtr = 120, opBitcast = 124;
  bool isPair = isa<VectorType>(l.operands[0].getType());
  Value pointer = l.instruction(isPair ? opBitcast : opConvertUToPtr,
                                l.resultType, l.operands);
  l.state.alignments[pointer] = op.getAlignment();
  return l.replace(pointer);
}

/// An access through an address must say how it is aligned.
static void addAlignment(Lowering &l, PathOpInterface op, Operation *access,
                         Type accessed) {
  auto buffer = cast<ResourceType>(op.getRoot().getType());
  if (!buffer.has(ResourceFlags::Addressed))
    return;
  Layout &layout = l.state.types.getLayout(buffer);
  uint64_t alignment = l.state.alignments.lookup_or(l.get(op.getRoot()), 1U);
  Type type = ArrayType::get(op.getContext(), 1, buffer.getElementType());
  for (int64_t step : op.getStaticPath()) {
    const TypeLayout &parts = layout.get(type);
    bool isKnown = ShapedType::isStatic(step);
    alignment = llvm::MinAlign(alignment,
                               isKnown ? parts.getOffset(step) : parts.stride);
    type = getPartType(type, isKnown ? step : 0);
  }
  auto written = dyn_cast<SPIRVType>(type);
  alignment =
      std::max<uint64_t>(alignment, written ? written.getAlignment()
                                            : getScalarWidth(accessed) / 8);
  auto flags = access->getAttrOfType<spirv::MemoryAccessAttr>("memory_access");
  access->setAttr("memory_access",
                  l.builder.getAttr<spirv::MemoryAccessAttr>(
                      (flags ? flags.getValue() : spirv::MemoryAccess::None) |
                      spirv::MemoryAccess::Aligned));
  access->setAttr("alignment", l.builder.getI32IntegerAttr(alignment));
}

static LogicalResult lowerBufferLoad(Lowering &l, BufferLoadOp op) {
  if (isa<TypedBufferType>(op.getRoot().getType()))
    return lowerTexelLoad(l, op);
  if (isa<RawBufferType>(op.getRoot().getType()))
    return lowerRawLoad(l, op);
  Value value = l.load(pointAtPath(l, op), op.getIsVolatile());
  addAlignment(l, op, value.getDefiningOp(), value.getType());
  return l.replace(value);
}

static LogicalResult lowerBufferStore(Lowering &l, BufferStoreOp op) {
  if (isa<TypedBufferType>(op.getRoot().getType()))
    return lowerTexelStore(l, op);
  if (isa<RawBufferType>(op.getRoot().getType()))
    return lowerRawStore(l, op);
  Value value = l.get(op.getValue());
  addAlignment(l, op, l.store(pointAtPath(l, op), value, op.getIsVolatile()),
               value.getType());
  return l.erase();
}

static LogicalResult lowerBufferAtomic(Lowering &l, BufferAtomicOp op) {
  if (isa<TypedBufferType>(op.getRoot().getType()))
    return lowerTexelAtomic(l, op);
  if (isa<RawBufferType>(op.getRoot().getType()))
    return lowerRawAtomic(l, op);
  return replaceByAtomic(l, op.getKind(), pointAtPath(l, op), op.getValue(),
                         op.getCompare());
}

static LogicalResult lowerSize(Lowering &l, BufferSizeOp op) {
  Value buffer = l.operands[0];
  if (isa<TypedBufferType>(op.getBuffer().getType()))
    return l.replace(l.emit<spirv::ImageQuerySizeOp>(
        l.resultType, loadDescriptor(l, buffer)));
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
  table.add(lowerFromAddress);
  table.add(lowerBufferLoad);
  table.add(lowerBufferStore);
  table.add(lowerBufferAtomic);
  table.add(lowerSize);
  table.add(lowerStride);
  table.add(lowerIsMapped);
}

} // namespace mlir::hlslres::spirv_lowering
