// Checks members, swizzles and subscripts, and whether they can be written.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

Expr *Sema::selectField(Expr *object, Variable &field, Position at) {
  Expr *result =
      makeExpr(Expr::Field, at, field.type, selectBase(object, field.owner));
  result->variable = &field;
  return finish(result);
}

/// Reads `xyz` or `rgb`, and for a matrix `_m00_m11` or `_11_22`.
static std::optional<SmallVector<Lane, 4>> readLanes(StringRef text,
                                                     bool isMatrix) {
  SmallVector<Lane, 4> lanes;
  StringRef letters = text.find_first_of("xyzw") == 0 ? "xyzw" : "rgba";
  bool countsFromZero = text.starts_with("_m");
  while (!text.empty() && lanes.size() < 4) {
    if (!isMatrix) {
      lanes.push_back({0, uint8_t(letters.find(text.front()))});
      text = text.drop_front();
      continue;
    }
    if (!text.consume_front(countsFromZero ? "_m" : "_") || text.size() < 2)
      return std::nullopt;
    char first = countsFromZero ? '0' : '1';
    lanes.push_back({uint8_t(text[0] - first), uint8_t(text[1] - first)});
    text = text.drop_front(2);
  }
  return text.empty() ? std::optional(lanes) : std::nullopt;
}

Expr *Sema::checkSwizzle(Expr *value, const syntax::NamePart &name) {
  TypePtr type = value->type;
  auto lanes = readLanes(name.word->text, type->is(SourceType::Matrix));
  if (!lanes || llvm::any_of(*lanes, [&](Lane lane) {
        return lane.row >= type->rows || lane.column >= type->columns;
      }))
    return fail(name.at,
                quote(type) + " has no component '" + name.word->text + "'");
  // DXC makes a scalar a vector first.
  Scalar scalar = lanes->size() > 1 || type->is(SourceType::Number)
                      ? getLaneScalar(type->scalar)
                      : type->scalar;
  Expr *result = makeExpr(Expr::Swizzle, name.at,
                          types.getLanes(scalar, lanes->size()), value);
  result->lanes = arena.copy(*lanes);
  return finish(result);
}

/// `object` is a struct. The result is empty after an error.
Entities Sema::findMembers(Expr *&object, const syntax::Name &name) {
  Scope *within = object->type->record->scope;
  if (!complete(object->type, name.last().at))
    return {};
  if (name.isQualified()) {
    auto inside = enter(within);
    within = resolveQualifiers(name);
    if (within && !within->record)
      error(name.last().at, "this qualifier is no struct");
    if (!within || !within->record)
      return {};
    object = selectBase(object, within->record);
  }
  Entities found = lookUpIn(*within, name.last().word, /*wantsType=*/false);
  if (found.empty())
    reportUnknown(name, "no member named", within);
  return found;
}

Expr *Sema::checkMember(Expr *object, const syntax::Name &name) {
  const syntax::NamePart &part = name.last();
  StringRef text = part.word->text;
  object = readConstantBuffer(object);
  TypePtr type = object->type;
  if (object->isInvalid())
    return object;
  if (type->isNumeric())
    return checkSwizzle(object, part);
  if (text == "Length" &&
      (isA(type, ObjectClass::Patch) ||
       (type->is(SourceType::Array) && rules.hasArrayLength)))
    return makeLiteral(part.at, types.get(Scalar::UInt), {type->size});
  if (type->object && ((text == "mips" && type->object->hasMips()) ||
                       (text == "sample" && type->object->isMultisampled())))
    return makeExpr(Expr::Element, part.at,
                    types.getObject(findObjectClass("texture levels"), nullptr),
                    object);
  if (!type->record)
    return fail(part.at, "no member named '" + text + "' in " + quote(type));

  Meaning meaning{findMembers(object, name)};
  if (meaning.entities.empty())
    return makeInvalid(part.at);
  auto *field = dyn_cast<Variable>(meaning.entities.front());
  if (field && field->storage == Variable::Field)
    return selectField(object, *field, part.at);
  return checkName(name, meaning);
}

Expr *Sema::subscriptObject(Position at, Expr *object, Expr *index) {
  TypePtr type = object->type, word = types.get(Scalar::UInt);
  const ObjectClass &kind = *type->object;
  auto getCoordinates = [&](TypePtr texture) {
    return convert(index, types.getLanes(Scalar::UInt,
                                         texture->object->getNumCoordinates()));
  };
  switch (kind.family) {
  case ObjectClass::Texture:
  case ObjectClass::TypedBuffer:
  case ObjectClass::StructuredBuffer:
    if (kind.isCube() || kind.role)
      break;
    return makeExpr(Expr::Element, at, type->element,
                    {object, getCoordinates(type)});
  case ObjectClass::Levels:
    if (object->kind != Expr::Element)
      break;
    return makeExpr(Expr::Element, at,
                    types.getObject(findObjectClass("texture level"), nullptr),
                    {object->operands[0], convert(index, word)});
  case ObjectClass::Level: {
    if (object->kind != Expr::Element ||
        object->operands[0]->type->object->isCube())
      break;
    Expr *texture = object->operands[0];
    return makeExpr(
        Expr::Element, at, texture->type->element,
        {texture, getCoordinates(texture->type), object->operands[1]});
  }
  case ObjectClass::Heap:
    return makeExpr(
        Expr::HeapElement, at,
        types.getObject(findObjectClass((kind.name + " element").str()),
                        nullptr),
        convert(index, word));
  case ObjectClass::Unlowered:
    if (StringRef name = kind.name;
        name.consume_back("Array") && name.ends_with("NodeOutput"))
      return makeExpr(Expr::Element, at,
                      types.getObject(findObjectClass(name), type->element),
                      {object, convert(index, word)});
    if (!kind.name.ends_with("Records"))
      break;
    [[fallthrough]];
  case ObjectClass::Patch:
    return makeExpr(Expr::Element, at, type->element,
                    {object, convert(index, word)});
  default:
    break;
  }
  return fail(at, quote(type) + " has no subscript");
}

