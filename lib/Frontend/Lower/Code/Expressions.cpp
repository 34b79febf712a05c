// Lowers expressions.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

SmallVector<Type, 4> Lowering::getValueTypes(TypePtr type) {
  if (type->isNumeric())
    return b.getPartTypes(type);
  if (!type->object)
    return {};
  if (type->object->isValueless())
    return {};
  if (isA(type, ObjectClass::Query) || isA(type, ObjectClass::InlineType))
    return {memory.get(type, Flavor::Variable)};
  SmallVector<Type, 4> handles{memory.getHandle(type)};
  if (type->object->hasSampler)
    handles.push_back(SamplerType::get(b.getContext(), ResourceFlags::None));
  return handles;
}

RValue Lowering::makePoison(TypePtr type) {
  RValue result{type};
  for (Type part : getValueTypes(type))
    result.parts.push_back(ub::PoisonOp::create(b, part));
  return result;
}

Place Lowering::lowerOperand(const Expr &expr, bool mayChange) {
  Place place = lowerPlace(expr);
  return mayChange || !expr.type->isAggregate() ? preserve(place) : place;
}

Place Lowering::lowerPart(const Expr &expr) {
  const Expr &outer = *expr.operands[0];
  Place whole = lowerPlace(outer);
  if (expr.kind == Expr::Field)
    return getField(std::move(whole), *expr.variable);
  if (expr.kind == Expr::Swizzle)
    return selectCells(std::move(whole), expr.type, expr.lanes);
  Value index = lowerValue(*expr.operands[1]).get();
  locate(expr.at);
  TypePtr type = whole.type;
  if (type->is(SourceType::Array))
    return getPart(std::move(whole), asIndex(index, type->size));
  return selectRow(std::move(whole), expr.type,
                   asIndex(index, type->is(SourceType::Matrix)
                                      ? type->rows
                                      : type->columns));
}

Place Lowering::lowerResourcePart(const Expr &expr) {
  Place object = lowerPlace(*expr.operands[0]);
  locate(position = expr.at);
  RValue loaded = load(object);
  Value handle = loaded.parts.empty() ? Value() : loaded.get();
  if (const Enumeration *pointer = object.type->enumeration)
    return getAddressed(handle, expr.type, pointer->alignment);
  if (isA(object.type, ObjectClass::Patch)) {
    const StageView *view = findView(handle, object.type);
    Value index = lowerValue(*expr.operands[1]).get();
    return view ? getPart(view->place, asIndex(index, object.type->size))
                : lowerPlace(expr);
  }
  if (expr.kind == Expr::Contents) {
    Place place{Place::Memory, expr.type, {}, handle, {}, Flavor::Constants};
    place.isFixed = true;
    if (expr.type->holdsObjects && !(place.resources = object.resources))
      error(expr.at,
            "a constant buffer that holds resources must be named directly");
    return place;
  }
  if (expr.type->holdsObjects) {
    error(expr.at, "this needs a level and coordinates");
    return Place::of(makePoison(expr.type));
  }
  Value level =
      expr.operands.size() > 2 ? lowerValue(*expr.operands[2]).get() : Value();
  Value coordinates = lowerValue(*expr.operands[1]).get();
  locate(position = expr.at);
  return getElement(handle, expr.operands[0]->type, coordinates, level);
}

RValue Lowering::lowerOperator(const Expr &expr) {
  SmallVector<RValue, 0> operands;
  for (const Expr *operand : expr.operands)
    operands.push_back(lowerValue(*operand));
  locate(expr.at);
  if (expr.kind == Expr::Convert)
    return b.convertValue(operands[0], expr.type);
  if (expr.kind != Expr::Select)
    return b.apply(expr.op, expr.type, operands.front(), operands.back());
  RValue ifTrue = generalize(operands[1]);
  return b.choose(operands[0], ifTrue, generalize(operands[2]));
}

/// Whether running it needlessly costs less than a branch around it would.
static bool isTrivial(const Expr &expr, unsigned &budget) {
  if (expr.isConstant() && expr.type->isNumeric())
    return true;
  if (expr.kind == Expr::Reference)
    return expr.variable->storage <= Variable::Parameter;
  bool isCheap = llvm::is_contained(
                     {Expr::Field, Expr::Swizzle, Expr::Convert, Expr::Unary},
                     expr.kind) ||
                 (expr.kind == Expr::Binary && expr.op != Operator::Divide &&
                  expr.op != Operator::Remainder);
  return isCheap && budget-- != 0 &&
         llvm::all_of(expr.operands, [&](const Expr *operand) {
           return isTrivial(*operand, budget);
         });
}

