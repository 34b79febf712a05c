// Verifiers of the operations that only Vulkan has.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

#include "Verification.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult SubpassLoadOp::verify() {
  SubpassInputType input = getInput().getType();
  if ((input.getKind() == TextureKind::Texture2DMS) != bool(getSample()))
    return emitOpError("takes a sample exactly if the input is multisampled, "
                       "but has ")
           << (getSample() ? "one" : "none") << " for " << input;
  if (getType() != input.getElementType())
    return emitOpError("must return ")
           << input.getElementType() << ", not " << getType();
  return success();
}

LogicalResult HandleFromAddressOp::verify() {
  if (!getType().has(ResourceFlags::Addressed))
    return emitOpError("must return an 'addressed' buffer, not ") << getType();
  if (!llvm::isPowerOf2_32(getAlignment()))
    return emitOpError("needs an alignment that is a power of 2, not ")
           << getAlignment();
  return success();
}

LogicalResult SPIRVPointerOp::verify() {
  MemorySpace space = getRoot().getType().has(ResourceFlags::Addressed)
                          ? MemorySpace::Addressed
                          : MemorySpace::Buffer;
  if (getType().getSpace() != space)
    return emitOpError("must return the space '")
           << stringifyEnum(space) << "', not " << getType();
  if (!llvm::all_of(getResult().getUsers(), llvm::IsaPred<SPIRVInstructionOp>))
    return emitOpError("can be used only by 'hlslres.spirv.instruction'");
  Type pointee = getType().getPointeeType();
  if (isa<StructType, ArrayType, MatrixType>(pointee))
    return emitOpError("points to a scalar or a vector, not to ") << pointee;
  return verifyPath(*this, pointee);
}

static bool passesPointer(Attribute item) {
  auto list = dyn_cast<ArrayAttr>(item);
  return list && list.size() == 1 && isa<UnitAttr>(list[0]);
}

SmallVector<bool> SPIRVInstructionOp::findPassedPointers() {
  SmallVector<bool> passed;
  for (Attribute item : getLayout())
    if (isa<UnitAttr, ArrayAttr>(item))
      passed.push_back(passesPointer(item));
  return passed;
}

LogicalResult SPIRVInstructionOp::verify() {
  for (Attribute item : getLayout())
    if (!isa<UnitAttr, IntegerAttr, StringAttr, TypeAttr>(item) &&
        !passesPointer(item))
      return emitOpError(
                 "its layout holds 'unit', integers, strings and types, not ")
             << item;
  SmallVector<bool> pointers = findPassedPointers();
  if (pointers.size() != getValues().size())
    return emitOpError("its layout places ")
           << pointers.size() << " values, but it has " << getValues().size();
  for (auto [isPointer, type] :
       llvm::zip_equal(pointers, getValues().getTypes()))
    if (isPointer && !isa<ResourceType>(type) && !type.isInteger(32))
      return emitOpError("'[unit]' stands for a handle or a ray query, not ")
             << type;
  return success();
}
