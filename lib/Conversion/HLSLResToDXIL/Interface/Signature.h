// One signature of an entry point, packed into registers.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_SIGNATURE_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_SIGNATURE_H

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres::to_dxil {

/// For a scalar of at most 32 bits; a boolean is stored as a word.
dxil::ComponentType getComponentType(Type scalar, bool isSigned);

struct Signature {
  struct Variable {
    Semantic semantic;
    /// Its place among the elements; meaningless if it has none.
    uint32_t id;
    uint32_t rows;
    /// Of what is loaded or stored: 16 bits for minimum precision.
    Type scalar;
    bool isSigned, isInput;
    std::optional<Rate> rate;
  };

  /// Gives the variables the registers that DXC would, so that a stage of ours
  /// links with one of DXC's. Reports what the stage cannot exchange.
  LogicalResult pack(EntryPointOp entry, dxil::SignatureKind kind,
                     SymbolTable &symbols);

  bool hasMinimumPrecision = false;
  SmallVector<Attribute> elements;
  DenseMap<StringAttr, Variable> variables;
};

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_SIGNATURE_H
