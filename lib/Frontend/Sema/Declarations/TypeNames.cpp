// Finds the type that the source spells.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

std::optional<int64_t> Sema::requireInteger(const Expr &value, Position at,
                                            StringRef what) {
  if (value.isConstant() && value.type->isNumeric() &&
      value.type->numLeaves == 1 && !isFloat(value.type->scalar))
    return value.constants[0].getInteger();
  if (!value.isInvalid())
    error(at, what + " must be a constant integer");
  return std::nullopt;
}

std::optional<int64_t> Sema::evaluateInteger(const syntax::Expr &written,
                                             StringRef what) {
  return requireInteger(*checkExpr(written), written.at, what);
}

TemplateValue Sema::resolveWithConst(const syntax::TemplateArgument &argument) {
  if (argument.type)
    return resolveWithConst(*argument.type);
  if (argument.value->kind != syntax::Expr::Named || argument.value->type)
    return {
        failType(argument.value->at, "this template argument must be a type")};
  return resolveWithConst(
      syntax::Type{argument.value->at, Specifiers::None, argument.value->name});
}

static std::optional<Scalar> getUnsigned(Scalar scalar) {
  if (!isInteger(scalar))
    return std::nullopt;
  return combine(scalar, getBits(scalar) == 16 ? Scalar::UInt16
                         : isMinimum(scalar)   ? Scalar::Min16UInt
                                               : Scalar::UInt);
}

TypePtr Sema::applySpecifiers(TypePtr type, const syntax::Type &written) {
  using S = Specifiers;
  auto has = [&](S wanted) { return hasAny(written.specifiers, wanted); };
  TypePtr inner = type->getInnermost();
  Orientation orientation = has(S::RowMajor)      ? Orientation::Rows
                            : has(S::ColumnMajor) ? Orientation::Columns
                                                  : inner->orientation;
  if (orientation == Orientation::Unset && inner->is(SourceType::Matrix) &&
      !(options.ignoresElementOrder && instantiation &&
        isDependent(written.name)))
    orientation = source.getOrientation(written.at);
  if (type == errorType ||
      (orientation == inner->orientation &&
       !has(S::Unorm | S::Snorm | S::Coherent | S::Unsigned)))
    return type;

  auto refuse = [&](StringRef words, StringRef needed) {
    return failType(written.at,
                    words + " needs " + needed + ", not " + quote(type));
  };
  if (has(S::RowMajor | S::ColumnMajor) && !inner->is(SourceType::Matrix))
    return refuse("an orientation", "a matrix");
  if (has(S::RowMajor) && has(S::ColumnMajor))
    return failType(written.at, "a matrix cannot have both orientations");
  if (has(S::Unorm | S::Snorm) &&
      !(inner->isNumeric() && isFloat(inner->scalar)))
    return refuse("'unorm' or 'snorm'", "floats");
  if (has(S::Unsigned) && !(inner->isNumeric() && getUnsigned(inner->scalar)))
    return refuse("'unsigned'", "integers");
  if (has(S::Coherent) &&
      !(inner->object && inner->object->has(ResourceFlags::Writable)))
    return refuse("'globallycoherent'", "a writable resource");
  return types.changeInnermost(type, [&](SourceType &changed) {
    changed.orientation = orientation;
    changed.isCoherent |= has(S::Coherent);
    if (has(S::Unorm | S::Snorm))
      changed.normalization =
          has(S::Unorm) ? Normalization::Unorm : Normalization::Snorm;
    if (has(S::Unsigned))
      changed.scalar = *getUnsigned(changed.scalar);
  });
}

TemplateValue Sema::resolveDecltype(const syntax::Expr &operand) {
  const Expr &value = *checkUnevaluated([&] { return checkExpr(operand); });
  const Variable *named =
      value.kind == Expr::Reference || value.kind == Expr::Field
          ? value.variable
          : nullptr;
  bool isName =
      operand.kind == syntax::Expr::Named ||
      (operand.kind == syntax::Expr::Member && value.kind == Expr::Field);
  bool isMemory = value.kind >= Expr::Reference && value.kind <= Expr::Contents;
  if (isName ? named && named->has(Specifiers::Out) : isMemory)
    return {failType(
        operand.at,
        "'__decltype' gives a reference here, and HLSL has no references")};
  if (value.type->hasLiterals())
    return {
        failType(operand.at,
                 "'__decltype' of a number without a suffix is not supported")};
  return {value.type, 0,
          named && (named->has(Specifiers::Const) ||
                    named->storage == Variable::Uniform)};
}

