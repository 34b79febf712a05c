// Builds integer constants and conversions.

#ifndef HLSLRES_LIB_UTILS_MATH_INTEGERS_H
#define HLSLRES_LIB_UTILS_MATH_INTEGERS_H

#include "mlir/IR/Builders.h"

namespace mlir::hlslres {

Value createWord(OpBuilder &builder, Location loc, uint32_t value);

inline Value createWord(ImplicitLocOpBuilder &builder, uint32_t value) {
  return createWord(builder, builder.getLoc(), value);
}

/// Gives an integer, or each lane, the width of `type`, unless it has it.
Value extendOrTruncate(OpBuilder &builder, Location loc, Value value, Type type,
                       bool isSigned = false);

/// Converts between integers and `index` of any width, without sign.
Value castInteger(ImplicitLocOpBuilder &builder, Value value, Type type);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_MATH_INTEGERS_H
