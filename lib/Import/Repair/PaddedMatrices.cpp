// For `s.m[i][j]` in a constant buffer, clang 23 loads the matrix as one flat
// vector, although each of its columns is padded to a row of the buffer.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

namespace llvm::hlslres {
namespace {

/// An array of vectors has the same type.
struct PaddedMatrix {
  FixedVectorType *column;
  uint64_t columns;
  int64_t columnBytes;
  int64_t stride;
  /// Of the address that it was found by, from the matrix's start.
  int64_t offset;
  /// Of the innermost array around it; 0 without one.
  int64_t outerStride;
  /// Only a struct's own member is loaded flat.
  bool isMember;
};

std::optional<PaddedMatrix> findMatrix(Type *type, int64_t offset,
                                       const DataLayout &layout) {
  int64_t outerStride = 0;
  bool isMember = false;
  while (type && type->isAggregateType() && type->isSized() && offset >= 0 &&
         uint64_t(offset) < layout.getTypeAllocSize(type)) {
    std::optional<PaddedArray> array = matchPaddedArray(type);
    if (!array && type->isStructTy()) {
      const StructLayout *places =
          layout.getStructLayout(cast<StructType>(type));
      unsigned index = places->getElementContainingOffset(offset);
      offset -= places->getElementOffset(index);
      type = type->getStructElementType(index);
      isMember = true;
      continue;
    }
    type = array ? array->element : type->getArrayElementType();
    int64_t stride =
        layout.getTypeAllocSize(array ? array->paddedElement : type);
    if (auto *column = dyn_cast<FixedVectorType>(type); column && array)
      return PaddedMatrix{
          column,  array->count, int64_t(layout.getTypeStoreSize(column)),
          stride,  offset,       outerStride,
          isMember};
    outerStride = std::max<int64_t>(stride, 1);
    offset %= outerStride;
    isMember = false;
  }
  return std::nullopt;
}

void loadByColumns(LoadInst &load, const PaddedMatrix &matrix) {
  IRBuilder<> builder(&load);
  auto *type = FixedVectorType::get(load.getType()->getScalarType(),
                                    matrix.column->getNumElements());
  SmallVector<Value *> columns;
  for (uint64_t index = 0; index < matrix.columns; ++index)
    columns.push_back(builder.CreateLoad(
        type,
        builder.CreateInBoundsPtrAdd(load.getPointerOperand(),
                                     builder.getInt32(index * matrix.stride))));
  load.replaceAllUsesWith(concatenateVectors(builder, columns));
  load.eraseFromParent();
}

/// Clang's alias tags name the scalar for a matrix, but never for a vector.
bool hasScalarTag(const LoadInst &load) {
  const MDNode *tag = load.getMetadata(LLVMContext::MD_tbaa);
  auto *type = tag && tag->getNumOperands() > 1
                   ? dyn_cast_if_present<MDNode>(tag->getOperand(1))
                   : nullptr;
  auto *name = type && type->getNumOperands()
                   ? dyn_cast_if_present<MDString>(type->getOperand(0))
                   : nullptr;
  return name && name->getString() != "omnipotent char";
}

/// The optimiser takes the value of a right load, which counts the padding, out
/// of a flat one. It then drops the tag, and on the DXIL triple turns its
/// shifts into a lane's number.
bool mayServeRightLoad(const LoadInst &load, const PaddedMatrix &matrix) {
  bool isDXIL = load.getModule()->getTargetTriple().isDXIL();
  return !load.hasMetadata(LLVMContext::MD_tbaa) &&
         any_of(load.users(), [&](const User *user) {
           if (!isa<ExtractElementInst>(user))
             return isa<BitCastInst>(user) ||
                    (isDXIL && isa<ShuffleVectorInst>(user));
           auto *lane = dyn_cast<ConstantInt>(user->getOperand(1));
           return isDXIL && lane && lane->uge(matrix.column->getNumElements());
         });
}

uint64_t getMaximum(Value *index, LoadInst &load,
                    AssumptionCache &assumptions) {
  while (isa<ZExtInst, FreezeInst>(index))
    index = cast<Instruction>(index)->getOperand(0);
  uint64_t byBits = computeKnownBits(index, load.getDataLayout())
                        .getMaxValue()
                        .getLimitedValue(UINT16_MAX);
  return computeConstantRange(index, /*ForSigned=*/false, /*UseInstrInfo=*/true,
                              &assumptions, &load)
      .getUnsignedMax()
      .getLimitedValue(byBits);
}

/// The optimiser narrows the flat load to the scalar that is used. That shows
/// by its tag, or by an index that reaches past a column.
Error repairNarrowedLoad(LoadInst &load, const Address &address,
                         const PaddedMatrix &matrix,
                         AssumptionCache &assumptions) {
  SmallVector<Address::Term> terms;
  uint64_t reach = matrix.offset % matrix.stride;
  for (Address::Term term : address.terms) {
    if (term.scale >= matrix.stride) {
      // Such an index is another member's, whose offset has been shifted.
      if (!matrix.outerStride || term.scale < matrix.outerStride)
        return Error::success();
      continue;
    }
    terms.push_back(term);
    reach += term.scale * getMaximum(term.index, load, assumptions);
  }
  uint64_t bytes = matrix.columnBytes;
  if (!hasScalarTag(load) && reach < bytes)
    return Error::success();
  // In the first column, both readings give one address.
  if (!hasScalarTag(load) && reach >= bytes * matrix.columns &&
      matrix.offset >= matrix.stride)
    return errorAt(load,
                   "optimised IR does not say whether this reads a matrix "
                   "or an array of vectors; compile the HLSL itself");
  IRBuilder<> builder(&load);
  Value *flat = builder.getInt32(matrix.offset);
  for (Address::Term term : terms)
    flat = builder.CreateAdd(
        builder.CreateMul(
            builder.CreateSExtOrTrunc(term.index, builder.getInt32Ty()),
            builder.getInt32(term.scale)),
        flat);
  Value *column =
      builder.CreateUDiv(flat, builder.getInt32(matrix.columnBytes));
  Type *padding =
      ArrayType::get(builder.getInt8Ty(), matrix.stride - matrix.columnBytes);
  load.setOperand(
      0, builder.CreateInBoundsGEP(padding, load.getPointerOperand(), column));
  return Error::success();
}

} // namespace

Error repairPaddedMatrices(Function &function, bool isOptimized) {
  AssumptionCache assumptions(function);
  const DataLayout &layout = function.getDataLayout();
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || !load->getPointerAddressSpace())
      continue;
    Address address = decompose(load->getPointerOperand(), layout);
    std::optional<PaddedMatrix> matrix =
        findMatrix(getRootType(address.root), address.offset, layout);
    if (!matrix || matrix->columnBytes >= matrix->stride ||
        matrix->columns < 2 || load->getType()->isPtrOrPtrVectorTy() ||
        load->getType()->getScalarSizeInBits() !=
            matrix->column->getScalarSizeInBits())
      continue;
    auto *flat = dyn_cast<FixedVectorType>(load->getType());
    bool isWhole = flat && matrix->offset == 0 &&
                   flat->getNumElements() ==
                       matrix->columns * matrix->column->getNumElements();
    if (isWhole && isOptimized && mayServeRightLoad(*load, *matrix))
      return errorAt(*load, "optimised IR does not say which elements of this "
                            "matrix are read; compile the HLSL itself");
    if (isWhole)
      loadByColumns(*load, *matrix);
    else if (!flat && isOptimized && matrix->isMember)
      if (Error error =
              repairNarrowedLoad(*load, address, *matrix, assumptions))
        return error;
  }
  return Error::success();
}

} // namespace llvm::hlslres
