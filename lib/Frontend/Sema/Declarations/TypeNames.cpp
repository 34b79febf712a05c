// Finds the type that the source spells.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

std::optional<int64_t> Sema::evaluateInteger(const syntax::Expr &written,
                                             StringRef what) {
  Expr *value = checkExpr(written);
  if (value->isConstant() && value->type->isNumeric() &&
      value->type->numLeaves == 1 && !isFloat(value->type->scalar))
    return value->constants[0].getInteger();
  if (!value->isInvalid())
    error(written.at, what + " must be a constant integer");
  return std::nullopt;
}

TypePtr Sema::resolveType(const syntax::TemplateArgument &argument) {
  if (argument.type)
    return resolveType(*argument.type);
  if (argument.value->kind != syntax::Expr::Named || argument.value->type)
    return failType(argument.value->at,
                    "this template argument must be a type");
  return resolveType(
      syntax::Type{argument.value->at, Specifiers::None, argument.value->name});
}

/// `vector<T, N>` and `matrix<T, R, C>`.
TypePtr Sema::resolveShape(StringRef name, const syntax::NamePart &part) {
  bool isMatrix = name == "matrix";
  if (part.arguments.size() > 2U + isMatrix)
    return failType(part.at, "too many template arguments for '" + name + "'");
  TypePtr scalar = part.arguments.empty() ? types.get(Scalar::Float)
                                          : resolveType(part.arguments[0]);
  if (scalar == errorType)
    return scalar;
  if (!scalar->is(SourceType::Number))
    return failType(part.at, "a " + name + " cannot hold " + quote(scalar));
  uint8_t sizes[] = {4, 4};
  for (size_t index = 1; index < part.arguments.size(); ++index) {
    const syntax::TemplateArgument &argument = part.arguments[index];
    if (!argument.value)
      return failType(argument.type->at,
                      "this template argument must be a number");
    std::optional<int64_t> size = evaluateInteger(*argument.value, "a size");
    if (size && (*size < 1 || *size > 4))
      error(argument.value->at,
            "the size of a " + name + " must be from 1 to 4");
    if (!size || *size < 1 || *size > 4)
      return errorType;
    sizes[index - 1] = *size;
  }
  SourceType shape =
      *(isMatrix ? types.getMatrix(scalar->scalar, sizes[0], sizes[1])
                 : types.getVector(scalar->scalar, sizes[0]));
  shape.normalization = scalar->normalization;
  return types.get(shape);
}

/// Whether four words can hold it, as numbers of one kind.
static bool fitsTexel(TypePtr type) {
  return (type->is(SourceType::Number) || type->is(SourceType::Vector) ||
          type->is(SourceType::Enum)) &&
         type->numLeaves * getBits(type->scalar) <= 128;
}

TypePtr Sema::resolveObject(const ObjectClass &object,
                            const syntax::NamePart &part) {
  ArrayRef<syntax::TemplateArgument> arguments = part.arguments;
  bool isTexel = object.arguments == ObjectClass::Texel ||
                 object.arguments == ObjectClass::Samples;
  size_t most = object.arguments == ObjectClass::None ? 0
                : llvm::is_contained({ObjectClass::Texel, ObjectClass::Data},
                                     object.arguments)
                    ? 1
                    : 2;
  if (arguments.size() > most)
    return failType(part.at,
                    "too many template arguments for '" + object.name + "'");
  if (arguments.empty() && most != 0 && !isTexel)
    return failType(part.at, "'" + object.name + "' needs template arguments");

  TypePtr element = isTexel ? types.getVector(Scalar::Float, 4) : nullptr;
  if (!arguments.empty() && object.arguments != ObjectClass::Flags)
    element = resolveType(arguments.consume_front());
  uint32_t count = 0;
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    std::optional<int64_t> number = evaluateArgument(argument);
    if (!number)
      return errorType;
    if (index != 0 && *number != 0)
      return failType(
          part.at, "these flags need shader model 6.9, which is not supported");
    count |= *number;
  }
  if (object.family == ObjectClass::Patch && count == 0)
    return failType(part.at,
                    "a patch needs a number of control points above 0");
  if (object.family == ObjectClass::FeedbackTexture &&
      !symbolizeFeedbackKind(count))
    return failType(part.at,
                    "a feedback texture takes SAMPLER_FEEDBACK_MIN_MIP or "
                    "SAMPLER_FEEDBACK_MIP_REGION_USED");
  if (!element)
    return types.getObject(&object, nullptr, count);
  if (!complete(element, part.at))
    return errorType;

  if (object.family == ObjectClass::StructuredBuffer &&
      element->is(SourceType::Matrix) && options.ignoresElementOrder)
    element = element->plain;
  if (object.family == ObjectClass::InlineOperand)
    return (object.arguments == ObjectClass::Data
                ? isA(element, object.family) && element->element->isNumeric()
                : element->numLeaves == 1 && element->isNumeric() &&
                      !isFloat(element->scalar))
               ? types.getObject(&object, element, count)
               : failType(part.at, "'" + object.name + "' cannot take " +
                                       quote(element));
  auto refuse = [&](StringRef reason) {
    return failType(part.at, "'" + object.name + "' cannot hold " +
                                 quote(element) + ": " + reason);
  };
  if (isTexel && !fitsTexel(element))
    return refuse("a texel is a scalar or a vector of at most 16 bytes");
  if (object.family == ObjectClass::ConstantBuffer && !element->record)
    return refuse("it takes a struct");
  if (object.family != ObjectClass::ConstantBuffer && element->holdsObjects)
    return refuse("a resource cannot be an element");
  if (element->isUnbounded() || element->kind <= SourceType::String)
    return refuse("an element must have a size");
  return checkLimits(types.getObject(&object, element, count), part.at);
}

