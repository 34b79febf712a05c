// Checks the declarations and the bodies of functions.

#include "Frontend/Sema/Flow.h"
#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

Variable *Sema::makeParameter(const syntax::Decl &declaration) {
  const syntax::Declarator &declarator = declaration.declarators.front();
  Variable *parameter =
      makeVariable(declaration, declarator, resolveType(*declaration.type));
  parameter->storage = Variable::Parameter;
  if (parameter->has(Specifiers::Static | Specifiers::Extern |
                     Specifiers::Typedef))
    error(parameter->at,
          "a parameter cannot be 'static', 'extern' or 'typedef'");
  if (parameter->has(Specifiers::Out) && parameter->has(Specifiers::Const))
    error(parameter->at, "an 'out' parameter cannot be 'const'");
  if (isA(parameter->type, ObjectClass::Stream) &&
      !(parameter->has(Specifiers::In) && parameter->has(Specifiers::Out)))
    error(parameter->at, "a stream must be an 'inout' parameter");
  checkAnnotations(*parameter, declarator);
  if (declarator.initializer)
    parameter->value =
        checkInitializer(*declarator.initializer, parameter->type);
  return parameter;
}

/// `home` is the namespace or the struct that has the function.
Function *Sema::makeFunction(const syntax::Decl &declaration,
                             const syntax::Declarator &declarator, TypePtr base,
                             Scope &home) {
  const syntax::NamePart &name = declarator.name.last();
  auto *function = arena.make<Function>(
      Entity{Entity::Function, name.word, name.at,
             applyDimensions(base, declarator.dimensions, name.at)});
  function->fullName = home.prefix.empty()
                           ? name.word->text
                           : save(home.prefix + name.word->text);
  function->scope = &home;
  function->specifiers = declaration.type->specifiers;
  function->isMethod = home.record != nullptr;
  function->isConstMethod = declarator.isConstMethod;
  // What an attribute or a default argument uses counts as used by the
  // function.
  llvm::SaveAndRestore outside(body, Body{function});
  function->attributes = checkAttributes(declaration.attributes, OnFunction);
  function->instantiation = instantiation;
  if (function->type->isUnbounded())
    function->type = failType(name.at, "a result's array needs a size");
  function->result = arena.make<Variable>(
      Entity{Entity::Variable, nullptr, name.at, function->type, nullptr,
             nullptr, function->attributes},
      Variable::Local, function->specifiers);
  checkAnnotations(*function->result, declarator);

  if (home.record && !hasAny(function->specifiers, Specifiers::Static))
    function->self = arena.make<Variable>(
        Entity{Entity::Variable, source.words.get("this"), name.at,
               home.record->type},
        Variable::Parameter,
        declarator.isConstMethod ? Specifiers::Const : Specifiers::None);
  for (const syntax::Decl *parameter : declarator.parameters)
    function->parameters.push_back(makeParameter(*parameter));
  if (declarator.body) {
    function->definition = &declarator;
    function->definitionScope = scope;
  }
  if (StringRef sign = name.word->text;
      sign.consume_front("operator") && !sign.empty() &&
      llvm::isPunct(sign[0]) && sign[0] != '_') {
    if (!rules.overloadsOperators)
      error(name.at, "operators can be overloaded from HLSL 2021");
    else if (sign == "=" || sign == "->")
      error(name.at, "'" + sign + "' cannot be overloaded");
  }
  return function;
}

bool Sema::haveSameParameters(const Function &a, const Function &b) {
  return a.isConstMethod == b.isConstMethod &&
         llvm::equal(a.parameters, b.parameters,
                     [](const Variable *x, const Variable *y) {
                       return isSame(x->type, y->type) &&
                              x->has(Specifiers::Out) ==
                                  y->has(Specifiers::Out);
                     });
}

/// Gives `known` what a later declaration adds.
void Sema::redeclare(Function &known, const Function &again) {
  SmallVector<SourceAttribute> attributes(again.attributes);
  llvm::append_range(attributes, known.attributes);
  known.attributes = arena.copy(attributes);
  llvm::append_range(known.calls, again.calls);
  llvm::append_range(known.globals, again.globals);
  known.specifiers |= again.specifiers & ~Specifiers::Static;
  for (auto [own, other] :
       llvm::zip_equal(known.parameters, again.parameters)) {
    other->value = own->value = other->value ? other->value : own->value;
    if (again.definition)
      own = other;
  }
  if (!again.definition)
    return;
  known.at = again.at;
  known.result = again.result;
  known.definition = again.definition;
  known.definitionScope = again.definitionScope;
}

