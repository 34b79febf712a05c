// Enumerations and attributes of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_ATTRIBUTES_H
#define HLSLRES_DIALECT_HLSLRES_ATTRIBUTES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/Support/VersionTuple.h"

#include "HLSLRes/Dialect/HLSLRes/Enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "HLSLRes/Dialect/HLSLRes/Attributes.h.inc"

#endif // HLSLRES_DIALECT_HLSLRES_ATTRIBUTES_H
