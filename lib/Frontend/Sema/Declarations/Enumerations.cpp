// Checks enumerations, and chooses the integer that stores each.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

/// As in C, it has a sign only if a value needs one.
static Scalar findScalarToHold(ArrayRef<Entity *> enumerators) {
  int64_t least = 0;
  uint64_t most = 0;
  for (const Entity *enumerator : enumerators) {
    Constant value = enumerator->value->constants[0];
    if (isSigned(enumerator->type->scalar) && value.getInteger() < 0)
      least = std::min(least, value.getInteger());
    else
      most = std::max(most, value.bits);
  }
  if (least == 0)
    return llvm::isUInt<32>(most) ? Scalar::UInt : Scalar::UInt64;
  return llvm::isInt<32>(least) && llvm::isUInt<31>(most) ? Scalar::Int
                                                          : Scalar::Int64;
}

/// Each is a plain integer to those that follow it: a `stored`, or without
/// that what its own value is.
SmallVector<Entity *> Sema::declareEnumerators(const syntax::Decl &declaration,
                                               TypePtr stored) {
  SmallVector<Entity *> enumerators;
  Constant next;
  Scalar scalar = Scalar::Int;
  for (const syntax::Declarator &written : declaration.declarators) {
    if (written.initializer) {
      Expr *value = checkExpr(*written.initializer);
      next = {uint64_t(
          requireInteger(*value, written.initializer->at, "an enumerator")
              .value_or(0))};
      scalar = isInteger(value->type->scalar)
                   ? combine(value->type->scalar, Scalar::Int)
                   : Scalar::Int;
    }
    if (fit(next, scalar).bits != next.bits)
      scalar = Scalar::Int64;
    TypePtr type = stored ? stored : types.get(scalar);
    enumerators.push_back(arena.make<Entity>(
        Entity::Value, written.name.last().word, written.at, type,
        makeLiteral(written.at, type, fit(next, type->scalar))));
    declare(enumerators.back());
    ++next.bits;
  }
  return enumerators;
}

TypePtr Sema::checkEnum(const syntax::Decl &declaration) {
  if (!rules.hasEnums)
    return failType(declaration.at, "enumerations need HLSL 2017");
  const Word *name =
      declaration.name.empty() ? nullptr : declaration.name.last().word;
  bool isScoped = declaration.keyword == Keyword::Class;
  TypePtr stored = declaration.type ? resolveType(*declaration.type)
                                    : types.get(Scalar::Int);
  if (stored == errorType)
    return stored;
  if (!stored->is(SourceType::Number) || isFloat(stored->scalar))
    return failType(declaration.at,
                    "an enumeration cannot be stored as " + quote(stored));

  TypePtr type = nullptr;
  // One that has only been announced gets its enumerators now.
  for (const Entity *known : scope->names.lookup(name))
    if (known->kind == Entity::Type && known->type->enumeration &&
        (known->type->enumeration->scope->names.empty() ||
         !declaration.hasBody))
      type = known->type;
  SourceType *created = type ? nullptr : types.createUnique(SourceType::Enum);
  if (created) {
    created->scalar = stored->scalar;
    created->enumeration = arena.make<Enumeration>(
        (scope->prefix + (name ? name->text : "(unnamed enum)")).str(),
        makeScope(scope, name), isScoped);
    declare(makeTypeName(name, declaration.at, type = created));
  }

  Scope &outer = *scope;
  auto inside = enter(type->enumeration->scope);
  bool followsValues =
      created && declaration.hasBody && !declaration.type && !isScoped;
  SmallVector<Entity *> enumerators =
      declareEnumerators(declaration, followsValues ? nullptr : stored);
  if (followsValues)
    created->scalar = findScalarToHold(enumerators);
  for (Entity *enumerator : enumerators) {
    enumerator->type = type;
    if (!type->enumeration->isScoped)
      declare(enumerator, outer);
  }
  return type;
}

} // namespace mlir::hlslres::frontend
