// The command-line spellings of the binding options.

#include "HLSLRes/Bindings/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::createStringError;
using llvm::Error;
using Values = ArrayRef<StringRef>;

static Error parseNumber(StringRef text, uint32_t &number) {
  if (text.getAsInteger(10, number))
    return createStringError("'" + text +
                             "' is not a number from 0 to 4294967295");
  return Error::success();
}

/// DXC writes the binding before the set.
static Error parseSlot(Values values, Slot &slot) {
  if (Error error = parseNumber(values[0], slot.number))
    return error;
  return parseNumber(values[1], slot.space);
}

static Error setPolicy(BindingOptions &options, Values values) {
  auto policy = llvm::StringSwitch<std::optional<BindingPolicy>>(values[0])
                    .Case("llvm", BindingPolicy::LLVM)
                    .Case("dxc", BindingPolicy::DXC)
                    .Case("declared", BindingPolicy::Declared)
                    .Case("portable", BindingPolicy::Portable)
                    .Default(std::nullopt);
  if (!policy)
    return createStringError("'" + values[0] +
                             "' is none of llvm, dxc, declared and portable");
  options.policy = *policy;
  return Error::success();
}

static Error setDefaultSpace(BindingOptions &options, Values values) {
  return parseNumber(values[0], options.defaultSpace.emplace());
}

template <auto Field>
static Error setSlot(BindingOptions &options, Values values) {
  return parseSlot(values, (options.*Field).emplace());
}

template <ResourceClass Class>
static Error addShift(BindingOptions &options, Values values) {
  if (!options.registerMap.empty())
    return createStringError("cannot be combined with -fvk-bind-register");
  uint32_t shift = 0;
  if (Error error = parseNumber(values[0], shift))
    return error;
  std::optional<uint32_t> set;
  if (!values[1].equals_insensitive("all"))
    if (Error error = parseNumber(values[1], set.emplace()))
      return error;
  auto earlier = options.shifts.lower_bound({Class, std::nullopt});
  if (earlier != options.shifts.end() && earlier->first.first == Class &&
      (!set || !earlier->first.second))
    return createStringError("a shift for 'all' must be the only one of its "
                             "register class");
  options.shifts[{Class, set}] = shift;
  return Error::success();
}

static Error addRegisterMapping(BindingOptions &options, Values values) {
  if (!options.shifts.empty())
    return createStringError("cannot be combined with a shift");
  auto resourceClass = symbolizeResourceClass(values[0].take_front().lower());
  uint32_t number = 0, space = 0;
  if (!resourceClass || values[0].drop_front().getAsInteger(10, number))
    return createStringError("'" + values[0] +
                             "' is not a register such as t0");
  if (Error error = parseNumber(values[1], space))
    return error;
  return parseSlot(values.drop_front(2),
                   options.registerMap[{*resourceClass, space, number}]);
}

template <auto Switch, bool Value = true>
static Error set(BindingOptions &options, Values) {
  options.*Switch = Value;
  return Error::success();
}

