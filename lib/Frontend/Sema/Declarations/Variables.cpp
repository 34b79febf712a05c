// Checks variables, and gathers the uniform ones in their constant buffers.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

Variable *Sema::makeVariable(const syntax::Decl &declaration,
                             const syntax::Declarator &declarator,
                             TypePtr base) {
  auto *variable = arena.make<Variable>(
      Entity{Entity::Variable,
             declarator.name.empty() ? nullptr : declarator.name.last().word,
             declarator.at,
             base ? applyDimensions(base, declarator.dimensions, declarator.at)
                  : nullptr});
  variable->specifiers = declaration.type->specifiers;
  if (isConst(*declaration.type))
    variable->specifiers |= Specifiers::Const;
  variable->attributes =
      checkAttributes(llvm::to_vector(llvm::concat<const syntax::Attribute>(
                          declaration.attributes, declarator.attributes)),
                      OnVariable);
  if (base && base->is(SourceType::Void))
    variable->type = failType(declarator.at, "a variable cannot be 'void'");
  return variable;
}

void Sema::chooseStorage(Variable &variable, bool isInFunction) {
  using S = Specifiers;
  variable.isInFunction = isInFunction;
  if (variable.has(S::Groupshared))
    variable.storage = Variable::Groupshared;
  else if (variable.findAttribute("vk::constant_id") && !isInFunction &&
           (!options.bindsAsDXC || source.isForVulkan()))
    variable.storage = Variable::Specialization;
  else if (variable.has(S::Static))
    variable.storage = Variable::Static;
  else
    variable.storage = isInFunction ? Variable::Local : Variable::Uniform;

  if (variable.has(S::In | S::Out))
    error(variable.at, "only a parameter can be 'in' or 'out'");
  else if (isInFunction && variable.has(S::Groupshared | S::Extern))
    error(variable.at, "a local variable cannot be 'groupshared' or 'extern'");
  else if (variable.has(S::Static) && variable.has(S::Extern | S::Uniform))
    error(variable.at, "a variable cannot be both 'static' and uniform");
}

Variable *Sema::declareVariable(const syntax::Decl &declaration,
                                const syntax::Declarator &declarator,
                                TypePtr base, bool isInFunction) {
  Variable *variable = makeVariable(declaration, declarator, base);
  chooseStorage(*variable, isInFunction);
  variable->fullName = isInFunction ? variable->getName()
                                    : save(scope->prefix + variable->getName());
  if (variable->storage == Variable::Static && !isInFunction)
    variable->initializer = arena.make<Function>();
  llvm::SaveAndRestore inInitializer(body.function, variable->initializer
                                                        ? variable->initializer
                                                        : body.function);
  if (!base) {
    variable->value = settle(checkExpr(*declarator.initializer));
    variable->type = variable->value->type;
    if (variable->type->is(SourceType::Void))
      variable->type = failType(variable->at, "a variable cannot be 'void'");
  }
  // A struct may hold a static of its own type.
  TypePtr type = variable->type;
  if (!(scope->record && type == scope->record->type) &&
      !complete(type, variable->at))
    variable->type = errorType;

  // Before HLSL 2021, the next loop may declare its counter again.
  auto &known = scope->names[variable->name];
  if (!known.empty() && isa<Variable>(known.back()) && known.back()->scope) {
    warn(variable->at, "for-redefinition",
         "'" + variable->getName() + "' hides the variable of an earlier loop");
    known.pop_back();
  }
  declare(variable);
  checkAnnotations(*variable, declarator);
  if (base)
    initializeVariable(*variable, declarator.initializer);

  type = variable->type;
  bool isResource = type->holdsObjects && !type->holdsData;
  if (type->isUnbounded() &&
      !(isResource && variable->storage == Variable::Uniform))
    variable->type =
        failType(variable->at, "this array needs a size or an initializer");
  else if (variable->storage == Variable::Groupshared && type->holdsObjects)
    error(variable->at, "a resource cannot be 'groupshared'");
  else if (variable->storage == Variable::Specialization &&
           !(type->isNumeric() && type->numLeaves == 1 && variable->value &&
             variable->value->isConstant()))
    error(variable->at,
          "a specialization constant is a scalar with a constant value");
  else if (variable->storage == Variable::Uniform)
    addUniform(*variable);
  else if (variable->storage != Variable::Local)
    program.globals.push_back(variable);
  noteChange(*variable);
  return variable;
}

