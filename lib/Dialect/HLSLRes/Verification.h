// Checks and folds that several op families share.

#ifndef HLSLRES_LIB_DIALECT_HLSLRES_VERIFICATION_H
#define HLSLRES_LIB_DIALECT_HLSLRES_VERIFICATION_H

#include "HLSLRes/Dialect/HLSLRes/Interfaces.h"

namespace mlir::hlslres {

/// Whether the type is a scalar of 16, 32 or 64 bits, or 2 to 4 of them.
bool isBufferData(Type type);

LogicalResult verifyMemoryType(function_ref<InFlightDiagnostic()> emitError,
                               Type type);

/// Checks that the scalars of `type`, which may be null, can be what `flags`
/// say.
LogicalResult verifyScalarFlags(function_ref<InFlightDiagnostic()> emitError,
                                Type type, ScalarFlags flags);

/// Checks that the op's path fits its root and ends at `accessed`.
LogicalResult verifyPath(PathOpInterface op, Type accessed);

/// Moves constant indices into the static path; fails if there is none.
LogicalResult foldPath(PathOpInterface op);

LogicalResult verifyWritable(Operation *op, Value handle);

LogicalResult verifyAtomicOperands(Operation *op, AtomicKind kind,
                                   Value compare);

/// Returns the `SymbolOp` that `user` names, or null after an error.
template <typename SymbolOp>
SymbolOp lookUpOrReport(SymbolTableCollection &symbols, Operation *user,
                        FlatSymbolRefAttr name, StringRef kind) {
  auto symbol = symbols.lookupNearestSymbolFrom<SymbolOp>(user, name);
  if (!symbol)
    user->emitOpError() << name << " is not " << kind;
  return symbol;
}

/// Ends `error` with a note at the declaration that it is about.
inline LogicalResult noteDeclaration(InFlightDiagnostic &&error,
                                     Operation *declaration) {
  error.attachNote(declaration->getLoc()) << "declared here";
  return failure();
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DIALECT_HLSLRES_VERIFICATION_H
