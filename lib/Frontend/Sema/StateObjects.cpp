// Checks what a library says of its state object: subobjects, and who may
// access a payload.

#include "Sema.h"

#include "HLSLRes/Analysis/RootSignature.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::hlslres::frontend {

namespace {
struct SubobjectRule {
  StringLiteral name;
  SubobjectKind kind;
  /// `n` for a number and `s` for a string.
  StringLiteral items;
};
} // namespace

static const SubobjectRule &findSubobjectRule(StringRef name) {
  using K = SubobjectKind;
  static constexpr SubobjectRule rules[] = {
      {"StateObjectConfig", K::StateObjectConfig, "n"},
      {"GlobalRootSignature", K::GlobalRootSignature, "s"},
      {"LocalRootSignature", K::LocalRootSignature, "s"},
      {"SubobjectToExportsAssociation", K::Association, "ss"},
      {"RaytracingShaderConfig", K::ShaderConfig, "nn"},
      {"RaytracingPipelineConfig", K::PipelineConfig, "n"},
      {"RaytracingPipelineConfig1", K::PipelineConfig1, "nn"},
      {"TriangleHitGroup", K::HitGroup, "ss"},
      {"ProceduralPrimitiveHitGroup", K::HitGroup, "sss"}};
  return *llvm::find_if(
      rules, [&](const SubobjectRule &rule) { return rule.name == name; });
}

void Sema::checkSubobject(Variable &variable, const syntax::Expr *written) {
  const SubobjectRule &rule = findSubobjectRule(variable.type->object->name);
  Exprs items;
  if (written && written->kind == syntax::Expr::List)
    flattenList(*written, items);
  if (variable.isInFunction || items.size() != rule.items.size())
    return error(variable.at, quote(variable.type) +
                                  " is a global with a list of " +
                                  Twine(rule.items.size()) + " in braces");
  Subobject subobject{&variable, rule.kind, {}, {}};
  for (auto [item, kind] : llvm::zip_equal(items, rule.items)) {
    const Expr *value = kind == 's' ? findString(*item)
                                    : convert(item, types.get(Scalar::UInt));
    if (item->isInvalid() || (value && value->isInvalid()))
      return;
    if (!value || (kind == 'n' && !value->isConstant()))
      return error(item->at, kind == 's' ? "this must be a string"
                                         : "this must be a constant");
    if (kind == 's')
      subobject.names.push_back(value->text);
    else
      subobject.numbers.push_back(value->constants[0].bits);
  }

  if (rule.kind == SubobjectKind::HitGroup) {
    subobject.numbers = {subobject.names.size() == 3};
    subobject.names.resize(3);
  } else if (rule.kind == SubobjectKind::Association) {
    for (StringRef name : llvm::split(subobject.names.pop_back_val(), ';'))
      if (!name.trim().empty())
        subobject.names.push_back(name.trim());
  } else if (rule.items == "s") {
    llvm::Expected<SmallVector<int32_t>> words =
        parseRootSignature(subobject.names.pop_back_val(),
                           rule.kind == SubobjectKind::LocalRootSignature,
                           options.rootSignatureMinor);
    if (!words)
      return error(items[0]->at,
                   "in the root signature, " + toString(words.takeError()));
    subobject.numbers = std::move(*words);
  }
  program.subobjects.push_back(std::move(subobject));
}

/// In the order of their bits in a mask.
static constexpr StringLiteral accessors[] = {"caller", "closesthit", "miss",
                                              "anyhit"};
static constexpr unsigned readsPayload = 1, writesPayload = 2;

void Sema::checkAccess(Variable &field, const syntax::Annotation &annotation) {
  StringRef access = annotation.word->text;
  if (access != "read" && access != "write")
    return error(
        annotation.at,
        "expected 'read', 'write', 'register' or 'packoffset' before '('");
  field.access = field.access.value_or(0);
  if (!annotation.detail)
    return;
  const auto *found = llvm::find(accessors, annotation.detail->text);
  if (found == std::end(accessors))
    return error(annotation.at,
                 "'" + annotation.detail->text +
                     "' is none of caller, anyhit, closesthit and miss");
  *field.access |= (access == "read" ? readsPayload : writesPayload)
                   << 4 * (found - accessors);
}

/// Whether each stage that reads has one before it that writes, and the
/// reverse.
static bool isBalanced(uint16_t mask) {
  auto has = [&](unsigned access, std::initializer_list<unsigned> stages) {
    return llvm::any_of(
        stages, [&](unsigned stage) { return mask >> 4 * stage & access; });
  };
  constexpr unsigned caller = 0, closest = 1, miss = 2, any = 3;
  return (!has(readsPayload, {closest, miss, any}) ||
          has(writesPayload, {caller, any})) &&
         (!has(readsPayload, {caller}) ||
          has(writesPayload, {caller, closest, miss, any})) &&
         (!has(writesPayload, {closest, miss}) ||
          has(readsPayload, {caller})) &&
         (!has(writesPayload, {caller, any}) ||
          has(readsPayload, {caller, closest, miss, any}));
}

void Sema::checkPayload(Record &record) {
  if (!record.isRayPayload &&
      llvm::none_of(record.fields,
                    [](const Variable *field) { return bool(field->access); }))
    return;
  if (!options.hasPayloadQualifiers.value_or(options.minorModel >= 7) ||
      source.isForVulkan()) {
    record.isRayPayload = false;
    return;
  }
  for (const Variable *field : record.fields) {
    const Record *inner = field->type->record;
    if (field->access && !record.isRayPayload)
      error(
          field->at,
          "only a member of a [raypayload] struct can have 'read' and 'write'");
    else if (record.isRayPayload &&
             field->access.has_value() == (inner && inner->isRayPayload) &&
             !field->isBase)
      error(field->at, field->access
                           ? "this member has the qualifiers of its own type"
                           : "a member of a payload needs 'read' and 'write'");
    else if (field->access && !isBalanced(*field->access))
      error(field->at,
            "each stage that reads '" + field->getName() +
                "' needs an earlier one that writes it, and the reverse");
  }
}

} // namespace mlir::hlslres::frontend
