// Which types convert to which, and what they have in common. These need no
// scope and report nothing.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_RULES_H
#define HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_RULES_H

#include "Frontend/AST/LanguageRules.h"
#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// The scalar in which an operator computes with both.
Scalar combine(Scalar a, Scalar b);
/// The same by C's usual arithmetic conversions.
Scalar combineAsC(Scalar a, Scalar b);
/// The scalar of a vector or matrix type that an operation makes. As in DXC, a
/// `half` of 32 bits becomes a `float` there, which only overloads can tell.
inline Scalar getLaneScalar(Scalar scalar) {
  return scalar == Scalar::WideHalf ? Scalar::Float : scalar;
}
/// An enumeration counts as a `bool` does: it takes the other's type.
Scalar combineScalars(TypePtr a, TypePtr b);

/// Whether a numeric type can be spread, cut or regrouped into another.
bool fitsShape(TypePtr from, TypePtr to);
/// The one of the two whose shape an operator's result has; null if neither.
TypePtr combineShapes(TypePtr a, TypePtr b);
/// Which of the source's scalars a converted value has at `index`.
unsigned getSourceIndex(TypePtr from, TypePtr to, unsigned index);

/// The bases that lead from one struct to another, outermost first.
std::optional<SmallVector<Variable *>> findBasePath(const Record *from,
                                                    const Record *to);

enum class Conversion {
  None,
  Same,
  /// Between numeric types, or to `void`.
  Plain,
  ToBase,
  FromConstantBuffer,
  FromHeap,
  Flatten,
  Fill,
};
Conversion classify(TypePtr from, TypePtr to, bool isExplicit,
                    const LanguageRules &rules);

/// What overload resolution adds up for an argument; less is better.
uint64_t getConversionCost(TypePtr from, TypePtr to);

/// The size in a structured buffer.
uint64_t getSizeInBytes(TypePtr type);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_RULES_H
