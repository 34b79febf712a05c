// The formulas of matrices, which are flat vectors, column by column.

#include "Formula.h"
#include "Import/Steps.h"

namespace llvm::hlslres {

/// x has `left` columns and y has `right` rows; the larger number is cut.
Value *Formula::multiplyMatrices(unsigned rows, unsigned left, unsigned right,
                                 unsigned columns) {
  if (getLanes(x) != uint64_t(rows) * left ||
      getLanes(y) != uint64_t(right) * columns || !x->getType()->isVectorTy() ||
      !y->getType()->isVectorTy() ||
      x->getType()->getScalarType() != y->getType()->getScalarType())
    return nullptr;
  unsigned inner = std::min(left, right);
  if (rows == 1) {
    Value *row = slice(x, 0, inner);
    Value *result = PoisonValue::get(
        FixedVectorType::get(x->getType()->getScalarType(), columns));
    for (unsigned column = 0; column < columns; ++column)
      result = CreateInsertElement(
          result, dot(row, slice(y, column * right, inner)), column);
    return result;
  }
  SmallVector<Value *> products;
  for (unsigned column = 0; column < columns; ++column) {
    Value *sum = nullptr;
    for (unsigned k = 0; k < inner; ++k) {
      Value *factor =
          CreateShuffleVector(y, SmallVector<int>(rows, column * right + k));
      sum = multiplyAdd(slice(x, k * rows, rows), factor, sum);
    }
    products.push_back(sum);
  }
  return columns == 1 ? products[0] : concatenateVectors(*this, products);
}

/// The determinant of these rows and of as many of the last columns.
Value *Formula::getMinor(ArrayRef<unsigned> rows, unsigned size) {
  Value *sum = nullptr;
  for (auto [position, row] : enumerate(rows)) {
    Value *term = getLane(x, (size - rows.size()) * size + row);
    SmallVector<unsigned> others(rows);
    others.erase(others.begin() + position);
    if (!others.empty())
      term = CreateFMul(term, getMinor(others, size));
    sum = !sum           ? term
          : position % 2 ? CreateFSub(sum, term)
                         : CreateFAdd(sum, term);
  }
  return sum;
}

Value *Formula::expandMatrixOperation(StringRef name) {
  auto getSize = [&](unsigned operand) -> unsigned {
    return cast<ConstantInt>(call->getArgOperand(operand))->getZExtValue();
  };
  // LLVM's intrinsics have other operands than the prelude's functions.
  if (name == "matrix.multiply" && hasSignature(*call, "xxccc"))
    return multiplyMatrices(getSize(2), getSize(3), getSize(3), getSize(4));
  if (name == "matrix.multiply" && hasSignature(*call, "xxcccc"))
    return multiplyMatrices(getSize(2), getSize(3), getSize(4), getSize(5));
  if (name == "matrix.transpose" &&
      (hasSignature(*call, "xcc") || hasSignature(*call, "xc")) &&
      x->getType()->isVectorTy() && getSize(1) && getSize(1) <= getLanes(x))
    return CreateShuffleVector(
        x, createInterleaveMask(getSize(1), getLanes(x) / getSize(1)));
  if (name == "determinant" && hasSignature(*call, "f"))
    for (unsigned size = 1; size <= 4; ++size)
      if (getLanes(x) == size * size)
        return getMinor(to_vector(seq(size)), size);
  return nullptr;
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