void Sema::initializeVariable(Variable &variable, const syntax::Expr *written) {
  const ObjectClass *object = variable.type->getInnermost()->object;
  if (isA(variable.type, ObjectClass::Subobject) && !options.stage)
    return checkSubobject(variable, written);
  // Its declaration makes the queries.
  variable.isModified |=
      variable.storage != Variable::Uniform && holdsQueries(variable.type);
  if (!written || (object && object->isSkipped()))
    return;
  if (variable.type->is(SourceType::String)) {
    if (Expr *text = written->kind == syntax::Expr::String ? checkExpr(*written)
                                                           : nullptr)
      variable.value = text;
    return;
  }
  llvm::SaveAndRestore naming(initialized, &variable);
  Expr *value = checkInitializer(*written, variable.type);
  if (variable.type->isUnbounded())
    variable.type = value->type;
  // The application gives these their values.
  if (variable.storage == Variable::Uniform ||
      variable.storage == Variable::Groupshared)
    return;
  variable.value = value;
  mentionCounter(*value);
}

void Sema::defineStaticMember(const syntax::Declarator &declarator,
                              TypePtr base) {
  Scope *within = resolveQualifiers(declarator.name);
  if (!within)
    return;
  Entities found =
      lookUpIn(*within, declarator.name.last().word, /*wantsType=*/false);
  auto *variable = found.empty() ? nullptr : dyn_cast<Variable>(found.front());
  if (!variable || variable->storage != Variable::Static)
    return reportUnknown(declarator.name, "there is no static member", within);
  TypePtr type = applyDimensions(base, declarator.dimensions, declarator.at);
  if (type != errorType && !isSame(type, variable->type) &&
      !type->isUnbounded())
    return error(declarator.at, "'" + variable->getName() +
                                    "' is declared as " +
                                    quote(variable->type));
  if (variable->value && declarator.initializer)
    return error(declarator.at,
                 "redefinition of '" + variable->getName() + "'");
  if (!declarator.initializer)
    return;
  auto inside = enter(within);
  llvm::SaveAndRestore inInitializer(body.function, variable->initializer);
  initializeVariable(*variable, declarator.initializer);
  // It is initialized in the order of its definition.
  llvm::erase(program.globals, variable);
  program.globals.push_back(variable);
}

Record *Sema::makeBuffer(const Word *name, Position at, StringRef className) {
  Record *record = makeRecord(name, at);
  record->buffer = arena.make<Variable>(
      Entity{Entity::Variable, name, at,
             types.getObject(findObjectClass(className), record->type)},
      Variable::Uniform);
  record->buffer->fullName = save(record->fullName);
  program.globals.push_back(record->buffer);
  return record;
}

void Sema::checkBuffer(const syntax::Decl &declaration) {
  Record *record =
      makeBuffer(declaration.name.last().word, declaration.at,
                 declaration.keyword == Keyword::TBuffer ? "TextureBuffer"
                                                         : "ConstantBuffer");
  record->buffer->attributes =
      checkAttributes(declaration.attributes, OnVariable);
  checkAnnotations(*record->buffer, declaration.declarators.front());
  // DXC numbers the blocks in the order in which they end.
  if (openBuffer && options.bindsAsDXC && !source.isForVulkan())
    std::rotate(llvm::find(program.globals, openBuffer->buffer),
                program.globals.end() - 1, program.globals.end());
  llvm::SaveAndRestore inside(openBuffer, record);
  for (const syntax::Decl *member : declaration.members)
    checkDeclaration(*member);
  TypeTable::complete(*record->type);
}

void Sema::addUniform(Variable &variable) {
  TypePtr type = variable.type, inner = type->getInnermost();
  if (inner->object && inner->object->family == ObjectClass::Effect)
    return warn(variable.at, "effects-syntax",
                "the object of an effect is ignored");
  if (inner->object && inner->object->family == ObjectClass::Subobject)
    return inner == type
               ? void()
               : error(variable.at, "a subobject cannot be in an array");
  if (isA(inner, ObjectClass::ConstantBuffer) && inner != type &&
      inner->element->holdsObjects)
    return error(variable.at,
                 "an array of constant buffers cannot hold resources");
  bool isPushed = variable.findAttribute("vk::push_constant") && !openBuffer &&
                  (!options.bindsAsDXC || source.isForVulkan());
  if (isPushed && !type->record &&
      !(type->object && type->object->family == ObjectClass::ConstantBuffer))
    return error(variable.at, "push constants must be a struct");
  variable.block = openBuffer;
  if (openBuffer && type->holdsObjects && options.bindsAsDXC &&
      source.isForVulkan())
    warn(variable.at, "lost-bindings",
         "'" + variable.getName() +
             "' is declared inside a cbuffer, so implicit bindings may differ "
             "from DXC's");
  if (type->holdsData && !isPushed) {
    if (!openBuffer && !looseGlobals) {
      auto outside = enter(fileScope);
      looseGlobals = makeBuffer(source.words.get("$Globals"), variable.at,
                                "ConstantBuffer");
    }
    Record &buffer = openBuffer ? *openBuffer : *looseGlobals;
    variable.owner = &buffer;
    variable.index = buffer.fields.size();
    buffer.fields.push_back(&variable);
  }
  program.globals.push_back(&variable);
}

} // namespace mlir::hlslres::frontend
