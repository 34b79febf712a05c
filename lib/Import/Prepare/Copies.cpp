// Splits copies of bytes into loads and stores of the members that they cover.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace llvm::hlslres {
namespace {

/// A longer array is copied by a loop.
constexpr uint64_t maxUnrolledBytes = 1024;

/// The member type at a pointer, and the pointer's offset in it.
struct View {
  Type *type = nullptr;
  int64_t offset = 0;
};

bool isUntyped(Type *type) { return !type || isPadding(type); }

View getView(Value *pointer, const DataLayout &layout) {
  Address address = decompose(pointer, layout);
  View view{getRootType(address.root), address.offset};
  if (isUntyped(view.type) ||
      any_of(address.terms, [](auto term) { return term.scale == 1; }))
    return {};
  // Whatever the indices are, the range covers the same members of an element.
  if (view.type->isArrayTy() && !address.terms.empty()) {
    int64_t stride = layout.getTypeAllocSize(view.type->getArrayElementType());
    view.offset = stride ? (view.offset % stride + stride) % stride : 0;
  }
  bool isOutside = !address.terms.empty() && !address.isOffsetInBounds &&
                   !(view.type->isArrayTy() && address.terms.size() == 1);
  return isOutside || view.offset < 0 ? View() : view;
}

/// As the same part of two elements is, in one buffer or in two.
bool areSameOrApart(Value *first, Value *second, const DataLayout &layout) {
  Address a = decompose(first, layout), b = decompose(second, layout);
  return a.terms.empty() && b.terms.empty() && a.offset == b.offset &&
         getRootType(a.root) && getRootType(a.root) == getRootType(b.root);
}

/// An empty struct in a cbuffer is a global of padding that nothing defines.
bool holdsNoData(Type *type) {
  return isPadding(type) ||
         (type->isAggregateType() && all_of(type->subtypes(), holdsNoData));
}

bool readsNoData(MemIntrinsic *copy) {
  auto *transfer = dyn_cast<MemTransferInst>(copy);
  auto *global =
      transfer
          ? dyn_cast<GlobalVariable>(
                decompose(transfer->getRawSource(), copy->getDataLayout()).root)
          : nullptr;
  return global && global->isDeclaration() &&
         holdsNoData(global->getValueType());
}

class CopyExpander {
public:
  explicit CopyExpander(MemIntrinsic *copy)
      : copy(copy), layout(copy->getDataLayout()), builder(copy) {}
  Error run();

private:
  struct Pointers {
    Value *target;
    /// Null for memset.
    Value *source;
  };

  /// Copies what lies in [0, size) of a `type` that starts at `start`.
  void expand(Type *type, int64_t start, int64_t size, Pointers at);
  void expandArray(Type *element, int64_t stride, int64_t count, int64_t start,
                   int64_t size, Pointers at);
  void expandLoop(Type *element, int64_t stride, Value *count, Pointers at);
  void copyValue(Type *type, Pointers at);
  Pointers advance(Pointers at, int64_t stride, Value *index);
  Pointers advance(Pointers at, int64_t bytes) {
    return bytes ? advance(at, 1, builder.getInt32(bytes)) : at;
  }

