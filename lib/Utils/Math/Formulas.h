// HLSL's functions in terms of simpler ones.

#ifndef HLSLRES_LIB_UTILS_MATH_FORMULAS_H
#define HLSLRES_LIB_UTILS_MATH_FORMULAS_H

#include "MathBuilder.h"

namespace mlir::hlslres::formulas {

/// Of any number of floats or integers.
Value dot(MathBuilder &b, Value x, Value y);
/// -1, 0 or 1 as integers of type `scalar`; `isBelow` may be null.
Value sign(MathBuilder &b, Type scalar, Value isAbove, Value isBelow);
Value step(MathBuilder &b, Value edge, Value x);
Value faceForward(MathBuilder &b, Value normal, Value incident, Value side);
/// At the origin HLSL gives pi/2, and C 0.
Value arcTangent2(MathBuilder &b, Value y, Value x, bool isZeroAtOrigin);
/// Through integers of the same width, or the words of a double.
Value copySign(MathBuilder &b, Value size, Value sign);
/// `dot4add_i8packed` and `dot4add_u8packed`.
Value packedDot(MathBuilder &b, Value x, Value y, Value sum, bool isSigned);

/// A matrix as one vector, column by column.
struct Matrix {
  Value lanes;
  unsigned rows, columns;
};
/// The longer of the inner dimensions is cut.
Value multiply(MathBuilder &b, Matrix left, Matrix right);
Value transpose(MathBuilder &b, Matrix matrix);
Value determinant(MathBuilder &b, Matrix matrix);

/// Spells out `op`, whose operands `b` has. A dot product within it stays one
/// operation if `keepsDot`.
Value spellOut(MathBuilder &b, CompoundMathOpInterface op, bool keepsDot);

/// Whether each lane is a constant.
bool isConstant(Value value);

} // namespace mlir::hlslres::formulas

#endif // HLSLRES_LIB_UTILS_MATH_FORMULAS_H