Place Lowering::lowerBranch(const Expr &expr) {
  TypePtr type = expr.type;
  RValue condition = lowerValue(*expr.operands[0]);
  if (APInt known; matchPattern(condition.get(), m_ConstantInt(&known)))
    return lowerOperand(*expr.operands[known.isZero() ? 2 : 1],
                        /*mayChange=*/true);
  if (unsigned budget = 3; type->isNumeric() &&
                           isTrivial(*expr.operands[1], budget) &&
                           isTrivial(*expr.operands[2], budget)) {
    RValue ifTrue = lowerValue(*expr.operands[1]),
           ifFalse = lowerValue(*expr.operands[2]);
    locate(expr.at);
    return Place::of(b.choose(condition, ifTrue, ifFalse));
  }

  if (isA(type, ObjectClass::Patch) || isA(type, ObjectClass::Stream)) {
    findView({}, type);
    return lowerPlace(expr);
  }
  locate(expr.at);
  Block *arms[] = {makeBlock(), makeBlock()}, *after = makeBlock();
  Place result = type->isAggregate() ? makeVariable(type) : Place::of({type});
  for (Type part : getValueTypes(type))
    result.value.parts.push_back(after->addArgument(part, b.getLoc()));
  branch(condition.get(), arms[0], arms[1]);
  for (auto [arm, operand] :
       llvm::zip_equal(arms, expr.operands.drop_front())) {
    enterBlock(arm);
    RValue value{type};
    if (type->isAggregate())
      initialize(result, *operand);
    else if (Place given = lowerPlace(*operand); !type->is(SourceType::Void))
      value = b.orient(generalize(load(given)), /*byColumns=*/false);
    jump(after, value.parts);
  }
  enterBlock(after);
  result.isFixed = true;
  result.isTemporary = type->isAggregate();
  return result;
}

Place Lowering::lowerAssignment(const Expr &expr) {
  Place value = lowerOperand(*expr.operands[1],
                             /*mayChange=*/expr.operands[0]->hasEffects);
  if (const Expr &cast = *expr.operands[0]; cast.kind == Expr::Flatten) {
    Place longer = lowerPlace(*cast.operands[0]);
    forEachPart(cast.type, [&](OpFoldResult index) {
      Place part = getPart(value, index);
      copy(part, getPart(longer, index));
    });
    return value;
  }
  Place target = lowerPlace(*expr.operands[0]);
  locate(position = expr.at);
  copy(value, target);
  // A bit field gives what it has kept.
  return expr.givesTarget || target.bitField ||
                 (expr.type->isAggregate() && !value.isFixed)
             ? target
             : value;
}

Place Lowering::lowerUpdate(const Expr &expr) {
  RValue operand = lowerValue(*expr.operands[1]);
  Place target = lowerPlace(*expr.operands[0]);
  locate(position = expr.at);
  RValue old = load(target);
  RValue result =
      b.convertValue(b.apply(expr.op, operand.type,
                             b.convertValue(old, operand.type), operand),
                     expr.type);
  store(target, result);
  if (expr.kind == Expr::PostUpdate)
    return Place::of(old);
  return expr.givesTarget || target.bitField ? target : Place::of(result);
}

RValue Lowering::lowerValue(const Expr &expr) {
  if (expr.isConstant()) {
    locate(expr.at);
    return b.constants(expr.type, expr.constants);
  }
  if (expr.kind == Expr::Unary || expr.kind == Expr::Binary ||
      expr.kind == Expr::Select ||
      (expr.kind == Expr::Convert && expr.type->isNumeric())) {
    auto level = nest(expr.at);
    return hasFailed ? makePoison(expr.type) : lowerOperator(expr);
  }
  Place place = lowerPlace(expr);
  locate(position = expr.at);
  return load(place);
}

Place Lowering::lowerPlace(const Expr &expr) {
  auto level = nest(expr.at);
  TypePtr type = expr.type;
  if (hasFailed)
    return type->isAggregate() ? Place{Place::Memory, type}
                               : Place::of(makePoison(type));
  if (expr.isConstant() && type->isNumeric())
    return Place::of(lowerValue(expr));
  switch (expr.kind) {
  case Expr::Reference:
    locate(position = expr.at);
    return getVariable(*expr.variable);
  case Expr::Field:
  case Expr::Index:
  case Expr::Swizzle:
    return lowerPart(expr);
  case Expr::Element:
  case Expr::Contents:
    return lowerResourcePart(expr);
  case Expr::Flatten:
    return flatten(expr, nullptr);
  case Expr::Fill: {
    Place result = makeVariable(type);
    initialize(result, expr);
    result.isFixed = result.isTemporary = true;
    return result;
  }
  case Expr::HeapElement:
    return Place::of(lowerHeapElement(expr));
  case Expr::Branch:
    return lowerBranch(expr);
  case Expr::Assign:
    return lowerAssignment(expr);
  case Expr::Update:
  case Expr::PostUpdate:
    return lowerUpdate(expr);
  case Expr::Sequence:
    lowerPlace(*expr.operands[0]);
    return lowerPlace(*expr.operands[1]);
  case Expr::Call:
    return lowerCall(expr);
  case Expr::BuiltinCall:
    return lowerBuiltinCall(expr);
  case Expr::Convert:
    if (type->isNumeric())
      break;
    lowerPlace(*expr.operands[0]);
    [[fallthrough]];
  case Expr::Invalid:
  case Expr::Literal:
  case Expr::String:
    return Place::of(makePoison(type));
  default:
    break;
  }
  return Place::of(lowerValue(expr));
}

} // namespace mlir::hlslres::frontend