  MemIntrinsic *copy;
  const DataLayout &layout;
  IRBuilder<> builder;
  /// A memmove reads everything before it writes anything.
  SmallVector<Instruction *> stores;
  bool hasLoop = false;
};

CopyExpander::Pointers CopyExpander::advance(Pointers at, int64_t stride,
                                             Value *index) {
  Type *step = builder.getInt8Ty();
  if (stride != 1)
    step = ArrayType::get(step, stride);
  return {builder.CreateInBoundsGEP(step, at.target, index),
          at.source ? builder.CreateInBoundsGEP(step, at.source, index)
                    : nullptr};
}

void CopyExpander::copyValue(Type *type, Pointers at) {
  Value *value = nullptr;
  if (at.source) {
    value = builder.CreateAlignedLoad(type, at.source, Align(1),
                                      copy->isVolatile());
  } else if (isHandle(type) || type->isPointerTy()) {
    value = PoisonValue::get(type);
  } else {
    unsigned bits = type->getScalarSizeInBits();
    Type *integers = type->getWithNewType(builder.getIntNTy(bits));
    Value *bytes = builder.CreateZExtOrTrunc(cast<MemSetInst>(copy)->getValue(),
                                             integers->getScalarType());
    if (bits > 8)
      bytes = builder.CreateMul(
          bytes, builder.getInt(APInt::getSplat(bits, APInt(8, 1))));
    if (auto *vector = dyn_cast<FixedVectorType>(type))
      bytes = builder.CreateVectorSplat(vector->getNumElements(), bytes);
    value = builder.CreateBitCast(bytes, type);
  }
  stores.push_back(builder.CreateAlignedStore(value, at.target, Align(1),
                                              copy->isVolatile()));
}

void CopyExpander::expandLoop(Type *element, int64_t stride, Value *count,
                              Pointers at) {
  hasLoop = true;
  Instruction *after = &*builder.GetInsertPoint();
  auto [body, index] =
      SplitBlockAndInsertSimpleForLoop(count, after->getIterator());
  builder.SetInsertPoint(body->getParent(), body->getIterator());
  expand(element, 0, stride, advance(at, stride, index));
  builder.SetInsertPoint(after->getParent(), after->getIterator());
}

void CopyExpander::expandArray(Type *element, int64_t stride, int64_t count,
                               int64_t start, int64_t size, Pointers at) {
  if (stride == 0)
    return;
  int64_t index = std::max<int64_t>(-start, 0) / stride;
  while (index < count && start + index * stride < size) {
    int64_t here = start + index * stride;
    int64_t whole =
        here < 0 ? 0 : std::min(count - index, (size - here) / stride);
    if (whole > 1 && uint64_t(whole * stride) > maxUnrolledBytes) {
      expandLoop(element, stride, builder.getInt32(whole), advance(at, here));
      index += whole;
    } else {
      expand(element, here, size, at);
      ++index;
    }
  }
}

void CopyExpander::expand(Type *type, int64_t start, int64_t size,
                          Pointers at) {
  int64_t end = start + layout.getTypeStoreSize(type).getFixedValue();
  if (end <= 0 || start >= size || (type->isTargetExtTy() && isPadding(type)))
    return;
  if (std::optional<PaddedArray> array = matchPaddedArray(type))
    return expandArray(array->element,
                       layout.getTypeAllocSize(array->paddedElement),
                       array->count, start, size, at);
  if (auto *structType = dyn_cast<StructType>(type)) {
    const StructLayout *places = layout.getStructLayout(structType);
    for (auto [index, member] : enumerate(structType->elements()))
      expand(member, start + places->getElementOffset(index).getFixedValue(),
             size, at);
    return;
  }
  bool isWhole = start >= 0 && end <= size;
  if (type->isArrayTy() || (type->isVectorTy() && !isWhole)) {
    Type *element = type->getContainedType(0);
    int64_t stride = layout.getTypeAllocSize(element);
    return expandArray(element, stride, stride ? (end - start) / stride : 0,
                       start, size, at);
  }
  if (isWhole)
    return copyValue(type, advance(at, start));
  start = std::max<int64_t>(start, 0);
  copyValue(builder.getIntNTy(8 * (std::min(end, size) - start)),
            advance(at, start));
}

Error CopyExpander::run() {
  auto *transfer = dyn_cast<MemTransferInst>(copy);
  Pointers at{copy->getRawDest(),
              transfer ? transfer->getRawSource() : nullptr};
  auto *length = dyn_cast<ConstantInt>(copy->getLength());
  if (!length) {
    if (copy->getDestAlign().valueOrOne() < 4)
      return errorAt(*copy, "a copy of varying length must be of whole words");
    Value *words = builder.CreateLShr(
        builder.CreateZExtOrTrunc(copy->getLength(), builder.getInt32Ty()), 2);
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(
        builder.CreateIsNotNull(words), copy, /*Unreachable=*/false));
    expandLoop(builder.getInt32Ty(), 4, words, at);
  } else {
    int64_t size = length->getLimitedValue(INT32_MAX);
    View view = getView(at.target, layout);
    if (!view.type && at.source)
      view = getView(at.source, layout);
    if (!view.type)
      view.type = ArrayType::get(builder.getInt32Ty(), divideCeil(size, 4));
    expand(view.type, -view.offset, size, at);
  }
  if (isa<MemMoveInst>(copy) && !areSameOrApart(at.target, at.source, layout)) {
    if (hasLoop)
      return errorAt(*copy, "an overlapping copy of more than " +
                                Twine(maxUnrolledBytes) +
                                " bytes is not supported");
    for (Instruction *store : stores)
      store->moveBefore(copy->getIterator());
  }
  copy->eraseFromParent();
  return Error::success();
}

bool contains64Bits(Type *type) {
  return type->isAggregateType() ? any_of(type->subtypes(), contains64Bits)
                                 : type->getScalarSizeInBits() == 64;
}

/// The optimiser copies eight bytes as an i64, which a device need not have.
void narrowCopy(LoadInst *load) {
  auto isNarrow = [&](Value *pointer) {
    Type *type = getRootType(decompose(pointer, load->getDataLayout()).root);
    return type && !contains64Bits(type);
  };
  if (!all_of(load->users(), IsaPred<StoreInst>) ||
      !(isNarrow(load->getPointerOperand()) ||
        all_of(load->users(),
               [&](User *store) { return isNarrow(store->getOperand(1)); })))
    return;
  load->mutateType(
      FixedVectorType::get(Type::getInt32Ty(load->getContext()), 2));
  load->setMetadata(LLVMContext::MD_range, nullptr);
}

} // namespace

Error expandCopies(Function &function) {
  SmallVector<MemIntrinsic *> copies;
  for (Instruction &instruction : instructions(function)) {
    if (auto *copy = dyn_cast<MemIntrinsic>(&instruction))
      copies.push_back(copy);
    else if (isa<LoadInst>(instruction) &&
             instruction.getType()->isIntegerTy(64))
      narrowCopy(cast<LoadInst>(&instruction));
  }
  for (MemIntrinsic *copy : reverse(copies))
    if (readsNoData(copy))
      copy->eraseFromParent();
    else if (Error error = CopyExpander(copy).run())
      return error;
  return Error::success();
}

} // namespace llvm::hlslres
