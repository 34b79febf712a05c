// Lowers resource declarations and handles.

#include "Analysis/Names.h"
#include "Emitter.h"

namespace mlir::hlslres::to_dxil {

static LogicalResult lowerResource(ResourceOp op, Emitter &e) {
  auto found = e.info.resources.find(op.getSymNameAttr());
  if (found == e.info.resources.end() || found->second.isHeap)
    return e.erase();
  const ResourceInfo &resource = found->second;
  const dxil::ResourceShape &shape = resource.shape;
  auto record = dxil::ResourceOp::create(
      e.rewriter, e.loc, getUnqualifiedName(op), shape.registerClass,
      shape.kind, resource.id, resource.lowerBound, resource.space,
      resource.range,
      /*element=*/nullptr, /*components=*/nullptr, /*bytes=*/nullptr,
      shape.coherent, shape.counter, shape.rasterizerOrdered, shape.comparison,
      resource.hasAtomic64, /*dimensions=*/nullptr, /*samples=*/nullptr,
      resource.variables);
  DeclarationAttr declaration = op.getDeclaration();
  if (uint32_t dimensions = declaration.getDimensions();
      dimensions > uint32_t(op.isArray()))
    record.setDimensions(std::min(dimensions, dxil::ResourceOp::maxDimensions));
  if (declaration.getSamples())
    record.setSamples(declaration.getSamples());
  if (shape.isTyped()) {
    record.setElement(shape.element);
    record.setComponents(shape.components);
  } else if (isa<StructuredBufferType, ConstantBufferType, FeedbackTextureType>(
                 op.getType())) {
    record.setBytes(shape.bytes);
  }
  return e.erase();
}

static Value getBinding(const ResourceInfo &resource, Emitter &e) {
  uint32_t upperBound = resource.range == dxil::ResourceOp::unbounded
                            ? resource.range
                            : resource.lowerBound + resource.range - 1;
  Builder &b = e.rewriter;
  return e.constant(
      dxil::getResBindType(e.context),
      b.getArrayAttr({b.getI32IntegerAttr(resource.lowerBound),
                      b.getI32IntegerAttr(upperBound),
                      b.getI32IntegerAttr(resource.space),
                      b.getI8IntegerAttr(int(resource.shape.registerClass))}));
}

template <typename OpT>
static LogicalResult lowerHandle(OpT op, Emitter &e) {
  if (isa<HandleFromImplicitBindingOp>(op) && !e.info.isLibrary)
    return e.rewriter.notifyMatchFailure(op, "resolve its binding first");
  auto found = e.info.resources.find(op.getResourceAttr().getAttr());
  if (found == e.info.resources.end())
    return e.error() << "resource '" << op.getResource() << "' is not declared";
  const ResourceInfo &resource = found->second;
  Type type = dxil::getHandleType(e.context);
  Value index = e.scalar(op.getIndex(), e.word(0));
  std::optional<uint64_t> known = getConstant(index);
  Value nonUniform = e.bit(op.getNonUniform() && !known);

  if (resource.isHeap) {
    if (!e.info.hasModel(6))
      return e.error() << "a descriptor heap needs shader model 6.6";
    Value isSampler = e.bit(isa<SamplerType>(op.getType()));
    Value handle = e.make<dxil::CreateHandleFromHeapOp>(
        type, {index, isSampler, nonUniform});
    return e.replace(e.annotate(handle, resource.shape));
  }

  if (known &&
      (*known >= resource.range ||
       (!e.info.isLibrary && !llvm::isUInt<32>(*known + resource.lowerBound))))
    return e.error() << "index " << *known << " is out of range for resource '"
                     << op.getResource() << "'";
  if (e.info.isLibrary) {
    Value handle = e.make<dxil::CreateHandleForLibOp>(
        type, {e.byte(int(resource.shape.registerClass)), e.word(resource.id),
               index, nonUniform});
    return e.replace(e.info.hasModel(6) ? e.annotate(handle, resource.shape)
                                        : handle);
  }
  index = e.add(index, e.word(resource.lowerBound));
  if (!e.info.hasModel(6))
    return e.replace(e.make<dxil::CreateHandleOp>(
        type, {e.byte(int(resource.shape.registerClass)), e.word(resource.id),
               index, nonUniform}));
  Value handle = e.make<dxil::CreateHandleFromBindingOp>(
      type, {getBinding(resource, e), index, nonUniform});
  return e.replace(e.annotate(handle, resource.shape));
}

/// A mark that reaches a handle must have been moved there before.
static LogicalResult lowerNonUniform(NonUniformOp op, Emitter &e) {
  if (llvm::any_of(op->getUsers(), [](Operation *user) {
        auto handle = dyn_cast<HandleOpInterface>(user);
        return handle && !handle.getNonUniform();
      }))
    return e.error() << "the non-uniform mark is not on its handle; resolve "
                        "handles first";
  return e.replace(e.operands[0]);
}

void populateHandlePatterns(const DXILTypeConverter &converter,
                            RewritePatternSet &patterns) {
  PatternFamily("dxil-resource", converter, patterns).add(lowerResource);
  PatternFamily("dxil-handle", converter, patterns)
      .add(lowerHandle<HandleFromBindingOp>,
           lowerHandle<HandleFromImplicitBindingOp>, lowerNonUniform);
}

} // namespace mlir::hlslres::to_dxil
