// Corrects the lengths that clang 22 gives to copies of three-lane vectors.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm::hlslres {

/// The true size of the array of three-lane vectors that starts at `offset`, if
/// clang 22 gives it `length` bytes.
static std::optional<uint64_t> findShortArray(Type *type, int64_t offset,
                                              uint64_t length,
                                              const DataLayout &layout) {
  while (type && type->isAggregateType() && type->isSized() && offset >= 0 &&
         uint64_t(offset) < layout.getTypeAllocSize(type)) {
    if (auto *record = dyn_cast<StructType>(type)) {
      const StructLayout *places = layout.getStructLayout(record);
      unsigned index = places->getElementContainingOffset(offset);
      offset -= places->getElementOffset(index);
      type = record->getElementType(index);
      continue;
    }
    Type *leaf = type;
    while (leaf->isArrayTy())
      leaf = leaf->getArrayElementType();
    uint64_t size = layout.getTypeAllocSize(type);
    if (offset == 0 && 4 * size == 3 * length && leaf->isVectorTy() &&
        8 * layout.getTypeAllocSize(leaf) == 3 * leaf->getScalarSizeInBits())
      return size;
    type = type->getArrayElementType();
    offset %= int64_t(layout.getTypeAllocSize(type));
  }
  return std::nullopt;
}

void shortenClang22Copies(Function &function) {
  const DataLayout &layout = function.getDataLayout();
  for (Instruction &instruction : instructions(function)) {
    auto *copy = dyn_cast<MemIntrinsic>(&instruction);
    auto *length = copy ? dyn_cast<ConstantInt>(copy->getLength()) : nullptr;
    if (!length)
      continue;
    Address target = decompose(copy->getRawDest(), layout);
    if (auto size = findShortArray(getRootType(target.root), target.offset,
                                   length->getLimitedValue(INT32_MAX), layout))
      copy->setLength(*size);
  }
}

} // namespace llvm::hlslres
