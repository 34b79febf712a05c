// All that differs between the versions of the language.

#ifndef HLSLRES_LIB_FRONTEND_AST_LANGUAGERULES_H
#define HLSLRES_LIB_FRONTEND_AST_LANGUAGERULES_H

namespace mlir::hlslres::frontend {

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

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_AST_LANGUAGERULES_H