static constexpr BindingFlag bindingFlags[] = {
    {"--binding-policy", "POLICY", "llvm (default), dxc, declared or portable",
     setPolicy},
    {"-auto-binding-space", "SPACE", "The space or set where none is written",
     setDefaultSpace},
    {"-flegacy-resource-reservation", "",
     "Keep the registers of unused resources free",
     set<&BindingOptions::reserveUnusedRegisters>},
    {"-fvk-b-shift", "N SET", "Add N to b registers in a set, or in all",
     addShift<ResourceClass::CBV>},
    {"-fvk-s-shift", "N SET", "Add N to s registers in a set, or in all",
     addShift<ResourceClass::Sampler>},
    {"-fvk-t-shift", "N SET", "Add N to t registers in a set, or in all",
     addShift<ResourceClass::SRV>},
    {"-fvk-u-shift", "N SET", "Add N to u registers in a set, or in all",
     addShift<ResourceClass::UAV>},
    {"-fvk-auto-shift-bindings", "", "Shift implicit bindings too",
     set<&BindingOptions::shiftImplicit>},
    {"-fvk-bind-register", "REGISTER SPACE BINDING SET",
     "Map a register to a Vulkan binding", addRegisterMapping},
    {"-fvk-bind-globals", "BINDING SET", "The Vulkan binding of $Globals",
     setSlot<&BindingOptions::globals>},
    {"-fvk-bind-resource-heap", "BINDING SET", "That of ResourceDescriptorHeap",
     setSlot<&BindingOptions::resourceHeap>},
    {"-fvk-bind-sampler-heap", "BINDING SET", "That of SamplerDescriptorHeap",
     setSlot<&BindingOptions::samplerHeap>},
    {"-fvk-bind-counter-heap", "BINDING SET", "That of the heap's counters",
     setSlot<&BindingOptions::counterHeap>},
    {"-fspv-preserve-bindings", "", "Keep unused resources in SPIR-V",
     set<&BindingOptions::preserveUnused>},
    {"-fspv-flatten-resource-arrays", "",
     "Give each array element a Vulkan binding",
     set<&BindingOptions::flattenArrays>},
    {"--embed-root-signature", "", "Put a generated root signature in the DXIL",
     set<&BindingOptions::embedRootSignature>},
    {"-Wno-binding-overlap", "", "Allow two resources on one Vulkan binding",
     set<&BindingOptions::warnOverlap, false>},
    {"-Wno-lost-bindings", "", "Do not warn of facts that the input has lost",
     set<&BindingOptions::warnLostBindings, false>},
    {"-Wno-non-uniform-index", "",
     "Leave an index without NonUniformResourceIndex unmarked",
     set<&BindingOptions::warnNonUniformIndex, false>},
    {"-Wlayout-mismatch", "", "Compare both targets' layouts, even for one",
     set<&BindingOptions::warnLayoutMismatch>},
    {"-Werror=layout-mismatch", "", "Refuse layouts that differ, as -Fspv does",
     set<&BindingOptions::refuseLayoutMismatch>},
    {"-Wno-layout-mismatch", "", "Allow the targets' layouts to differ",
     set<&BindingOptions::warnLayoutMismatch, false>},
};

ArrayRef<BindingFlag> mlir::hlslres::getBindingFlags() { return bindingFlags; }

static const BindingFlag *findFlag(StringRef name) {
  const auto *flag = llvm::find_if(bindingFlags, [&](const BindingFlag &flag) {
    return flag.spelling.ltrim('-') == name;
  });
  return flag == std::end(bindingFlags) ? nullptr : flag;
}

Error BindingFlag::apply(BindingOptions &options, Values given) const {
  options.spelling += (options.spelling.empty() ? "" : " ") + spelling.str();
  for (StringRef value : given)
    options.spelling += " " + value.str();
  if (given.size() != getNumValues())
    return createStringError(spelling + " takes " + values);
  if (Error error = set(options, given))
    return createStringError(spelling + ": " + toString(std::move(error)));
  return Error::success();
}

bool BindingOptions::assignsLike(const BindingOptions &other) const {
  auto getRules = [](const BindingOptions &options) {
    return std::tie(
        options.policy, options.defaultSpace, options.reserveUnusedRegisters,
        options.shifts, options.shiftImplicit, options.registerMap,
        options.globals, options.resourceHeap, options.samplerHeap,
        options.counterHeap, options.preserveUnused, options.flattenArrays);
  };
  return getRules(*this) == getRules(other);
}

Error BindingOptions::applyFlags(StringRef flags) {
  SmallVector<StringRef> words;
  // An `=` sets off a value, unless it is part of a flag's own name.
  for (StringRef word : llvm::split(flags, ' '))
    llvm::SplitString(word, words, findFlag(word.ltrim('-')) ? "" : "=");
  for (Values rest = words; !rest.empty();) {
    StringRef word = rest.consume_front();
    const BindingFlag *flag = findFlag(word.ltrim('-'));
    if (!flag)
      return createStringError("unknown binding flag '" + word + "'");
    Values values = rest.take_front(flag->getNumValues());
    if (Error error = flag->apply(*this, values))
      return error;
    rest = rest.drop_front(values.size());
  }
  return Error::success();
}
