// The calls that have no operation of their own in hlslres.

#ifndef HLSLRES_LIB_IMPORT_TRANSLATE_FORMULA_H
#define HLSLRES_LIB_IMPORT_TRANSLATE_FORMULA_H

#include "FunctionImporter.h"
#include "Utils/Math/Formulas.h"

namespace mlir::hlslres::importer {

/// Builds the formula of one call, whose first operands are x, y and z.
struct Formula : MathBuilder {
  Formula(FunctionImporter &function, llvm::CallInst &call, ValueRange operands,
          Type type);

  /// Combines the lanes of `vector` in their order, after `start` if given.
  Value reduce(Value vector, StringRef opName, Value start = {});
  /// The value of an operand that the signature says is a constant.
  unsigned getNumber(unsigned operand) const {
    return cast<llvm::ConstantInt>(call.getArgOperand(operand))->getZExtValue();
  }

  llvm::CallInst &call;
  /// Of the first result.
  Type type;
  Value x, y, z;
};

/// For one of LLVM's own intrinsics. None if it has no formula.
Values expandIntrinsic(Formula &b, llvm::Intrinsic::ID id);

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_TRANSLATE_FORMULA_H
