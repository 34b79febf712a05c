// Verifiers of wave operations.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult WaveReduceOp::verify() {
  WaveReduction kind = getKind();
  Type scalar = getElementTypeOrSelf(getType());
  bool takesAny = kind == WaveReduction::Sum || kind == WaveReduction::Product;
  bool takesFloat = kind == WaveReduction::FMin || kind == WaveReduction::FMax;
  if (scalar.isInteger(1) ||
      (!takesAny && takesFloat != isa<FloatType>(scalar)))
    return emitOpError("'") << stringifyEnum(kind) << "' takes "
                            << (takesAny     ? "numbers"
                                : takesFloat ? "floats"
                                             : "integers")
                            << ", not " << scalar;
  if (getPrefix() && !takesAny)
    return emitOpError("only 'sum' and 'product' have a 'prefix' form, not '")
           << stringifyEnum(kind) << "'";
  return success();
}

LogicalResult WaveMultiPrefixOp::verify() {
  WaveReduction kind = getKind();
  bool isBitwise = kind >= WaveReduction::And;
  if (!isBitwise && kind > WaveReduction::Product)
    return emitOpError("takes 'sum', 'product', 'and', 'or' or 'xor', not '")
           << stringifyEnum(kind) << "'";
  if (getType().isInteger(1) || (isBitwise && !getType().isInteger()))
    return emitOpError("'")
           << stringifyEnum(kind) << "' takes "
           << (isBitwise ? "integers" : "numbers") << ", not " << getType();
  return success();
}