Expr *Sema::checkSubscript(Position at, Expr *whole, Expr *index) {
  if (whole->isInvalid() || index->isInvalid())
    return makeInvalid(at);
  TypePtr type = whole->type;
  if (type->object)
    return subscriptObject(at, whole, index);
  Expr *operands[] = {whole, index};
  if (Expr *call = type->record ? callOperator(at, "[]", operands) : nullptr)
    return call;
  if (!type->is(SourceType::Array) && !type->is(SourceType::Vector) &&
      !type->is(SourceType::Matrix))
    return fail(at, quote(type) + " has no subscript");
  if (!index->type->isNumeric())
    return fail(index->at, "an index cannot be " + quote(index->type));

  bool isMatrix = type->is(SourceType::Matrix);
  index = convert(
      index,
      types.get(isSigned(index->type->scalar) ? Scalar::Int : Scalar::UInt),
      /*isExplicit=*/index->type->numLeaves == 1);
  // In a template's instance, such code may stand behind a constant condition.
  if (type->is(SourceType::Vector) && !instantiation && index->isConstant() &&
      index->constants[0].bits >= type->columns)
    return fail(index->at, "the index " +
                               Twine(index->constants[0].getInteger()) +
                               " is outside " + quote(type));
  return finish(makeExpr(Expr::Index, at,
                         type->element ? type->element
                         : isMatrix
                             ? types.getVector(type->scalar, type->columns)
                             : types.get(type->scalar),
                         {whole, index}));
}

std::string Sema::findWriteFault(Expr &target) {
  for (Expr *part = &target;; part = part->operands[0]) {
    // A cast that only cuts names the lanes that it keeps.
    if (TypePtr from =
            part->kind == Expr::Convert ? part->operands[0]->type : nullptr;
        from && part->type->isNumeric() && from->scalar == part->type->scalar &&
        from->numLeaves >= part->type->numLeaves) {
      SmallVector<Lane> lanes;
      for (unsigned index : llvm::seq(part->type->getNumScalars())) {
        unsigned own = getSourceIndex(from, part->type, index);
        lanes.push_back(
            {uint8_t(own / from->columns), uint8_t(own % from->columns)});
      }
      part->kind = Expr::Swizzle;
      part->lanes = arena.copy(lanes);
    }
    switch (part->kind) {
    case Expr::Swizzle:
      for (auto [index, lane] : llvm::enumerate(part->lanes))
        for (Lane other : part->lanes.take_front(index))
          if (lane.row == other.row && lane.column == other.column)
            return "a swizzle that repeats a component cannot be written";
      continue;
    case Expr::Field:
      if (part->variable->has(Specifiers::Const))
        return ("the member '" + part->variable->getName() + "' is const")
            .str();
      continue;
    case Expr::Index:
      continue;
    case Expr::Assign:
    case Expr::Update:
      part->givesTarget = true;
      return "";
    case Expr::BuiltinCall:
      // That of a work graph's record gives the record itself.
      if (part->builtin->name != "Get")
        return "this expression cannot be written";
      [[fallthrough]];
    case Expr::Element:
      if (TypePtr object = part->operands[0]->type;
          !object->object->has(ResourceFlags::Writable))
        return quote(object) + " cannot be written";
      return "";
    case Expr::Contents:
      return part->operands[0]->type->object
                 ? "a constant buffer cannot be written"
                 : "";
    case Expr::Reference: {
      const Variable &variable = *part->variable;
      std::string name = ("'" + variable.getName() + "'").str();
      if (variable.has(Specifiers::Const) ||
          variable.storage == Variable::Specialization)
        return name + " is const";
      if (variable.storage == Variable::Uniform && !rules.writesUniforms)
        return name + " cannot be written, because a global that is not "
                      "'static' is constant";
      return "";
    }
    default:
      return "this expression cannot be written";
    }
  }
}

void Sema::markModified(const Expr &target) {
  const Expr *whole = target.getWhole();
  if (whole->kind != Expr::Reference)
    return;
  whole->variable->isModified = true;
  noteChange(*whole->variable);
}

bool Sema::requireWritable(Expr &target) {
  if (target.isInvalid())
    return false;
  std::string fault = findWriteFault(target);
  if (!fault.empty())
    return error(target.at, fault), false;
  markModified(target);
  return true;
}

void Sema::mentionCounter(const Expr &buffer) {
  const Expr *whole = buffer.getWhole();
  const ObjectClass *object = buffer.type->getInnermost()->object;
  if (object && object->has(ResourceFlags::Counter) && !object->role &&
      whole->kind == Expr::Reference)
    body.function->counterMentions.push_back(whole->variable);
}

} // namespace mlir::hlslres::frontend
