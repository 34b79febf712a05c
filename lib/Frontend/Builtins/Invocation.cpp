// Runs a builtin's lowering on the arguments of one call.

#include "Invocation.h"

namespace mlir::hlslres::frontend {

void Invocation::setObject(const RValue &value) {
  objectType = expr.operands[0]->type;
  object = objectType->object;
  handle = value.parts.empty() ? Value() : value.get();
  if (object->hasSampler)
    ownSampler = value.parts.back();
}

const Place *Invocation::find(StringRef name) const {
  for (const Argument &argument : arguments)
    if (argument.parameter.name == name)
      return &argument.place;
  return nullptr;
}

static Value getCurrentPart(const Place *place, unsigned part) {
  if (!place || place->kind != Place::Immediate || place->value.parts.empty())
    return {};
  return place->value.parts[place->value.parts.size() == 1 ? 0 : part];
}

Value Invocation::operator[](StringRef name) const {
  return getCurrentPart(find(name), part);
}

std::optional<uint32_t> Invocation::getConstant(unsigned index) {
  APInt known;
  const Place &place = arguments[index].place;
  if (place.type->isNumeric() &&
      matchPattern(getCurrentPart(&place, 0), m_ConstantInt(&known)))
    return known.getLimitedValue(UINT32_MAX);
  refuse("the argument '" + arguments[index].parameter.name + "' of '" +
         expr.builtin->name + "' must be a constant integer");
  return std::nullopt;
}

void Invocation::give(StringRef name, Value value) {
  for (Argument &argument : arguments)
    if (argument.parameter.name == name)
      argument.given.push_back(value);
}

void Invocation::giveStatus(function_ref<Value()> isMapped) {
  if (find("status"))
    give("status", b.resize(b.getI32Type(), isMapped()));
}

Value Invocation::setResult(Place place) {
  result = std::move(place);
  return {};
}

Value Invocation::refuse(const Twine &reason) {
  lowering.error(expr.at, reason);
  return {};
}

Place Invocation::run() {
  const Builtin &builtin = *expr.builtin;
  SmallVector<RValue *> shaped;
  for (auto [argument, type] :
       llvm::reverse(llvm::zip_equal(arguments, expr.parameterTypes))) {
    if (argument.parameter.base == "T")
      scalar = type->scalar;
    if (argument.parameter.shape == '*' && !argument.parameter.isOut &&
        !builtin.has(Traits::Whole))
      shaped.push_back(&argument.place.value);
  }
  b.align(shaped);
  RValue value{expr.type, {}, !shaped.empty() && shaped.front()->isByColumns};
  for (; part < (shaped.empty() ? 1 : shaped.front()->parts.size()); ++part) {
    for (auto [named, argument] : llvm::zip(std::array{&x, &y, &z}, arguments))
      *named = getCurrentPart(&argument.place, part);
    if (Value own = builtin.lower(*this))
      value.parts.push_back(own);
  }
  for (auto [argument, type] : llvm::zip_equal(arguments, expr.parameterTypes))
    if (!argument.given.empty())
      lowering.store(argument.place,
                     b.convertValue({type, argument.given, value.isByColumns},
                                    argument.place.type));
  if (result)
    return *result;
  return value.parts.empty() ? Place{Place::Memory, expr.type}
                             : Place::of(std::move(value));
}

} // namespace mlir::hlslres::frontend