TemplateValue Sema::resolveTypeName(const syntax::Type &written) {
  Meaning meaning = resolve(written.name, /*wantsType=*/true);
  // `struct Later` declares it.
  if (!meaning.type && !meaning.isInvalid && written.name.getPlainWord() &&
      (written.tag == Keyword::Struct || written.tag == Keyword::Class))
    meaning.type =
        checkRecord({syntax::Decl::Record, written.at, {}, written.name});
  if (!meaning.type && !meaning.isInvalid)
    reportUnknown(written.name, "unknown type name");
  TypePtr type = meaning.type ? meaning.type : errorType;
  if (written.tag != Keyword::None && type != errorType &&
      !type->is(written.tag == Keyword::Enum ? SourceType::Enum
                                             : SourceType::Struct))
    type = failType(written.at,
                    quote(type) + " is not declared with this keyword");
  return {type, 0, meaning.isConst};
}

TemplateValue Sema::resolveWithConst(const syntax::Type &written) {
  auto level = nest(written.at);
  if (source.hasGivenUp())
    return {errorType};
  bool isConst = hasAny(written.specifiers, Specifiers::Const);
  source.numTraces += written.definition != nullptr;
  if (written.definition)
    return {written.definition->kind == syntax::Decl::Enum
                ? checkEnum(*written.definition)
                : checkRecord(*written.definition),
            0, isConst};
  TemplateValue named = written.operand ? resolveDecltype(*written.operand)
                                        : resolveTypeName(written);
  return {applyDimensions(applySpecifiers(named.type, written),
                          written.dimensions, written.at),
          0, isConst || named.isConst};
}

bool Sema::isConst(const syntax::Type &written) {
  bool result = hasAny(written.specifiers, Specifiers::Const);
  if (!result &&
      (written.operand || (hasConstAliases && !written.name.empty())))
    tryQuietly([&] { result = resolveWithConst(written).isConst; });
  return result;
}

TypePtr Sema::checkLimits(TypePtr type, Position at) {
  if (type->depth > limits::typeNesting)
    return failType(at, "types are nested more than " +
                            Twine(limits::typeNesting) + " deep");
  if (type->numLeaves >= limits::typeLeaves)
    return failType(at, "a type must have fewer than " +
                            Twine(limits::typeLeaves) + " scalars");
  return type;
}

TypePtr Sema::applyDimensions(TypePtr type,
                              ArrayRef<const syntax::Expr *> sizes,
                              Position at) {
  for (const syntax::Expr *written : llvm::reverse(sizes)) {
    if (!complete(type, at))
      return errorType;
    if (type->isUnbounded() || type->is(SourceType::Void))
      return failType(at, "an array cannot hold " + quote(type));
    std::optional<int64_t> size = 0;
    if (written && !(size = evaluateInteger(*written, "an array's size")))
      return errorType;
    if (written && (*size <= 0 || !llvm::isUInt<32>(*size)))
      return failType(written->at,
                      "an array cannot have " + Twine(*size) + " elements");
    // An array of resources is only a range of registers.
    type = types.getArray(type, *size);
    if (!type->getInnermost()->object || !llvm::isUInt<32>(type->numLeaves) ||
        type->depth > limits::typeNesting)
      type = checkLimits(type, at);
  }
  return type;
}

bool Sema::complete(TypePtr type, Position at) {
  Record *record = type->record;
  if (!record)
    return type != errorType;
  source.numTraces += record->instantiation != nullptr;
  if (!record->isComplete && !record->isBeingDefined && record->instantiation)
    instantiateRecord(*record, at);
  if (!record->isComplete)
    error(at, quote(type) + " is not complete here");
  return record->isComplete;
}

} // namespace mlir::hlslres::frontend
