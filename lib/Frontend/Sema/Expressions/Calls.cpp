// Chooses among the overloads of a function, a method or a builtin.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

/// A `groupshared` parameter stands for its argument, so nothing is converted.
static bool isShared(const Expr &argument, TypePtr type) {
  const Expr *whole = argument.getWhole();
  return isSame(argument.type, type) && whole->kind == Expr::Reference &&
         whole->variable->has(Specifiers::Groupshared);
}

ArrayRef<const Builtin *> Sema::lookUpBuiltins(StringRef name,
                                               const ObjectClass *object) {
  auto [entry, isNew] = builtins.try_emplace({source.words.get(name), object});
  if (isNew)
    entry->second = arena.copy(findBuiltins(name, object));
  return entry->second;
}

/// The functions of this name in the namespaces of the arguments' types.
Entities Sema::findByArguments(const Word *name, ArrayRef<Expr *> arguments) {
  Entities found;
  for (const Expr *argument : arguments) {
    TypePtr type = argument->type->getInnermost();
    Scope *home = type->record        ? type->record->scope
                  : type->enumeration ? type->enumeration->scope
                                      : nullptr;
    const Instantiation *made =
        type->record ? type->record->instantiation : nullptr;
    for (home = made   ? made->origin->scope
                : home ? home->parent
                       : nullptr;
         home && home->record;)
      home = home->parent;
    if (!home)
      continue;
    for (Entity *entity : home->names.lookup(name))
      if (auto *origin = dyn_cast<Template>(entity);
          origin ? origin->makes == Template::Functions : isa<Function>(entity))
        found.push_back(entity);
  }
  return found;
}

Expr *Sema::checkCall(const syntax::Expr &written) {
  const syntax::Expr &callee = *written.operands.front();
  if (callee.kind == syntax::Expr::Member) {
    Expr *object = checkExpr(*callee.operands[0]);
    Exprs arguments = checkExprs(written.operands.drop_front());
    return callMethod(object, callee.name, arguments);
  }
  bool isName = callee.kind == syntax::Expr::Named && !callee.type;
  Meaning meaning =
      isName ? resolve(callee.name, /*wantsType=*/false) : Meaning();
  if (callee.kind == syntax::Expr::Named && callee.type)
    meaning.type = resolveType(*callee.type);
  Exprs arguments = checkExprs(written.operands.drop_front());
  if (meaning.isInvalid)
    return makeInvalid(written.at);
  if (meaning.type)
    return construct(written.at, meaning.type, arguments);

  if (meaning.builtinName == "vk::static_pointer_cast" ||
      meaning.builtinName == "vk::reinterpret_pointer_cast")
    return castPointer(callee.name.last(), arguments);
  Entities &overloads = meaning.entities;
  if (meaning.builtinName == "select" && overloads.empty() &&
      arguments.size() == 3 && !arguments[1]->type->isNumeric() &&
      !arguments[1]->hasEffects && !arguments[2]->hasEffects)
    return makeChoice(written.at, arguments[0], arguments[1], arguments[2],
                      /*skips=*/false);
  if (isName &&
      (overloads.empty() || isa<Function, Template>(overloads.front()))) {
    bool isMethod = !overloads.empty() && overloads.front()->scope->record;
    if (!callee.name.isQualified() && !isMethod)
      llvm::append_range(overloads,
                         findByArguments(callee.name.last().word, arguments));
    ArrayRef<const Builtin *> intrinsics =
        lookUpBuiltins(meaning.builtinName, nullptr);
    if (!overloads.empty() || !intrinsics.empty()) {
      Expr *self =
          isMethod && body.function->self ? getThis(written.at) : nullptr;
      return callOverloads(callee.name.last(), overloads, intrinsics, self,
                           arguments);
    }
  }
  Expr *value = isName ? checkName(callee.name, meaning) : checkExpr(callee);
  arguments.insert(arguments.begin(), value);
  if (Expr *call = value->type->record
                       ? callOperator(written.at, "()", arguments)
                       : nullptr)
    return call;
  if (llvm::any_of(arguments, std::mem_fn(&Expr::isInvalid)))
    return makeInvalid(written.at);
  return fail(written.at, quote(value->type) + " cannot be called");
}

