// Reads back, from lowered code, what kind of resource a handle is for.

#include "Handles.h"

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"

namespace mlir::hlslres::to_dxil {

HandleShapes::HandleShapes(Operation *module) {
  for (auto resource : module->getRegion(0).getOps<dxil::ResourceOp>())
    declared[{uint64_t(resource.getRegisterClass()), resource.getId()}] =
        resource;
}

dxil::ResourceOp HandleShapes::findDeclaration(Operation *handle) const {
  std::optional<uint64_t> kind = getConstant(handle->getOperand(0));
  std::optional<uint64_t> id = getConstant(handle->getOperand(1));
  return kind && id ? declared.lookup({*kind, *id}) : nullptr;
}

std::optional<dxil::ResourceShape> HandleShapes::lookup(Value handle) const {
  if (auto type = dyn_cast<ResourceType>(handle.getType()))
    return getBasicShape(type);

  if (Operation *create = handle.getDefiningOp();
      isa_and_present<dxil::CreateHandleOp, dxil::CreateHandleForLibOp>(
          create)) {
    if (dxil::ResourceOp resource = findDeclaration(create))
      return resource.getShape();
  } else if (auto annotate = handle.getDefiningOp<dxil::AnnotateHandleOp>()) {
    auto constant = annotate.getShape().getDefiningOp<LLVM::ConstantOp>();
    auto words = constant ? dyn_cast<ArrayAttr>(constant.getValue()) : nullptr;
    if (words && words.size() == 2 &&
        llvm::all_of(words, llvm::IsaPred<IntegerAttr>))
      return dxil::ResourceShape::decode(
          {uint32_t(cast<IntegerAttr>(words[0]).getInt()),
           uint32_t(cast<IntegerAttr>(words[1]).getInt())});
  }
  return std::nullopt;
}

bool isImmediate(Value value) {
  return isa_and_present<LLVM::ConstantOp, LLVM::UndefOp, LLVM::PoisonOp,
                         LLVM::ZeroOp>(value.getDefiningOp());
}

} // namespace mlir::hlslres::to_dxil
