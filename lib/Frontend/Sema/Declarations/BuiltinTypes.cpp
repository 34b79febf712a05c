// Makes the types that need no declaration from their names and arguments.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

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

} // namespace mlir::hlslres::frontend