Expr *Sema::callMethod(Expr *object, const syntax::Name &name,
                       MutableArrayRef<Expr *> arguments) {
  const syntax::NamePart &part = name.last();
  object = readConstantBuffer(object);
  TypePtr type = object->type;
  if (object->isInvalid())
    return object;
  if (TypePtr pointee =
          type->enumeration ? type->enumeration->pointee : nullptr;
      pointee && part.word->text == "Get" && arguments.empty()) {
    if (!complete(pointee, part.at))
      return makeInvalid(part.at);
    if (pointee->holdsObjects || !pointee->holdsData || pointee->isUnbounded())
      return fail(part.at, "a buffer cannot hold " + quote(pointee));
    return makeExpr(Expr::Contents, part.at, pointee, object);
  }
  if (!type->record) {
    ArrayRef<const Builtin *> methods;
    if (type->object)
      methods = lookUpBuiltins(part.word->text, type->object);
    if (methods.empty())
      return fail(part.at, "no method named '" + part.word->text + "' in " +
                               quote(type));
    return callOverloads(part, {}, methods, object, arguments);
  }
  Entities found = findMembers(object, name);
  if (found.empty() || object->isInvalid())
    return makeInvalid(part.at);
  if (found.front()->scope && found.front()->kind != Entity::Variable)
    return callOverloads(part, found, {}, object, arguments);
  Exprs operands{checkMember(object, name)};
  llvm::append_range(operands, arguments);
  Expr *call = callOperator(part.at, "()", operands);
  return call ? call
              : fail(part.at, "'" + part.word->text + "' cannot be called");
}

void Sema::rate(Candidate &candidate, ArrayRef<Expr *> arguments) {
  for (auto [index, pair] :
       llvm::enumerate(llvm::zip(candidate.parameters, arguments))) {
    auto [parameter, argument] = pair;
    TypePtr given = argument->type;
    // Only an argument that cannot be converted at all may stay incomplete.
    if (parameter.type->record && !parameter.type->record->isComplete)
      tryQuietly([&, type = parameter.type] { complete(type, 0); });
    auto fits = [&](TypePtr from, TypePtr to) {
      return classify(from, to, /*isExplicit=*/false, rules) !=
             Conversion::None;
    };
    if (!fits(given, parameter.type) ||
        (parameter.isOut && !given->isAggregate() &&
         !fits(parameter.type, given))) {
      candidate.fault = "argument " + std::to_string(index + 1) + " is " +
                        quote(given) + ", which does not fit " +
                        quote(parameter.type);
      return;
    }
    candidate.cost += getConversionCost(given, parameter.type);
    if (parameter.isOut)
      candidate.cost += getConversionCost(parameter.type, given);
  }
}

void Sema::reportCandidates(const syntax::NamePart &name,
                            ArrayRef<Candidate> candidates, bool isAmbiguous) {
  constexpr size_t maxShown = 12;
  error(name.at, isAmbiguous ? "call to '" + name.word->text + "' is ambiguous"
                             : "no matching function for call to '" +
                                   name.word->text + "'");
  for (const Candidate &candidate : candidates.take_front(maxShown)) {
    std::string reason =
        isAmbiguous ? "" : " is not viable: " + candidate.fault;
    if (candidate.builtin)
      note(name.at,
           "candidate '" + candidate.builtin->signature + "'" + reason);
    else
      note(candidate.entity->at,
           "this candidate" + (isAmbiguous ? " fits" : reason));
  }
}

/// `object` may be there for a static method too.
Expr *Sema::callOverloads(const syntax::NamePart &name,
                          ArrayRef<Entity *> overloads,
                          ArrayRef<const Builtin *> records, Expr *object,
                          MutableArrayRef<Expr *> arguments) {
  if (llvm::any_of(arguments, std::mem_fn(&Expr::isInvalid)))
    return makeInvalid(name.at);
  // A function of the shader goes before a template's instance, which goes
  // before a builtin.
  constexpr unsigned ofPlainFunction = 1 << 30, ofOwnConstness = 1;
  SmallVector<Candidate, 2> candidates;
  llvm::SmallPtrSet<Entity *, 4> seen;
  for (Entity *entity : overloads) {
    auto *origin = dyn_cast<Template>(entity);
    if (!seen.insert(entity).second || (origin && origin->isOnlyDefinition) ||
        (!origin && name.hasArguments))
      continue;
    Function *function = dyn_cast<Function>(entity);
    if (origin)
      function = instantiateFunction(
          *origin, name, llvm::map_to_vector(arguments, [](const Expr *e) {
            return e->type;
          }));
    Candidate &candidate =
        candidates.emplace_back(Candidate{function ? function : entity});
    if (!function) {
      candidate.fault =
          "its template arguments cannot be deduced or do not fit";
      continue;
    }
    bool isObjectConst =
        object && function->self && !findWriteFault(*object).empty();
    candidate.preference =
        (origin ? 2 * getSpecificity(origin->first) + 2 : ofPlainFunction) +
        (function->isConstMethod == isObjectConst) * ofOwnConstness;
    candidate.result = function->type;
    for (const Variable *parameter : function->parameters) {
      if (parameter->type == errorType)
        return makeInvalid(name.at);
      candidate.parameters.push_back(
          {parameter->type, parameter->has(Specifiers::Out)});
    }
    if (arguments.size() > function->parameters.size() ||
        llvm::any_of(
            ArrayRef(function->parameters).drop_front(arguments.size()),
            [](const Variable *parameter) { return !parameter->value; }))
      candidate.fault = "it has " +
                        std::to_string(function->parameters.size()) +
                        " parameters";
    for (auto [parameter, argument] :
         llvm::zip(function->parameters, arguments))
      if (parameter->has(Specifiers::Groupshared) &&
          !isShared(*argument, parameter->type))
        candidate.fault = "'" + parameter->getName().str() +
                          "' needs a 'groupshared' variable of its own type";
  }
  for (const Builtin *record : records) {
    Candidate &candidate = candidates.emplace_back(Candidate{nullptr, record});
    Expr *own = record->isMethodOf ? object : nullptr;
    matchBuiltin(candidate, name, own ? own->type : nullptr, arguments);
  }

  SmallVector<Candidate, 1> best;
  for (Candidate &candidate : candidates) {
    if (candidate.fault.empty())
      rate(candidate, arguments);
    if (!candidate.fault.empty())
      continue;
    auto getRank = [](const Candidate &c) {
      return std::pair(c.cost, ~c.preference);
    };
    if (!best.empty() && getRank(candidate) < getRank(best.front()))
      best.clear();
    // A template may be declared twice, and a builtin's records are in order.
    auto *function = dyn_cast_if_present<Function>(candidate.entity);
    if (best.empty() ||
        (function && getRank(candidate) == getRank(best.front()) &&
         !(function->instantiation &&
           haveSameParameters(*function,
                              *cast<Function>(best.front().entity)))))
      best.push_back(candidate);
  }
  if (best.size() == 1)
    return makeCall(name.at, best.front(), object, arguments);
  reportCandidates(name, best.empty() ? ArrayRef(candidates) : best,
                   !best.empty());
  return makeInvalid(name.at);
}

