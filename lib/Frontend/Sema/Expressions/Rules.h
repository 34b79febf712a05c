// Which types convert to which, and what they have in common. These need no
// scope and report nothing.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_RULES_H
#define HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_RULES_H

#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// All that differs between the versions of the language.
struct LanguageRules {
  LanguageRules(unsigned version, bool isBackwardCompatible)
      : hasEnums(version >= 2017), hasBitFields(version >= 2021),
        overloadsOperators(version >= 2021), skipsOperands(version >= 2021),
        scopesLoopVariables(version >= 2021),
        tellsStructsApart(version >= 2021), hasLiteralTypes(version <= 2021),
        choosesAsC(version > 2021), hasArrayLength(version <= 2016),
        roundsConstantsAway(version <= 2016),
        multipliesForPowers(version <= 2016),
        endsAtUnrollCount(version <= 2021),
        writesUniforms(version <= 2016 && isBackwardCompatible) {}

  bool hasEnums, hasBitFields, overloadsOperators;
  /// `&&`, `||` and `?:` take scalars, and run only what they must.
  bool skipsOperands;
  bool scopesLoopVariables;
  /// Two structs of the same scalars no longer convert without a cast.
  bool tellsStructsApart;
  /// A number without a suffix waits for a type. In 202x it has the type of C.
  bool hasLiteralTypes;
  /// `?:` of two scalars has the type that it has in C.
  bool choosesAsC;
  bool hasArrayLength;
  /// As in FXC, `round` of a constant takes a half away from zero.
  bool roundsConstantsAway;
  /// As in FXC, `pow` multiplies for a whole constant exponent.
  bool multipliesForPowers;
  /// `[unroll(n)]` ends a loop after n rounds, and is not just a hint.
  bool endsAtUnrollCount;
  bool writesUniforms;
};

/// The scalar in which an operator computes with both.
Scalar combine(Scalar a, Scalar b);
/// The same by C's usual arithmetic conversions, for two different scalars.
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
