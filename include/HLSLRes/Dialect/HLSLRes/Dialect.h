// The hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_DIALECT_H
#define HLSLRES_DIALECT_HLSLRES_DIALECT_H

#include "HLSLRes/Dialect/HLSLRes/PatternSet.h"
#include "mlir/IR/Dialect.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h.inc"

#endif // HLSLRES_DIALECT_HLSLRES_DIALECT_H
