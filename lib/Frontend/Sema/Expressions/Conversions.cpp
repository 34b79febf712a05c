// Makes the nodes that convert a value, and checks initializers.

#include "Frontend/Sema/Sema.h"
#include "LiteralWidths.h"

namespace mlir::hlslres::frontend {

void Sema::warnOfLoss(const Expr &value, TypePtr to) {
  TypePtr from = value.type;
  if (from->numLeaves > to->numLeaves)
    warn(value.at, "conversion",
         "implicit truncation of vector type: " + quote(from) + " becomes " +
             quote(to));
  else if (value.kind == Expr::Literal && isFloat(from->scalar) &&
           isInteger(to->scalar) && to->is(SourceType::Number) &&
           std::trunc(value.constants[0].getReal()) !=
               value.constants[0].getReal())
    warn(value.at, "literal-conversion",
         "this number loses its fraction as " + quote(to));
}

Expr *Sema::selectBase(Expr *object, const Record *base) {
  if (object->isInvalid())
    return object;
  auto path = findBasePath(object->type->record, base);
  if (!path)
    return fail(object->at,
                quote(base->type) + " is no base of " + quote(object->type));
  for (Variable *field : *path) {
    object = makeExpr(Expr::Field, object->at, field->type, object);
    object->variable = field;
    finish(object);
  }
  return object;
}

/// Any other value is returned as it is.
Expr *Sema::readConstantBuffer(Expr *object) {
  const ObjectClass *kind = object->type->object;
  if (!kind || kind->family != ObjectClass::ConstantBuffer)
    return object;
  return makeExpr(Expr::Contents, object->at, object->type->element, object);
}

Expr *Sema::settle(Expr *value) {
  if (value->type->hasLiterals())
    settleLiterals(value, value->type->scalar, types, arena);
  return value;
}

Expr *Sema::convert(Expr *value, TypePtr to, bool isExplicit) {
  Position at = value->at;
  if (value->isInvalid() || !complete(to, at))
    return makeInvalid(at);
  if (value->type->hasLiterals() && !value->isConstant() &&
      !(to->hasLiterals() && to->scalar == value->type->scalar))
    settleLiterals(value, to->scalar, types, arena);

  switch (classify(value->type, to, isExplicit, rules)) {
  case Conversion::None:
    return fail(at, "cannot convert from " + quote(value->type) + " to " +
                        quote(to) +
                        (!isExplicit && classify(value->type, to, true,
                                                 rules) != Conversion::None
                             ? " without a cast"
                             : ""));
  case Conversion::Same:
    return value;
  case Conversion::Plain:
    if (value->kind == Expr::HeapElement)
      value = value->operands[0];
    if (!isExplicit)
      warnOfLoss(*value, to);
    return finish(makeExpr(Expr::Convert, at, to->plain, value));
  case Conversion::ToBase:
    return selectBase(value, to->record);
  case Conversion::FromConstantBuffer:
    return selectBase(readConstantBuffer(value), to->record);
  case Conversion::FromHeap:
    if (value->kind != Expr::HeapElement)
      return fail(at, "an element of a descriptor heap needs its type at once");
    return makeExpr(Expr::HeapElement, at, to, value->operands);
  case Conversion::Flatten:
    value = makeExpr(Expr::Flatten, at, to, value);
    value->isCast = true;
    return finish(value);
  case Conversion::Fill:
    return finish(makeExpr(Expr::Fill, at, to, value));
  }
  llvm_unreachable("every conversion is made");
}

Expr *Sema::convertScalar(Expr *value, Scalar to) {
  if (value->isInvalid())
    return value;
  if (!value->type->isNumeric())
    return convert(value, types.get(to));
  return convert(value, types.withScalar(value->type, to), /*isExplicit=*/true);
}

Expr *Sema::convertCondition(Expr *value) {
  if (value->type->isNumeric() && value->type->numLeaves != 1)
    return fail(value->at, "a condition must be a scalar, not " +
                               quote(value->type) +
                               "; 'any' or 'all' makes it one");
  return convert(value, types.get(Scalar::Bool),
                 /*isExplicit=*/value->type->isNumeric());
}

void Sema::flattenList(const syntax::Expr &written, Exprs &items) {
  for (const syntax::Expr *item : written.operands) {
    if (item->kind == syntax::Expr::List)
      flattenList(*item, items);
    else
      items.push_back(checkExpr(*item));
  }
}

/// Gives each item the type of the leaf that it starts at, where it needs one.
Expr *Sema::makeList(Position at, TypePtr type, MutableArrayRef<Expr *> items) {
  uint64_t given = 0;
  for (Expr *&item : items) {
    // A struct of data takes what a constant buffer holds.
    if (!type->holdsObjects)
      item = readConstantBuffer(item);
    if (item->isInvalid() || type == errorType)
      return makeInvalid(at);
    if (item->type->kind <= SourceType::String || item->type->isUnbounded())
      return fail(item->at, quote(item->type) + " cannot stand in a list");
    given += item->type->numLeaves;
  }
  if (type->isUnbounded()) {
    uint64_t each = std::max<uint64_t>(type->element->numLeaves, 1);
    uint64_t count =
        std::clamp<uint64_t>(llvm::divideCeil(given, each), 1, UINT32_MAX);
    type = checkLimits(types.getArray(type->element, count), at);
    if (type == errorType)
      return makeInvalid(at);
  }
  if (given != type->numLeaves)
    return fail(at, Twine(given < type->numLeaves ? "too few" : "too many") +
                        " elements: " + quote(type) + " takes " +
                        Twine(type->numLeaves) + ", and there are " +
                        Twine(given));

  bool hasObjects =
      !type->holdsOnlyNumbers() || llvm::any_of(items, [](const Expr *item) {
        return !item->type->holdsOnlyNumbers();
      });
  if (hasObjects || llvm::any_of(items, [](const Expr *item) {
        return item->type->hasLiterals() && !item->isConstant();
      })) {
    if (given > limits::operations)
      return fail(at, "this list has more than " + Twine(limits::operations) +
                          " elements");
    SmallVector<TypePtr> wanted;
    visitLeaves(type, [&](TypePtr leaf) {
      return wanted.append(leaf->numLeaves, leaf), true;
    });
    ArrayRef<TypePtr> rest = wanted;
    for (Expr *&item : items) {
      if (item->type->object)
        item = convert(item, rest.front());
      else if (item->type->hasLiterals() && !item->isConstant())
        settleLiterals(item, rest.front()->scalar, types, arena);
      if (item->isInvalid() || !visitLeaves(item->type, [&](TypePtr leaf) {
            return llvm::all_of(llvm::seq(leaf->numLeaves), [&](uint64_t) {
              TypePtr next = rest.consume_front();
              return leaf->object ? isSame(leaf, next) : next->isNumeric();
            });
          }))
        return item->isInvalid()
                   ? item
                   : fail(item->at, quote(item->type) +
                                        " does not fit here in " + quote(type));
    }
  }
  return finish(makeExpr(Expr::Flatten, at, type, items));
}

Expr *Sema::checkInitializer(const syntax::Expr &written, TypePtr type) {
  if (written.kind != syntax::Expr::List) {
    Expr *value = checkExpr(written);
    return type->isUnbounded() && value->type->isAggregate() &&
                   !value->type->isUnbounded()
               ? makeList(written.at, type, value)
               : convert(value, type);
  }
  Exprs items;
  flattenList(written, items);
  return makeList(written.at, type, items);
}

/// Such as `float3(v.xy, 1)` or `Colour(0)`.
Expr *Sema::construct(Position at, TypePtr type,
                      MutableArrayRef<Expr *> arguments) {
  if (!complete(type, at))
    return makeInvalid(at);
  if (arguments.size() == 1 && (!type->isNumeric() || type->numLeaves == 1))
    return convert(arguments[0], type, /*isExplicit=*/true);
  if (isA(type, ObjectClass::Query) && arguments.empty())
    return makeExpr(Expr::Fill, at, type);
  if (isA(type, ObjectClass::Unlowered))
    return fail(at, "'" + type->object->name + "' is not supported");
  if (!type->isNumeric())
    return fail(at, quote(type) + " has no constructor; use a list in braces");
  return makeList(at, type->plain, arguments);
}

} // namespace mlir::hlslres::frontend
