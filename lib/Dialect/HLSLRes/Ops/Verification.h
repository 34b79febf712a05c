// Checks and folds that several op families share.

#ifndef HLSLRES_LIB_DIALECT_HLSLRES_OPS_VERIFICATION_H
#define HLSLRES_LIB_DIALECT_HLSLRES_OPS_VERIFICATION_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::hlslres {

/// Whether the type is a scalar of 16, 32 or 64 bits, or 2 to 4 of them.
bool isBufferData(Type type);
inline constexpr StringLiteral bufferDataRule =
    "a scalar of 16, 32 or 64 bits, or a vector of 2 to 4 of them";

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

/// Checks that `payload` is a whole struct that another shader can read.
LogicalResult verifyPayload(Operation *op, TypedValue<RefType> payload);

/// Returns the stage variable of an access to one row, or null after an error.
/// The row must have `type`, unless that is null.
StageVariableOp findStageRow(Operation *op, FlatSymbolRefAttr name, Value row,
                             Type type, SymbolTableCollection &symbols);

/// For a message: "[1, 2]", or "none".
inline std::string describeNumbers(std::optional<ArrayRef<int32_t>> numbers) {
  return numbers ? llvm::formatv("[{0}]", llvm::make_range(numbers->begin(),
                                                           numbers->end()))
                       .str()
                 : "none";
}

/// Returns the `SymbolOp` that `user` names, or null after an error.
template <typename SymbolOp>
SymbolOp lookUpOrReport(SymbolTableCollection &symbols, Operation *user,
                        FlatSymbolRefAttr name, StringRef kind) {
  Operation *found = symbols.lookupNearestSymbolFrom(user, name);
  if (auto symbol = dyn_cast_if_present<SymbolOp>(found))
    return symbol;
  InFlightDiagnostic error = user->emitOpError() << name << " is not " << kind;
  if (found)
    error << ", but a '" << found->getName() << "'";
  else
    error << "; nothing has that name";
  return {};
}

/// Ends `error` with a note at the declaration that it is about.
inline LogicalResult noteDeclaration(InFlightDiagnostic &&error,
                                     Operation *declaration) {
  error.attachNote(declaration->getLoc()) << "declared here";
  return failure();
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DIALECT_HLSLRES_OPS_VERIFICATION_H
