// Checks structs and their fields.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

Record *Sema::makeRecord(const Word *name, Position at) {
  auto *record = arena.make<Record>();
  if (name)
    record->fullName = (scope->prefix + name->text).str();
  record->name = name;
  record->at = at;
  record->type = types.createUnique(SourceType::Struct);
  record->type->record = record;
  record->scope = makeScope(scope, name);
  record->scope->record = record;
  return record;
}

TypePtr Sema::checkRecord(const syntax::Decl &declaration) {
  const syntax::Name &name = declaration.name;
  if (!name.empty() && name.last().hasArguments)
    return failType(declaration.at, "a specialization needs 'template<>'");
  Scope *home = findHome(name);
  if (!home)
    return errorType;
  const Word *word = name.empty() ? nullptr : name.last().word;
  Record *record = nullptr;
  for (const Entity *known : home->names.lookup(word))
    if (known->kind == Entity::Type && known->type->record)
      record = known->type->record;
  if (record && declaration.hasBody &&
      (record->isComplete || record->isBeingDefined)) {
    error(declaration.at, "redefinition of " + quote(record->type));
    note(record->at, "the previous definition is here");
    return errorType;
  }
  if (!record) {
    record = makeRecord(word, declaration.at);
    declare(makeTypeName(word, declaration.at, record->type));
  }
  if (!declaration.hasBody)
    return record->type;
  defineRecord(*record, declaration);
  return checkLimits(record->type, declaration.at);
}

void Sema::defineRecord(Record &record, const syntax::Decl &declaration) {
  record.at = declaration.at;
  record.isInterface = declaration.keyword == Keyword::Interface;
  record.isBeingDefined = true;
  record.isClass = declaration.keyword == Keyword::Class;
  record.isRayPayload = llvm::any_of(
      checkAttributes(declaration.attributes, OnStruct),
      [](const SourceAttribute &attribute) {
        return attribute.name == "raypayload" || attribute.name == "payload";
      });
  ++numOpenRecords;
  {
    auto inside = enter(record.scope);
    llvm::SaveAndRestore<Record *> outsideBuffers(openBuffer, nullptr);
    for (const syntax::Type *written : declaration.bases) {
      TypePtr base = resolveType(*written);
      if (!complete(base, written->at) ||
          checkLimits(base, written->at) == errorType)
        continue;
      if (!base->record) {
        error(written->at, quote(base) + " cannot be a base");
        continue;
      }
      if (!base->record->isInterface &&
          llvm::any_of(record.fields, [](const Variable *other) {
            return !other->type->record->isInterface;
          }))
        error(written->at,
              "a struct can have only one base that is no interface");
      auto *field = arena.make<Variable>(
          Entity{Entity::Variable, nullptr, written->at, base});
      field->isBase = true;
      addField(record, *field);
    }
    for (const syntax::Decl *member : declaration.members)
      checkDeclaration(*member);
  }
  TypeTable::complete(*record.type);
  record.isBeingDefined = false;
  checkPayload(record);
  if (--numOpenRecords == 0)
    for (Function *method : std::exchange(waitingMethods, {}))
      checkBody(*method);
}

void Sema::addField(Record &record, Variable &field) {
  field.storage = Variable::Field;
  field.owner = &record;
  field.index = record.fields.size();
  record.fields.push_back(&field);
  declare(&field, *record.scope);
}

void Sema::declareField(const syntax::Decl &declaration,
                        const syntax::Declarator &declarator, TypePtr base) {
  Record &record = *scope->record;
  Variable *field = makeVariable(declaration, declarator, base);
  field->storage = Variable::Field;
  if (!complete(field->type, field->at))
    field->type = errorType;
  else if (field->type->isUnbounded())
    field->type = failType(field->at, "a member's array needs a size");
  else if (field->type->depth >= limits::typeNesting ||
           field->type->numLeaves >= limits::typeLeaves)
    field->type = checkLimits(types.getArray(field->type, 1), field->at);
  if (declarator.initializer)
    error(field->at, "a member of a struct cannot have a default value");
  if (record.isInterface)
    error(field->at, "an interface cannot have data");
  if (field->has(Specifiers::Groupshared | Specifiers::In | Specifiers::Out))
    error(field->at, "a member cannot be 'groupshared', 'in' or 'out'");
  checkAnnotations(*field, declarator);

  if (declarator.bitWidth && field->type != errorType) {
    TypePtr type = field->type;
    int64_t width =
        evaluateInteger(*declarator.bitWidth, "a width").value_or(1);
    unsigned available = getBits(type->scalar);
    if (!rules.hasBitFields)
      error(field->at, "bit fields need HLSL 2021");
    else if (!(type->is(SourceType::Number) || type->enumeration) ||
             isFloat(type->scalar))
      error(field->at, "a bit field cannot be " + quote(type));
    else if (width < (field->name ? 1 : 0) || width > available)
      error(field->at,
            "this bit field takes 1 to " + Twine(available) + " bits");
    field->hasNoBits = width == 0;
    field->bitWidth = width;
    const Variable *last =
        record.fields.empty() ? nullptr : record.fields.back();
    if (width != 0 && last && last->bitWidth &&
        getBits(last->type->scalar) == available &&
        last->bitOffset + last->bitWidth + width <= available)
      field->bitOffset = last->bitOffset + last->bitWidth;
  }
  addField(record, *field);
}

} // namespace mlir::hlslres::frontend