void Sema::declareFunction(const syntax::Decl &declaration,
                           const syntax::Declarator &declarator, TypePtr base) {
  bool isQualified = declarator.name.isQualified();
  Scope *home = findHome(declarator.name);
  if (!home)
    return;
  if (body.function != outsideFunctions && !instantiation && !home->record)
    source.idleBodies.stopLearning();
  // A declaration inside a function is of the namespace around that.
  if (!isQualified && !home->record)
    while (home->parent && !home->isNamespace)
      home = home->parent;
  // It sees the members of its struct, and the parameters of its own template.
  Scope *around = scope;
  if (isQualified && scope->parent && instantiation) {
    around = makeScope(home);
    around->names = scope->names;
  } else if (isQualified) {
    around = home;
  }
  auto inside = enter(around);
  Function *function = makeFunction(declaration, declarator, base, *home);

  Function *known = nullptr;
  for (Entity *other : home->names.lookup(function->name))
    if (auto *overload = dyn_cast<Function>(other);
        overload && overload->scope == home &&
        haveSameParameters(*overload, *function))
      known = overload;
  if (!known && isQualified)
    return error(function->at,
                 "'" + function->fullName +
                     "' has not been declared with these parameters");
  if (!known) {
    declare(known = function, *home);
  } else if (known->definition && function->definition) {
    error(function->at, "redefinition of '" + function->getName() + "'");
    return note(known->at, "the previous definition is here");
  } else if (!isSame(known->type, function->type) &&
             function->type != errorType && known->type != errorType) {
    error(function->at, "overloads cannot differ in their result alone");
    return note(known->at, "the previous declaration is here");
  } else {
    redeclare(*known, *function);
  }
  // The method of an instance is checked only if it is called.
  if (!declarator.body || (known->instantiation && home->record))
    return;
  if (numOpenRecords != 0)
    waitingMethods.push_back(known);
  else
    checkBody(*known);
}

void Sema::checkBody(Function &function) {
  const syntax::Stmt &block = *function.definition->body;
  if (function.body || source.hasGivenUp() || block.kind == syntax::Stmt::Idle)
    return;
  unsigned numTraces = source.numTraces;
  llvm::SaveAndRestore<unsigned *> aloud(quietErrors, nullptr);
  llvm::SaveAndRestore inFunction(body, Body{&function});
  llvm::SaveAndRestore inInstance(instantiation, function.instantiation);
  llvm::SaveAndRestore<Record *> outsideBuffers(openBuffer, nullptr);
  llvm::SaveAndRestore outsideRecords(numOpenRecords, 0U);
  auto inside = enter(makeScope(function.definitionScope));
  if (!function.type->is(SourceType::Void))
    complete(function.type, function.at);
  for (Variable *parameter : function.parameters) {
    complete(parameter->type, parameter->at);
    declare(parameter);
  }

  SmallVector<Stmt *> statements;
  for (const syntax::Stmt *statement : block.statements)
    checkStatement(*statement, statements);
  function.body = makeBlock(block.at, statements);
  bool endsWithReturn =
      !statements.empty() && statements.back()->kind == Stmt::Return;
  function.returnsEarly = body.numReturns > endsWithReturn;
  definedFunctions.push_back(&function);
  if (function.type->kind > SourceType::Void && !endsWithReturn &&
      mayReachEnd(*function.body))
    source.warn(block.end, "return-type",
                "control may reach the end of a function that returns " +
                    quote(function.type),
                WarningRule::Fail);
  if (!function.instantiation && source.numTraces == numTraces)
    source.idleBodies.noteChecked(block.at);
}

void Sema::require(Function &function, Position at) {
  body.function->calls.emplace_back(&function, at);
  queueInstance(function);
}

void Sema::queueInstance(Function &function) {
  source.numTraces += function.instantiation != nullptr;
  if (function.instantiation && !std::exchange(function.isQueued, true))
    waitingInstances.push_back(&function);
}

void Sema::checkWaitingBodies() {
  for (; !waitingInstances.empty(); waitingInstances.pop_front()) {
    Function &function = *waitingInstances.front();
    if (!function.definition)
      findDefinition(function);
    if (function.definition)
      checkBody(function);
  }
}

} // namespace mlir::hlslres::frontend
