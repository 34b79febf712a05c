// Passes arguments in and out, and lowers what is called in the call's place.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Invocation.h"

namespace mlir::hlslres::frontend {

/// For an argument of another type than its `out` parameter.
void Lowering::copyConverting(const Place &from, const Place &to) {
  if (!to.type->isAggregate())
    store(to, b.convertValue(load(from), to.type));
  else if (isSame(from.type, to.type))
    copy(from, to);
  else
    copyScalars(from, to);
}

Place Lowering::expand(const Function &callee) {
  TypePtr type = callee.type;
  llvm::SaveAndRestore inCallee(frame, Frame{&callee});
  frame.number = ++numFrames;
  if (options.tracksCalls && &callee != root->function &&
      &callee != root->patchFunction) {
    frame.caller = b.getLoc();
    frame.declaration = NameLoc::get(b.getStringAttr(callee.fullName),
                                     source.getLocation(callee.at));
  }
  frame.firstLocal = locals.size();
  if (callee.body)
    for (auto [index, parameter] : llvm::enumerate(callee.parameters))
      trackLocal(*parameter, index + 1);
  if (callee.returnsEarly) {
    frame.returnTarget = makeBlock();
    frame.result = makeVariable(type);
  } else {
    // What is left if the function ends without `return`.
    frame.result = Place{Place::Memory, type};
  }
  if (callee.body)
    lowerStatement(*callee.body);
  else if (!options.stage && !callee.instantiation && !callee.isInternal() &&
           !source.isForVulkan())
    frame.result = callExternal(callee);
  else if (callee.instantiation && source.isForVulkan() &&
           callee.getName() == "__builtin_spv_CooperativeMatrixLengthKHR")
    frame.result = measureMatrix(callee);
  else
    error(position, "'" + callee.fullName + "' is declared but not defined");
  locals.resize(frame.firstLocal);
  if (frame.returnTarget) {
    jump(frame.returnTarget);
    enterBlock(frame.returnTarget);
    frame.result.isFixed = frame.result.isTemporary = true;
  }
  if (!hasAny(callee.specifiers, Specifiers::Precise) ||
      type->is(SourceType::Void))
    return preserve(frame.result);
  return take(*callee.result, frame.result);
}

Place Lowering::lowerCall(const Expr &expr) {
  const Function &callee = *expr.function;
  if (const SourceAttribute *instruction =
          callee.findAttribute("vk::ext_instruction");
      instruction && source.isForVulkan())
    return lowerInstruction(expr, *instruction);
  if (const SourceAttribute *type = callee.findAttribute("vk::ext_type_def");
      type && source.isForVulkan())
    return defineInlineType(expr, *type);
  ArrayRef<Expr *> written = expr.operands;
  SmallVector<const Variable *, 4> parameters;
  if (callee.self)
    parameters.push_back(callee.self);
  llvm::append_range(parameters, callee.parameters);
  auto isWritten = [&](size_t index) {
    return parameters[index] == callee.self
               ? callee.self->isModified || !callee.body
               : parameters[index]->has(Specifiers::Out);
  };

  // As in DXC, the object comes first and the arguments run from right to left.
  SmallVector<Place, 0> given(written.size());
  size_t numWithEffects =
      llvm::count_if(written, [](Expr *e) { return e->hasEffects; });
  bool isMethod = callee.self != nullptr;
  for (size_t turn : llvm::seq(written.size())) {
    size_t index =
        isMethod && turn == 0 ? 0 : written.size() - 1 - turn + isMethod;
    numWithEffects -= written[index]->hasEffects;
    llvm::SaveAndRestore passing(isPassingResources,
                                 parameters[index]->type->holdsObjects);
    given[index] =
        parameters[index] == callee.self || isWritten(index) ||
                parameters[index]->has(Specifiers::Groupshared)
            ? lowerPlace(*written[index])
            : lowerOperand(*written[index], /*mayChange=*/numWithEffects != 0);
  }
  locate(position = expr.at);
  applyVulkanAttributes(callee);

  // The callee can reach a local only through a parameter.
  auto isPrivate = [&](size_t index) {
    Value variable = given[index].root;
    return variable &&
           isa_and_present<VariableOp, IncomingOp>(variable.getDefiningOp()) &&
           llvm::none_of(llvm::seq(given.size()), [&](size_t other) {
             return other != index && given[other].root == variable &&
                    (isWritten(other) || parameters[other] == callee.self);
           });
  };
  SmallVector<Place, 0> passed;
  SmallVector<size_t> copiedOut;
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    Place argument = given[index];
    if (parameter == callee.self) {
      // A method may write a copy of an object that is constant.
      bool needsCopy =
          isWritten(index) && argument.isFixed && !argument.isTemporary;
      passed.push_back(needsCopy ? take(*parameter, argument) : argument);
      passed.back().isFixed &= !isWritten(index);
      passed.back().isTemporary = false;
    } else if (parameter->has(Specifiers::Groupshared) ||
               isA(parameter->type, ObjectClass::Stream)) {
      passed.push_back(argument);
    } else if (!isWritten(index)) {
      bool isFixedMeanwhile = !argument.isFixed && isPrivate(index);
      argument.isFixed |= isFixedMeanwhile;
      llvm::SaveAndRestore passing(isPassingResources, true);
      passed.push_back(take(*parameter, argument));
    } else if (isSame(argument.type, parameter->type) &&
               !parameter->has(Specifiers::Precise) &&
               (isPrivate(index) || parameter->isAtomicTarget)) {
      passed.push_back(argument);
    } else {
      passed.push_back(makeVariable(
          parameter->type->isUnbounded() ? argument.type : parameter->type));
      passed.back().isPrecise = parameter->has(Specifiers::Precise);
      if (parameter->has(Specifiers::In))
        copyConverting(argument, passed.back());
      copiedOut.push_back(index);
    }
  }

  for (auto [parameter, place] : llvm::zip_equal(parameters, passed))
    places[parameter] = place;
  Place result = expand(callee);
  // It may be an argument that was fixed only for the call.
  if (result.isInVariable() && llvm::any_of(given, [&](const Place &argument) {
        return argument.root == result.root && !argument.isFixed;
      })) {
    result.isFixed = false;
    result = preserve(result);
  }
  locate(position = expr.at);
  for (size_t index : copiedOut)
    copyConverting(passed[index], given[index]);
  return result;
}

Place Lowering::lowerBuiltinCall(const Expr &expr) {
  const Builtin &builtin = *expr.builtin;
  Invocation call(*this, expr);
  ArrayRef<Expr *> written = expr.operands;
  if (builtin.isMethodOf)
    call.setObject(lowerValue(*written.consume_front()));
  BuiltinSignature signature = builtin.getSignature(call.object);
  call.arguments.resize(written.size());
  for (size_t index : llvm::reverse(llvm::seq(written.size()))) {
    const BuiltinParameter &parameter = signature.parameters[index];
    // As in DXC, a struct or an array is not copied, so the builtin sees what
    // the other arguments write to it, and a payload stays `groupshared`.
    call.arguments[index] = {
        parameter, parameter.isOut || parameter.isReference
                       ? lowerPlace(*written[index])
                       : lowerOperand(*written[index], /*mayChange=*/false)};
  }
  locate(position = expr.at);
  if (!builtin.lower)
    error(expr.at, "'" + builtin.name + "' is not supported");
  Place result = hasFailed ? lowerPlace(expr) : call.run();
  if (builtin.has(Traits::Wave) && !hasFailed)
    waves.push_back(&b.getInsertionBlock()->back());
  return result;
}

} // namespace mlir::hlslres::frontend
