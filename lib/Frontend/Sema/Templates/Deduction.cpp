// Finds the arguments of a template from the types that it is used with.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

static bool isSameArgument(TemplateValue a, TemplateValue b) {
  return a.type ? b.type && isSame(a.type, b.type) && a.isConst == b.isConst
                : a.number == b.number;
}

/// Walks a written type beside a real one. What it cannot follow it leaves
/// alone: the caller compares or converts the results in the end.
class Sema::Deduction {
public:
  Deduction(Sema &sema, const Pattern &pattern, Bindings &bindings)
      : sema(sema), pattern(pattern), bindings(bindings),
        numWritten(bindings.size()) {
    bindings.resize(pattern.getParameters().size());
  }

  void match(const syntax::Type &written, ArrayRef<const syntax::Expr *> sizes,
             TypePtr actual, bool isConst = false) {
    for (const syntax::Expr *size :
         llvm::concat<const syntax::Expr *const>(sizes, written.dimensions)) {
      if (!actual->is(SourceType::Array))
        return;
      if (size)
        match({nullptr, size}, TemplateValue{nullptr, actual->size});
      actual = actual->element;
    }
    match(written.name, TemplateValue{actual, 0,
                                      isConst && !hasAny(written.specifiers,
                                                         Specifiers::Const)});
  }

  void match(const syntax::TemplateArgument &written, TemplateValue actual) {
    if (written.type && actual.type)
      match(*written.type, {}, actual.type, actual.isConst);
    else if (written.value && written.value->kind == syntax::Expr::Named)
      match(written.value->name, actual);
  }

  bool hasConflict = false;

private:
  void match(const syntax::Name &name, TemplateValue actual) {
    if (name.empty())
      return;
    for (auto [index, parameter] : llvm::enumerate(pattern.getParameters())) {
      if (!parameter.name || parameter.name != name.getPlainWord() ||
          index < numWritten || !parameter.valueType == !actual.type)
        continue;
      std::optional<TemplateValue> &bound = bindings[index];
      if (!bound)
        bound = actual;
      hasConflict |= !isSameArgument(*bound, actual);
    }
    if (!name.last().hasArguments || !actual.type)
      return;
    if (const Template *alias = findAlias(name))
      return matchThrough(alias->last, name.last().arguments, actual);
    for (auto [written, own] :
         llvm::zip(name.last().arguments,
                   getArguments(name.last().word, actual.type)))
      match(written, own);
  }

  const Template *findAlias(const syntax::Name &name) {
    if (llvm::any_of(name.parts.drop_back(), [](const syntax::NamePart &part) {
          return part.hasArguments;
        }))
      return nullptr;
    auto inside = sema.enter(pattern.scope);
    Entities found;
    if (!name.isQualified())
      found = sema.lookUp(name.last().word, /*wantsType=*/true);
    else
      sema.tryQuietly([&] {
        if (Scope *within = sema.resolveQualifiers(name))
          found = sema.lookUpIn(*within, name.last().word, /*wantsType=*/true);
      });
    auto *origin = found.empty() ? nullptr : dyn_cast<Template>(found.front());
    return origin && origin->makes == Template::Aliases ? origin : nullptr;
  }

  void matchThrough(const Pattern &alias,
                    ArrayRef<syntax::TemplateArgument> arguments,
                    TemplateValue actual) {
    if (numAliasesLeft == 0)
      return;
    Bindings found;
    Deduction inner(sema, alias, found);
    inner.numAliasesLeft = numAliasesLeft - 1;
    inner.match(*alias.getInner().type, {}, actual.type, actual.isConst);
    numAliasesLeft = inner.numAliasesLeft;
    hasConflict |= inner.hasConflict;
    for (auto [written, own] : llvm::zip(arguments, found))
      if (own)
        match(written, *own);
  }

  /// The arguments of `type`, if it is an instance of the template so named.
  SmallVector<TemplateValue> getArguments(const Word *name, TypePtr type) {
    TypePtr scalar = sema.types.get(type->scalar);
    if (name->text == "vector" && type->is(SourceType::Vector))
      return {{scalar}, {nullptr, type->columns}};
    if (name->text == "matrix" && type->is(SourceType::Matrix))
      return {{scalar}, {nullptr, type->rows}, {nullptr, type->columns}};
    if (isA(type, ObjectClass::InlineType) && type->element &&
        name->text.starts_with("Spirv")) {
      const Record &operands = *type->element->record;
      SmallVector<TemplateValue> all{{nullptr, type->size}};
      if (name->text == "SpirvType")
        all.append({{nullptr, operands.inlineSize},
                    {nullptr, operands.inlineAlignment}});
      for (const Variable *operand : operands.fields)
        all.push_back({operand->type});
      return all;
    }
    if (type->object && type->object->name.ends_with(name->text)) {
      if (type->element)
        return {{type->element}, {nullptr, type->size}};
      return {{nullptr, type->size}};
    }
    if (!type->record)
      return {};
    if (const Instantiation *made = type->record->instantiation;
        made && made->origin->name == name)
      return SmallVector<TemplateValue>(made->arguments);
    for (const Variable *field : type->record->fields)
      if (field->isBase)
        if (auto found = getArguments(name, field->type); !found.empty())
          return found;
    return {};
  }

