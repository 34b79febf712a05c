// Turns LLVM 21's lists of offsets into the padding that later versions write.

#include "Address.h"

namespace llvm::hlslres {

bool isLayoutType(const Type *type) {
  return type->isTargetExtTy() && type->getTargetExtName().ends_with(".Layout");
}

static Type *getHole(LLVMContext &context, uint64_t bytes) {
  return ArrayType::get(Type::getInt8Ty(context), bytes);
}

/// Each element starts a row, and the last one is not padded.
static Type *padArray(ArrayType *array, const DataLayout &layout) {
  constexpr uint64_t rowBytes = 16;
  Type *element = expandLayoutType(array->getElementType(), layout);
  if (!element)
    return nullptr;
  uint64_t count = array->getNumElements();
  uint64_t size = layout.getTypeAllocSize(element);
  uint64_t stride = alignTo(size, rowBytes);
  if (count * stride > INT32_MAX)
    return nullptr;
  if (count < 2 || stride == size)
    return ArrayType::get(element, count);
  LLVMContext &context = array->getContext();
  Type *padded = StructType::get(
      context, {element, getHole(context, stride - size)}, /*isPacked=*/true);
  return StructType::get(context, {ArrayType::get(padded, count - 1), element},
                         /*isPacked=*/true);
}

Type *expandLayoutType(Type *type, const DataLayout &layout) {
  if (auto *array = dyn_cast<ArrayType>(type))
    return padArray(array, layout);
  if (type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy())
    return type;
  if (!isLayoutType(type) || type->getNumContainedTypes() != 1)
    return nullptr;
  // The numbers are the size, and then each member's offset.
  ArrayRef<unsigned> numbers = cast<TargetExtType>(type)->int_params();
  auto *record = dyn_cast<StructType>(type->getContainedType(0));
  if (!record || numbers.size() != record->getNumElements() + 1)
    return nullptr;
  SmallVector<Type *> parts;
  uint64_t end = 0;
  for (auto [member, offset] : zip(record->elements(), numbers.drop_front())) {
    Type *part = expandLayoutType(member, layout);
    if (!part || offset < end)
      return nullptr;
    if (offset > end)
      parts.push_back(getHole(type->getContext(), offset - end));
    parts.push_back(part);
    end = offset + layout.getTypeAllocSize(part).getFixedValue();
  }
  return end > INT32_MAX
             ? nullptr
             : StructType::get(type->getContext(), parts, /*isPacked=*/true);
}

} // namespace llvm::hlslres