TypePtr Sema::getBuiltinStruct(StringRef name) {
  using Fields = SmallVector<std::pair<StringRef, unsigned>>;
  Record *record = makeRecord(source.words.get(name), 0);
  record->fullName = name;
  for (auto [text, lanes] :
       name == "RayDesc"
           ? Fields{{"Origin", 3}, {"TMin", 1}, {"Direction", 3}, {"TMax", 1}}
           : Fields{{"barycentrics", 2}})
    addField(*record, *arena.make<Variable>(
                          Entity{Entity::Variable, source.words.get(text), 0,
                                 types.getLanes(Scalar::Float, lanes)}));
  TypeTable::complete(*record->type);
  return record->type;
}

/// Null if the name is none of them.
TypePtr Sema::resolveBuiltinType(StringRef name, const syntax::NamePart &part) {
  bool isPlain = !part.hasArguments && name.size() == part.word->text.size();
  if (auto known = builtinTypes.find(part.word);
      isPlain && known != builtinTypes.end())
    return known->second;
  if (name == "vector" || name == "matrix")
    return resolveShape(name, part);
  if (name == "vk::BufferPointer")
    return resolvePointer(part);
  if (name == "vk::SpirvType" || name == "vk::SpirvOpaqueType")
    return resolveInlineType(name, part);
  // Every value is passed by its id.
  if (name == "vk::ext_result_id" && part.arguments.size() == 1)
    return resolveType(part.arguments[0]);
  if (const ObjectClass *object = findObjectClass(name))
    return resolveObject(*object, part);
  if (!isPlain)
    return nullptr;

  TypePtr type = nullptr;
  if (std::optional<NumericName> numeric = parseNumericName(name)) {
    std::optional<Scalar> scalar = numeric->getScalar(options.has16BitTypes);
    if (!scalar)
      return failType(part.at, "'" + name + "' needs -enable-16bit-types");
    type = types.get({numeric->kind, *scalar, numeric->rows, numeric->columns});
  } else if (isFlagTypeName(name)) {
    type = types.get(Scalar::UInt);
  } else if (name == "void" || name == "string") {
    type = types.get(name == "void" ? SourceType::Void : SourceType::String);
  } else if (name == "RayDesc" ||
             name == "BuiltInTriangleIntersectionAttributes") {
    type = getBuiltinStruct(name);
  }
  return builtinTypes[part.word] = type;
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
  if (orientation == Orientation::Unset && inner->is(SourceType::Matrix))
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

TypePtr Sema::resolveType(const syntax::Type &written) {
  auto level = nest(written.at);
  if (source.hasGivenUp())
    return errorType;
  source.numTraces += written.definition != nullptr;
  if (written.definition)
    return written.definition->kind == syntax::Decl::Enum
               ? checkEnum(*written.definition)
               : checkRecord(*written.definition);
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
    return failType(written.at,
                    quote(type) + " is not declared with this keyword");
  return applyDimensions(applySpecifiers(type, written), written.dimensions,
                         written.at);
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