Expr *Sema::makeCall(Position at, const Candidate &chosen, Expr *object,
                     MutableArrayRef<Expr *> arguments) {
  auto *function = cast_if_present<Function>(chosen.entity);
  Exprs operands;
  if (function && function->self) {
    operands.push_back(
        object ? selectBase(object, function->scope->record)
               : fail(at, "'" + function->fullName + "' needs an object"));
    if (!function->isConstMethod && !operands[0]->isInvalid() &&
        findWriteFault(*operands[0]).empty() &&
        (operands[0]->getWhole()->kind != Expr::Reference ||
         operands[0]->getWhole()->variable->storage != Variable::Uniform))
      markModified(*operands[0]);
  } else if (chosen.builtin && chosen.builtin->isMethodOf) {
    operands.push_back(object);
  }

  bool writes = false;
  for (auto [parameter, argument] : llvm::zip(chosen.parameters, arguments)) {
    if (function && argument->type->is(SourceType::String))
      return fail(argument->at, "a function cannot take a string");
    if (function && parameter.isOut && argument->type->isNumeric() &&
        argument->type->numLeaves > parameter.type->numLeaves)
      return fail(argument->at, quote(argument->type) +
                                    " cannot be cut to the 'out' parameter's " +
                                    quote(parameter.type));
    if (!parameter.isOut) {
      argument = convert(argument, parameter.type);
    } else if (argument->type->record && parameter.type->record &&
               findBasePath(argument->type->record, parameter.type->record)) {
      argument = selectBase(argument, parameter.type->record);
    }
    // A global resource may be given too, and stays what it is.
    const Expr *whole = argument->getWhole();
    bool isGlobalResource = !argument->type->holdsData &&
                            whole->kind == Expr::Reference &&
                            whole->variable->storage == Variable::Uniform;
    if (parameter.isOut && !isGlobalResource && !requireWritable(*argument))
      return makeInvalid(at);
    writes |= parameter.isOut;
    mentionCounter(*argument);
    operands.push_back(argument);
  }
  if (!chosen.result->is(SourceType::Void) && !complete(chosen.result, at))
    return makeInvalid(at);
  if (function) {
    for (const Variable *left :
         ArrayRef(function->parameters).drop_front(arguments.size()))
      operands.push_back(left->value);
    // An instruction may write through a reference.
    for (auto [parameter, argument] :
         llvm::zip(function->parameters, arguments))
      if (parameter->findAttribute("vk::ext_reference") &&
          findWriteFault(*argument).empty())
        markModified(*argument);
    require(*function, at);
  }

  Expr *call = makeExpr(function ? Expr::Call : Expr::BuiltinCall, at,
                        chosen.result, operands);
  call->function = function;
  call->builtin = chosen.builtin;
  call->hasEffects |=
      writes || function || chosen.builtin->has(Traits::Effects);
  if (!function)
    return finishBuiltinCall(call, chosen);
  if (!object || function->self || !object->hasEffects)
    return call;
  return makeExpr(Expr::Sequence, at, call->type, {object, call});
}

} // namespace mlir::hlslres::frontend
