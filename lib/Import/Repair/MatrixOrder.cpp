// Clang 22 stores a matrix column by column, but in two places takes its
// elements as if it were stored row by row.

#include "Import/Memory/Address.h"
#include "Import/Prepare/Operations.h"
#include "Import/Steps.h"

#include "llvm/IR/InstIterator.h"

#include <set>

namespace llvm::hlslres {

using LaneMask = SmallVector<int, 16>;

/// The right masks of all the casts for which clang writes `written`.
static std::set<LaneMask> findMeanings(ArrayRef<int> written, unsigned lanes) {
  std::set<LaneMask> meanings;
  for (unsigned rows : {2, 3, 4}) {
    unsigned columns = lanes / rows;
    if (rows * columns != lanes || columns > 4)
      continue;
    // With one column it is the mask of a row, which clang gets right.
    for (unsigned keptColumns = 2; keptColumns <= columns; ++keptColumns) {
      unsigned keptRows = written.size() / keptColumns;
      if (keptRows * keptColumns != written.size() || keptRows > rows)
        continue;
      LaneMask wrong, right;
      for (unsigned index = 0; index < written.size(); ++index) {
        wrong.push_back(index / keptColumns * columns + index % keptColumns);
        right.push_back(index / keptRows * rows + index % keptRows);
      }
      if (equal(wrong, written))
        meanings.insert(right);
    }
  }
  return meanings;
}

Error repairMatrixTruncation(Module &module) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      auto *cut = dyn_cast<ShuffleVectorInst>(&instruction);
      if (!cut || !isa<UndefValue>(cut->getOperand(1)))
        continue;
      unsigned lanes = cast<FixedVectorType>(cut->getOperand(0)->getType())
                           ->getNumElements();
      if (lanes <= 4 || cut->getShuffleMask().size() >= lanes)
        continue;
      std::set<LaneMask> meanings = findMeanings(cut->getShuffleMask(), lanes);
      if (meanings.size() > 1)
        return errorAt(*cut, "clang 22's IR does not say which matrix this "
                             "cast makes; use clang 23");
      if (!meanings.empty())
        cut->setShuffleMask(*meanings.begin());
    }
  }
  return Error::success();
}

/// Memory holds a matrix as an array, and a vector as a vector.
static bool loadsMatrix(Value *value) {
  auto *load = dyn_cast<LoadInst>(value);
  Value *pointer = load ? load->getPointerOperand() : nullptr;
  auto *step = dyn_cast_if_present<GEPOperator>(pointer);
  Type *type = step      ? step->getResultElementType()
               : pointer ? getRootType(pointer)
                         : nullptr;
  return type && type->isArrayTy() &&
         type->getArrayElementType() == value->getType()->getScalarType();
}

Error refuseMatrixInList(Module &module) {
  for (Function &function : module) {
    // A list takes every element in turn, at one place in the source.
    const DILocation *place = nullptr;
    unsigned next = 0;
    for (Instruction &instruction : instructions(function)) {
      auto *element = dyn_cast<ExtractElementInst>(&instruction);
      auto *index =
          element ? dyn_cast<ConstantInt>(element->getIndexOperand()) : nullptr;
      if (!index || !element->getDebugLoc())
        continue;
      if (index->isZero())
        std::tie(place, next) = std::pair(element->getDebugLoc().get(), 0);
      if (element->getDebugLoc().get() != place || !index->equalsInt(next++))
        place = nullptr;
      else if (next >= 4 &&
               next == cast<FixedVectorType>(element->getVectorOperandType())
                           ->getNumElements() &&
               (next > 4 || loadsMatrix(element->getVectorOperand())))
        return errorAt(*element,
                       "clang 22 lists a matrix's elements in the wrong "
                       "order; name its rows, or use clang 23");
    }
  }
  return Error::success();
}

Error repairMatrixOperator(Module &module) {
  for (Function &function : module) {
    if (function.getIntrinsicID() != Intrinsic::matrix_multiply)
      continue;
    for (CallInst *call : getCalls(function)) {
      if (call->getArgOperand(2) != call->getArgOperand(3) ||
          call->getArgOperand(3) != call->getArgOperand(4))
        return errorAt(
            *call, "'*' needs matrices of one size; their product is 'mul'");
      IRBuilder<> builder(call);
      call->replaceAllUsesWith(builder.CreateBinOpFMF(
          call->getType()->isFPOrFPVectorTy() ? Instruction::FMul
                                              : Instruction::Mul,
          call->getArgOperand(0), call->getArgOperand(1),
          isa<FPMathOperator>(call) ? call->getFastMathFlags()
                                    : FastMathFlags()));
      call->eraseFromParent();
    }
  }
  return Error::success();
}

} // namespace llvm::hlslres
