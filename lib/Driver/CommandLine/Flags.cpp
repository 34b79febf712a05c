// The flags that say what is compiled, and how.

#include "Flags.h"

#include "Setters.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

static auto setProfileFlag(ProfileFlags flag) {
  return always([flag](Options &options) { options.addProfileFlag(flag); });
}

static auto setOptimize(bool optimize) {
  return always(
      [optimize](Options &options) { options.pipeline.optimize = optimize; });
}

static auto setLayout(LayoutOption layout) {
  return [layout](Options &options, Values) -> Error {
    LayoutOption old = std::exchange(options.pipeline.spirv.layout, layout);
    if (old != LayoutOption::Default && old != layout)
      return makeError("only one -fvk-use-...-layout flag can be given");
    return Error::success();
  };
}

static auto setBranchHint(BranchHint hint) {
  return [hint](Options &options, Values) -> Error {
    if (std::exchange(options.frontEnd.branchHint, hint).value_or(hint) != hint)
      return makeError("only one of -Gfa and -Gfp can be given");
    return Error::success();
  };
}

static Error setDriverMode(Options &options, Values values) {
  if (values[0] != "dxc")
    return makeError("--driver-mode must be dxc, not '" + values[0] + "'");
  if (std::exchange(options.actsAsDXC, true))
    return Error::success();
  options.frontEnd.ignoresElementOrder = true;
  for (const char *ours : {"index-out-of-range", "derivative-after-discard"})
    options.frontEnd.disabledWarnings.emplace_back(ours);
  return options.pipeline.bindings.applyFlags(
      "--binding-policy=dxc -Wno-binding-overlap -Wno-lost-bindings "
      "-Wno-non-uniform-index");
}

static Error setRootSignatureVersion(Options &options, Values values) {
  if (values[0] != "rootsig_1_0" && values[0] != "rootsig_1_1")
    return makeError("a root signature's version is rootsig_1_0 or "
                     "rootsig_1_1, not '" +
                     values[0] + "'");
  options.frontEnd.rootSignatureMinor = values[0].back() - '0';
  return Error::success();
}

static Error setMaxId(Options &options, Values values) {
  StringRef digits = values[0];
  digits.consume_front_insensitive("0x");
  if (digits.getAsInteger(16, options.serialize.maxId))
    return makeError("-fspv-max-id needs a hexadecimal number, not '" +
                     values[0] + "'");
  return Error::success();
}

static Error setProfile(Options &options, Values values) {
  FrontEndOptions &frontEnd = options.frontEnd;
  if (values[0].starts_with("rootsig_")) {
    if (options.action == Action::Compile)
      options.action = Action::CompileRootSignature;
    return setRootSignatureVersion(options, values);
  }
  if (options.action == Action::CompileRootSignature)
    options.action = Action::Compile;
  if (failed(parseProfile(values[0], frontEnd)))
    return makeError("unknown profile '" + values[0] +
                     "'; expected one such as cs_6_5");
  options.hasProfile = true;
  options.isLibrary = !frontEnd.stage;
  options.pipeline.entryPoint.stage =
      frontEnd.stage ? stringifyEnum(*frontEnd.stage) : "";
  options.pipeline.profile.shaderModel =
      "6." + std::to_string(frontEnd.minorModel);
  return Error::success();
}

static Error setLanguage(Options &options, Values values) {
  if (failed(parseLanguageVersion(values[0], options.frontEnd)))
    return makeError("-HV must be 2016, 2017, 2018, 2021 or 202x, not '" +
                     values[0] + "'");
  options.hasLanguageVersion = true;
  return Error::success();
}

static Error setDenorm(Options &options, Values values) {
  options.denorm = llvm::StringSwitch<StageModes>(values[0])
                       .CaseLower("any", StageModes::DenormAny)
                       .CaseLower("preserve", StageModes::DenormPreserve)
                       .CaseLower("ftz", StageModes::DenormFlush)
                       .Default(StageModes::None);
  if (options.denorm == StageModes::None)
    return makeError("-denorm must be any, preserve or ftz, not '" + values[0] +
                     "'");
  return Error::success();
}

static Error setLocationOrder(Options &options, Values values) {
  if (values[0] != "decl" && values[0] != "alpha")
    return makeError("-fvk-stage-io-order must be decl or alpha, not '" +
                     values[0] + "'");
  options.sortsSemantics = values[0] == "alpha";
  return Error::success();
}

static Error setValidator(Options &options, Values values) {
  if (!llvm::is_contained<StringRef>({"1.5", "1.6", "1.7", "1.8"}, values[0]))
    return makeError("-validator-version must be from 1.5 to 1.8, not '" +
                     values[0] + "'");
  options.pipeline.profile.validator = values[0];
  return Error::success();
}

