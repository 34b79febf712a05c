// The types of `vk::BufferPointer` and of inline SPIR-V.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

std::optional<int64_t>
Sema::evaluateArgument(const syntax::TemplateArgument &argument) {
  if (argument.value)
    return evaluateInteger(*argument.value, "this template argument");
  error(argument.type->at, "this template argument must be a number");
  return std::nullopt;
}

/// Like a scoped enumeration, it is a number that only a cast converts. What it
/// points to need not be complete, so a struct can point to its own kind.
TypePtr Sema::resolvePointer(const syntax::NamePart &part) {
  if (part.arguments.empty() || part.arguments.size() > 2)
    return failType(part.at,
                    "'" + part.word->text + "' takes a type and an alignment");
  TypePtr pointee = resolveType(part.arguments[0]);
  std::optional<int64_t> alignment =
      part.arguments.size() > 1 ? evaluateArgument(part.arguments[1]) : 0;
  if (pointee == errorType || !alignment)
    return errorType;
  if (!llvm::isUInt<32>(*alignment) ||
      (*alignment && !llvm::isPowerOf2_64(*alignment)))
    return failType(part.at, "an alignment must be a power of 2");
  TypePtr &known = pointerTypes[{{pointee, *alignment}}];
  if (known)
    return known;
  SourceType *type = types.createUnique(SourceType::Enum);
  type->scalar = Scalar::UInt64;
  type->enumeration = arena.make<Enumeration>(
      "vk::BufferPointer<" + pointee->str() +
          (*alignment ? ", " + std::to_string(*alignment) : "") + ">",
      makeScope(vulkanScope), /*isScoped=*/true, pointee, uint32_t(*alignment));
  return known = type;
}

Expr *Sema::castPointer(const syntax::NamePart &name,
                        ArrayRef<Expr *> arguments) {
  TypePtr to = resolvePointer(name);
  if (to == errorType || llvm::any_of(arguments, std::mem_fn(&Expr::isInvalid)))
    return makeInvalid(name.at);
  const Enumeration *from =
      arguments.size() == 1 ? arguments[0]->type->enumeration : nullptr;
  if (!from || !from->pointee)
    return fail(name.at,
                "'" + name.word->text + "' takes one 'vk::BufferPointer'");
  TypePtr base = to->enumeration->pointee;
  if (name.word->text.starts_with("static") && !isSame(base, from->pointee) &&
      !(base->record && from->pointee->record &&
        findBasePath(from->pointee->record, base->record)))
    return fail(name.at,
                quote(base) + " is no base of " + quote(from->pointee));
  return convert(arguments[0], to, /*isExplicit=*/true);
}

/// The object has the opcode for its size, and a struct of the operands for its
/// element.
TypePtr Sema::resolveInlineType(StringRef name, const syntax::NamePart &part) {
  // A size and an alignment follow the opcode.
  size_t numNumbers = name == "vk::SpirvType" ? 3 : 1;
  if (part.arguments.size() < numNumbers)
    return failType(part.at, "too few template arguments for '" + name + "'");
  std::vector<TemplateValue> values;
  for (auto [index, argument] : llvm::enumerate(part.arguments)) {
    if (index >= numNumbers)
      values.push_back({resolveType(argument)});
    else if (std::optional<int64_t> number = evaluateArgument(argument))
      values.push_back({nullptr, *number});
    else
      return errorType;
    if (values.back().type && !complete(values.back().type, part.at))
      return errorType;
  }
  TypePtr &known = inlineTypes[values];
  if (known)
    return known;
  Record *operands = makeRecord(nullptr, part.at);
  if (numNumbers > 1) {
    operands->inlineSize = values[1].number;
    operands->inlineAlignment = std::max<uint32_t>(values[2].number, 1);
    if (!llvm::isPowerOf2_32(operands->inlineAlignment))
      return failType(part.at, "an alignment must be a power of 2");
  }
  operands->fullName = std::to_string(values.front().number);
  for (TemplateValue value : ArrayRef(values).drop_front(numNumbers)) {
    operands->fullName += ", " + value.type->str();
    operands->fields.push_back(arena.make<Variable>(
        Entity{Entity::Variable, nullptr, part.at, value.type}));
  }
  TypeTable::complete(*operands->type);
  return known =
             checkLimits(types.getObject(findObjectClass("vk::SpirvType"),
                                         operands->type, values.front().number),
                         part.at);
}

} // namespace mlir::hlslres::frontend
