// Checks attributes, and evaluates their arguments.

#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

namespace {

struct AttributeRule {
  StringLiteral name;
  unsigned subjects;
  /// `n` for an integer, `f` for a float, `s` for a string, `p` for a plane,
  /// `?` for what is not read. Those after `|` may be left out.
  StringLiteral arguments;
};

} // namespace

ArrayRef<SourceAttribute>
Sema::checkAttributes(ArrayRef<syntax::Attribute> written, unsigned subject) {
  // clang-format off
  static constexpr AttributeRule known[] = {
    {"numthreads", OnFunction, "nnn"}, {"wavesize", OnFunction, "n|nn"},
    {"shader", OnFunction, "s"}, {"rootsignature", OnFunction, "s"},
    {"earlydepthstencil", OnFunction, ""}, {"noinline", OnFunction, ""},
    {"clipplanes", OnFunction, "p|ppppp"}, {"waveopsincludehelperlanes", OnFunction, ""},
    {"domain", OnFunction, "s"}, {"partitioning", OnFunction, "s"},
    {"outputtopology", OnFunction, "s"}, {"patchconstantfunc", OnFunction, "s"},
    {"outputcontrolpoints", OnFunction, "n"}, {"maxtessfactor", OnFunction, "f"},
    {"maxvertexcount", OnFunction, "n"}, {"instance", OnFunction, "n"},
    {"experimental", OnFunction, "ss"}, {"raypayload", OnStruct, ""}, {"payload", OnStruct, ""},
    {"nodelaunch", OnFunction, "s"}, {"nodeisprogramentry", OnFunction, ""},
    {"nodeid", OnFunction | OnVariable, "s|n"}, {"nodeshareinputof", OnFunction, "s|n"},
    {"nodedispatchgrid", OnFunction, "nnn"}, {"nodemaxdispatchgrid", OnFunction, "nnn"},
    {"nodemaxrecursiondepth", OnFunction, "n"}, {"nodelocalrootargumentstableindex", OnFunction, "n"},
    {"maxrecords", OnVariable, "n"}, {"maxrecordssharedwith", OnVariable, "?"}, {"nodearraysize", OnVariable, "n"},
    {"allowsparsenodes", OnVariable, ""}, {"unboundedsparsenodes", OnVariable, ""},
    {"nodetrackrwinputsharing", OnStruct, ""},
    {"unroll", OnLoop, "|n"}, {"loop", OnLoop, ""}, {"fastopt", OnLoop, ""},
    {"allow_uav_condition", OnLoop, ""},
    {"branch", OnBranch, ""}, {"flatten", OnBranch, ""},
    {"forcecase", OnBranch, ""}, {"call", OnBranch, ""},
    {"vk::binding", OnVariable, "n|n"}, {"vk::counter_binding", OnVariable, "n"},
    {"vk::push_constant", OnVariable, ""}, {"vk::constant_id", OnVariable, "n"},
    {"vk::offset", OnVariable, "n"}, {"vk::image_format", OnVariable, "s"},
    {"vk::combinedimagesampler", OnVariable, ""},
    {"vk::location", OnVariable | OnFunction, "n"},
    {"vk::index", OnVariable | OnFunction, "n"},
    {"vk::builtin", OnVariable | OnFunction, "s"},
    {"vk::input_attachment_index", OnVariable, "n"}, {"vk::shader_record_ext", OnVariable, ""},
    {"vk::aliased_pointer", OnVariable, ""},
    {"vk::ext_capability", OnFunction | OnVariable, "n"}, {"vk::ext_extension", OnFunction | OnVariable, "s"},
    {"vk::ext_instruction", OnFunction, "n|s"}, {"vk::spvexecutionmode", OnFunction, "n"},
    {"vk::ext_type_def", OnFunction, "nn"}, {"vk::ext_literal", OnVariable, ""}, {"vk::ext_reference", OnVariable, ""},
    {"vk::ext_decorate", OnFunction | OnVariable, "n|nnnnnnnn"},
    {"vk::ext_decorate_id", OnFunction | OnVariable, "nn|nnnnnnn"},
    {"vk::ext_decorate_string", OnFunction | OnVariable, "ns"}, {"vk::ext_storage_class", OnVariable, "n"},
    {"vk::ext_builtin_input", OnVariable, "n"}, {"vk::ext_builtin_output", OnVariable, "n"},
    {"vk::early_and_late_tests", OnFunction, ""}, {"vk::post_depth_coverage", OnFunction, ""},
    {"vk::depth_unchanged", OnFunction, ""},
    {"vk::stencil_ref_unchanged_front", OnFunction, ""}, {"vk::stencil_ref_unchanged_back", OnFunction, ""},
    {"vk::stencil_ref_greater_equal_front", OnFunction, ""}, {"vk::stencil_ref_greater_equal_back", OnFunction, ""},
    {"vk::stencil_ref_less_equal_front", OnFunction, ""}, {"vk::stencil_ref_less_equal_back", OnFunction, ""},
  };
  // clang-format on
  SmallVector<SourceAttribute> attributes;
  for (const syntax::Attribute &attribute : written) {
    std::string spelling =
        ((attribute.scope ? attribute.scope->text + "::" : "") +
         attribute.name->text)
            .str();
    StringRef name = save(StringRef(spelling).lower());
    const auto *rule = llvm::find_if(
        known, [&](const AttributeRule &rule) { return rule.name == name; });
    if (rule == std::end(known)) {
      // The lowering refuses Vulkan's other attributes where they matter.
      if (name.starts_with("vk::"))
        attributes.push_back({name, attribute.at, {}, "unsupported"});
      else
        warn(attribute.at, "unknown-attributes",
             "the unknown attribute '" + spelling + "' is ignored");
      continue;
    }
    if (!(rule->subjects & subject)) {
      warn(attribute.at, "ignored-attributes",
           "the attribute '" + spelling + "' has no meaning here");
      continue;
    }
    auto [needed, optional] = rule->arguments.split('|');
    std::string kinds = (needed + optional).str();
    if (attribute.arguments.size() < needed.size() ||
        attribute.arguments.size() > kinds.size()) {
      error(
          attribute.at,
          "'" + spelling + "' takes " + Twine(needed.size()) +
              (optional.empty() ? "" : " to " + std::to_string(kinds.size())) +
              (kinds.size() == 1 ? " argument" : " arguments"));
      continue;
    }
    SourceAttribute result{name, attribute.at, {}, {}};
    SmallVector<int64_t, 3> numbers;
    Exprs planes;
    for (auto [argument, kind] : llvm::zip(attribute.arguments, kinds)) {
      if (kind == 's' && argument->kind != syntax::Expr::String)
        error(argument->at, "'" + spelling + "' takes a string");
      else if (kind == 's')
        result.text = argument->word->text;
      else if (kind == 'p')
        planes.push_back(
            convert(checkExpr(*argument), types.getVector(Scalar::Float, 4)));
      if (kind == 'f') {
        Expr *real = convert(checkExpr(*argument), types.get(Scalar::Float));
        if (real->isConstant())
          result.real = real->constants[0].getReal();
        else if (!real->isInvalid())
          error(argument->at, "'" + spelling + "' takes a constant");
      }
      if (kind != 'n')
        continue;
      int64_t number =
          evaluateInteger(*argument, "the argument of '" + spelling + "'")
              .value_or(1);
      if (!llvm::isUInt<32>(number))
        error(argument->at, "'" + spelling + "' cannot take " + Twine(number));
      numbers.push_back(number);
    }
    result.numbers = arena.copy(numbers);
    result.planes = arena.copy(planes);
    // The last of a kind holds, but inline SPIR-V adds up.
    llvm::erase_if(attributes, [&](const SourceAttribute &other) {
      return other.name == name && !name.starts_with("vk::ext_") &&
             name != "vk::spvexecutionmode";
    });
    attributes.push_back(result);
  }
  return arena.copy(attributes);
}

} // namespace mlir::hlslres::frontend