static Error setVulkan(Options &options, Values values) {
  StringRef version = values[0];
  if (version == "vulkan1.1spirv1.4")
    version = "1.1.4";
  else if (!version.consume_front("vulkan") ||
           !llvm::is_contained<StringRef>({"1.0", "1.1", "1.2", "1.3", "1.4"},
                                          version))
    return makeError("-fspv-target-env must be from vulkan1.0 to vulkan1.4, or "
                     "vulkan1.1spirv1.4, not '" +
                     values[0] + "'");
  options.pipeline.profile.vulkan = version;
  return Error::success();
}

static Error setLinkage(Options &options, Values values) {
  if (values[0] != "internal" && values[0] != "external")
    return makeError("-default-linkage must be internal or external, not '" +
                     values[0] + "'");
  options.frontEnd.exportsByDefault = values[0] == "external";
  return Error::success();
}

static Error setThreads(Options &options, Values values) {
  if (values[0].getAsInteger(10, options.threads) || options.threads == 0)
    return makeError("-j needs a positive number, not '" + values[0] + "'");
  return Error::success();
}

static std::vector<Flag> createFlags() {
  using Text = const std::string &;
  return {
      {"-T", "PROFILE", "Such as cs_6_5, lib_6_5 or rootsig_1_1", setProfile},
      {"-E", "NAME", "The entry point (default: main)",
       always(
           [](Options &o, Text name) { o.pipeline.entryPoint.name = name; })},
      {"-D", "NAME[=VALUE]", "Defines a macro",
       store(&FrontEndOptions::macros)},
      {"-I", "FOLDER", "Adds a folder for #include",
       store(&FrontEndOptions::includeFolders)},
      {"-HV", "YEAR",
       "The HLSL version: 2016, 2017, 2018, 2021 (default) or 202x",
       setLanguage},
      {"-flegacy-macro-expansion", "",
       "Expands the operands of ## before pasting",
       store(&FrontEndOptions::expandsBeforePasting)},
      {"-rootsig-define", "MACRO", "Takes the root signature from a macro",
       store(&FrontEndOptions::rootSignatureMacro)},
      {"-force-rootsig-ver", "VERSION", "rootsig_1_0 or rootsig_1_1 (default)",
       setRootSignatureVersion},
      {"-ignore-line-directives", "", "Gives real lines in spite of #line",
       store(&FrontEndOptions::ignoresLineDirectives)},
      {"-exports", "NAMES", "A library's only exports, as in a;b or new=old",
       store(&FrontEndOptions::exports)},
      {"-export-shaders-only", "", "Leaves a library only its entry points",
       store(&FrontEndOptions::exportsOnlyShaders)},
      {"-default-linkage", "LINKAGE",
       "internal (default), or external to export without 'export'",
       setLinkage},
      {"-enable-payload-qualifiers", "",
       "Heeds read() and write() in payloads (default from 6.7)",
       always([](Options &o) { o.frontEnd.hasPayloadQualifiers = true; })},
      {"-disable-payload-qualifiers", "", "Ignores them",
       always([](Options &o) { o.frontEnd.hasPayloadQualifiers = false; })},
      {"-Gec", "",
       "HLSL 2016, with Direct3D 9's semantics and writable globals",
       store(&FrontEndOptions::isBackwardCompatible)},
      {"-Ges", "", "Turns -Gec off (default)",
       always([](Options &o) { o.frontEnd.isBackwardCompatible = false; })},
      {"-enable-16bit-types", "", "Makes half and int16_t 16 bits wide",
       always([](Options &o) {
         o.frontEnd.has16BitTypes = true;
         o.addProfileFlag(ProfileFlags::Native16Bit);
       })},
      {"-Od", "", "Does not optimise, but still removes dead resources",
       always([](Options &o) {
         o.pipeline.optimize = false;
         o.addProfileFlag(ProfileFlags::DisableOptimizations);
       })},
      {"-O0", "", "Does not optimise", setOptimize(false)},
      {"-O1", "", "As -O3", setOptimize(true)},
      {"-O2", "", "As -O3", setOptimize(true)},
      {"-O3", "", "Optimises (default)", setOptimize(true)},
      {"-Zpr", "", "Stores matrices row by row unless they say otherwise",
       always([](Options &o) { o.frontEnd.packsRows = true; })},
      {"-Zpc", "", "Stores them column by column (default)",
       always([](Options &o) { o.frontEnd.packsRows = false; })},
      {"-Gis", "", "Makes all arithmetic precise",
       store(&FrontEndOptions::isPrecise)},
      {"-denorm", "MODE", "Denormal 32-bit floats: any, preserve or ftz",
       setDenorm},
      {"-fno-finite-math-only", "", "As -Gis",
       store(&FrontEndOptions::isPrecise)},
      {"-Gfa", "", "Makes [flatten] the default",
       setBranchHint(BranchHint::Flatten)},
      {"-Gfp", "", "Makes [branch] the default",
       setBranchHint(BranchHint::Branch)},
      {"-mtriple", "TRIPLE", "Replaces the target triple of LLVM IR",
       store(&Options::triple)},

      {"-res-may-alias", "", "Assumes that resources may alias",
       setProfileFlag(ProfileFlags::ResMayAlias)},
      {"-all-resources-bound", "", "Assumes that every resource is bound",
       setProfileFlag(ProfileFlags::AllResourcesBound)},
      {"-all_resources_bound", "", "As -all-resources-bound",
       setProfileFlag(ProfileFlags::AllResourcesBound)},
      {"-pack-optimized", "",
       "Packs a DXIL signature tightly; both stages must have all of it",
       always([](Options &o) { o.packsOptimized = true; })},
      {"-pack-prefix-stable", "",
       "Packs it in the order of the source (default)",
       always([](Options &o) { o.packsOptimized = false; })},
      {"-validator-version", "VERSION", "1.5 to 1.8 (default)", setValidator},

      {"-spirv", "", "Writes SPIR-V instead of DXIL", store(&Options::spirv)},
      {"-fspv-target-env", "ENV",
       "vulkan1.0 (default) to vulkan1.4, or vulkan1.1spirv1.4", setVulkan},
      {"-fspv-extension", "NAME", "Allows only the extensions so named",
       always([](Options &o, Text name) {
         o.pipeline.spirv.extensions.push_back(name);
       })},
      {"-fspv-use-unknown-image-format", "", "Gives images no format",
       always(
           [](Options &o) { o.pipeline.spirv.useUnknownImageFormat = true; })},
      {"-fspv-reflect", "", "Adds HLSL's semantics, types and counters",
       always([](Options &o) { o.pipeline.spirv.reflect = true; })},
      {"-fspv-preserve-interface", "", "Keeps unused inputs and outputs",
       always([](Options &o) { o.pipeline.spirv.preserveInterface = true; })},
      {"-fspv-use-vulkan-memory-model", "", "Uses that model, not GLSL's",
       always(
           [](Options &o) { o.pipeline.spirv.useVulkanMemoryModel = true; })},
      {"-fspv-enable-maximal-reconvergence", "",
       "Asks for SPV_KHR_maximal_reconvergence",
       store(&Options::maximalReconvergence)},
      {"-fspv-use-legacy-buffer-matrix-order", "",
       "Matrices in byte-address buffers go by rows",
       store(&FrontEndOptions::hasRowsInRawBuffers)},
      {"-fspv-entrypoint-name", "NAME", "The entry point's name in the SPIR-V",
       store(&Options::vulkanEntryPoint)},
      {"-fspv-max-id", "HEX", "The bound on ids (default: 3FFFFF)", setMaxId},
      {"-fvk-stage-io-order", "ORDER",
       "Locations by decl (default) or by alpha, the semantic",
       setLocationOrder},
      {"-fvk-invert-y", "",
       "Negates y of the position that goes to the rasterizer",
       store(&FrontEndOptions::invertsY)},
      {"-fvk-use-dx-position-w", "",
       "Gives a pixel shader w, not its reciprocal",
       store(&FrontEndOptions::invertsW)},
      {"-fvk-support-nonzero-base-vertex", "", "Makes SV_VertexID start at 0",
       store(&FrontEndOptions::subtractsBaseVertex)},
      {"-fvk-support-nonzero-base-instance", "",
       "Makes SV_InstanceID start at 0",
       store(&FrontEndOptions::subtractsBaseInstance)},
      {"-fvk-use-dx-layout", "", "Lays out buffers as Direct3D does",
       setLayout(LayoutOption::DirectX)},
      {"-fvk-use-gl-layout", "", "Lays out buffers as std140 and std430",
       setLayout(LayoutOption::GL)},
      {"-fvk-use-scalar-layout", "", "Lays out buffers as C does",
       setLayout(LayoutOption::Scalar)},

      {"--driver-mode", "MODE", "dxc gives the defaults of hlslres-dxc",
       setDriverMode, Flag::Run},
      {"--keep-dead-resources", "", "Binds and emits unused resources too",
       always([](Options &o) { o.pipeline.keepDeadResources = true; })},
      {"--remarks", "", "Says what becomes of each resource, and why",
       always([](Options &o) { o.pipeline.remarks = true; })},
      {"-ftime-report", "", "Shows the CPU time of each step and pass",
       store(&Options::reportsTimes), Flag::Run},
      {"--reproducer", "FILE",
       "If a pass crashes or fails, saves its input and pipeline for "
       "hlslres-opt",
       store(&Options::reproducer)},
      {"--batch", "FILE", "Compiles one command line for each line of FILE",
       store(&Options::batch)},
      {"-j", "N", "Threads for --batch (default: all cores)", setThreads,
       Flag::Run},
      {"--help", "", "Shows this text", store(&Options::help)},
      {"--version", "", "Shows the version", store(&Options::version)},
  };
}

ArrayRef<Flag> hlslres::getFlags() {
  static const std::vector<Flag> flags = [] {
    std::vector<Flag> all = createFlags();
    addOutputFlags(all);
    addMessageFlags(all);
    addBindingFlags(all);
    addIdleFlags(all);
    return all;
  }();
  return flags;
}