  Sema &sema;
  const Pattern &pattern;
  Bindings &bindings;
  size_t numWritten;
  /// An alias may name itself, or double with each level.
  unsigned numAliasesLeft = limits::templateDepth;
};

bool Sema::deduceFromCall(const Pattern &pattern, ArrayRef<TypePtr> arguments,
                          TypePtr result, Bindings &bindings) {
  const syntax::Decl &function = pattern.getInner();
  Deduction deduction(*this, pattern, bindings);
  // A literal takes the type that the other arguments give, if they give one.
  for (bool takesLiterals : {false, true}) {
    bool hadConflict = deduction.hasConflict;
    for (auto [parameter, type] :
         llvm::zip(function.declarators.front().parameters, arguments)) {
      if (type->hasLiterals() != takesLiterals)
        continue;
      deduction.match(
          *parameter->type, parameter->declarators.front().dimensions,
          !takesLiterals
              ? type
              : types.withScalar(type, isFloat(type->scalar) ? Scalar::Float
                                                             : Scalar::Int));
    }
    if (takesLiterals)
      deduction.hasConflict = hadConflict;
  }
  if (result)
    deduction.match(*function.type, {}, result);
  return !deduction.hasConflict;
}

static ArrayRef<syntax::TemplateArgument>
getSpecializedArguments(const Pattern &pattern) {
  return pattern.getInner().type->definition->name.last().arguments;
}

std::optional<Sema::Bindings>
Sema::matchSpecialization(const Template &origin, const Pattern &pattern,
                          ArrayRef<TemplateValue> values) {
  Bindings bindings;
  Deduction deduction(*this, pattern, bindings);
  for (auto [written, value] :
       llvm::zip(getSpecializedArguments(pattern), values))
    deduction.match(written, value);
  if (deduction.hasConflict || llvm::is_contained(bindings, std::nullopt))
    return std::nullopt;

  std::optional<std::vector<TemplateValue>> own;
  tryQuietly([&] {
    auto inside = enter(bind(pattern, bindings, pattern.scope));
    Bindings spelled;
    if (readArguments(origin.first, getSpecializedArguments(pattern), origin.at,
                      spelled))
      own = addDefaults(origin.first, spelled, origin.at);
  });
  bool fits = own && llvm::equal(*own, values, isSameArgument);
  return fits ? std::optional(bindings) : std::nullopt;
}

namespace {

/// Counts what is written, but for the first mention of each parameter.
struct SpecificityCounter {
  void add(const syntax::Name &name) {
    const Word *word = name.getPlainWord();
    if (word && unmentioned.erase(word))
      return;
    // A type that is spelled whole says more than any pattern for it.
    constexpr unsigned ofWholeType = 16;
    count += word && !parameters.contains(word) ? ofWholeType : 1;
    for (const syntax::NamePart &part : name.parts)
      for (const syntax::TemplateArgument &argument : part.arguments)
        add(argument);
  }
  void add(const syntax::TemplateArgument &argument) {
    if (argument.type) {
      count += argument.type->dimensions.size() +
               hasAny(argument.type->specifiers, Specifiers::Const);
      add(argument.type->name);
    } else {
      add(argument.value->name);
    }
  }

  DenseSet<const Word *> parameters, unmentioned;
  unsigned count = 0;
};

} // namespace

unsigned Sema::getSpecificity(const Pattern &pattern) {
  SpecificityCounter counter;
  for (const syntax::TemplateParameter &parameter : pattern.getParameters())
    counter.parameters.insert(parameter.name);
  counter.unmentioned = counter.parameters;
  const syntax::Decl &inner = pattern.getInner();
  if (inner.declarators.empty()) {
    for (const syntax::TemplateArgument &argument :
         getSpecializedArguments(pattern))
      counter.add(argument);
    // A full specialization goes before all.
    return pattern.getParameters().empty() ? UINT_MAX : counter.count;
  }
  for (const syntax::Decl *parameter : inner.declarators.front().parameters) {
    counter.count += parameter->declarators.front().dimensions.size();
    counter.add({parameter->type, nullptr});
  }
  return counter.count;
}

} // namespace mlir::hlslres::frontend
