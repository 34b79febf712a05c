// What follows from a command line as a whole.

#include "Options.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;
namespace paths = llvm::sys::path;

void Options::addProfileFlag(ProfileFlags flag) {
  std::string &flags = pipeline.profile.flags;
  flags += (flags.empty() ? "" : "|") + stringifyEnum(flag);
}

InputLanguage Options::getLanguage() const {
  return llvm::StringSwitch<InputLanguage>(paths::extension(input))
      .CasesLower({".ll", ".bc"}, InputLanguage::LLVM)
      .CasesLower({".mlir", ".mlirbc"}, InputLanguage::MLIR)
      .Default(InputLanguage::HLSL);
}

static std::string replaceExtension(StringRef path, StringRef extension) {
  SmallString<128> result(path);
  paths::replace_extension(result, extension);
  return result.str().str();
}

std::string Options::getDepfile() const {
  if (!depfile.empty() || !writeDepfile)
    return depfile;
  return actsAsDXC ? replaceExtension(input, "d") : output + ".d";
}

std::string Options::getPreprocessedFile() const {
  if (action != Action::Preprocess)
    return "";
  return preprocessed.empty() ? replaceExtension(input, "i") : preprocessed;
}

std::vector<std::string> Options::getOutputFiles() const {
  return {output,
          listing,
          header,
          extraSPIRV,
          getDepfile(),
          getPreprocessedFile(),
          reflection,
          rootSignature,
          container.reflection,
          container.rootSignature,
          container.hash,
          StringRef(container.pdb).ends_with("/") ? "" : container.pdb,
          container.privateData};
}

/// Fails with the first flag that is given.
static Error refuseAny(ArrayRef<std::pair<bool, StringRef>> flags,
                       StringRef reason) {
  for (auto [isGiven, flag] : flags)
    if (isGiven)
      return makeError(flag + " " + reason);
  return Error::success();
}

static Error checkTargets(Options &options) {
  if (options.spirv &&
      (options.emit == Emit::DXIL || options.emit == Emit::LLVM))
    return makeError("-spirv does not go with --emit=dxil or --emit=llvm");
  options.spirv |= options.emit == Emit::SPIRV;
  if (options.spirv && !options.extraSPIRV.empty())
    return makeError(
        "-Fspv adds SPIR-V to a DXIL output, so it excludes -spirv");
  if (options.spirv && options.packsOptimized)
    return makeError("-pack-optimized is not supported with -spirv");
  if (options.emit != Emit::Binary && !options.header.empty())
    return makeError("-Fh holds a binary, so it excludes --emit");
  if (!options.spirv && options.emit == Emit::Binary)
    return Error::success();
  const ContainerOptions &own = options.container;
  return refuseAny(
      {{!own.reflection.empty(), "-Fre"},
       {!own.rootSignature.empty(), "-Frs"},
       {!own.hash.empty(), "-Fsh"},
       {!own.pdb.empty(), "-Fd"},
       {!own.privateData.empty(), "-getprivate"},
       {!own.newPrivateData.empty(), "-setprivate"},
       {!own.newRootSignature.empty(), "-setrootsignature"},
       {own.extractsRootSignature, "-extractrootsignature"},
       {options.action == Action::CompileRootSignature, "a rootsig profile"}},
      "is for a DXIL container, so it excludes -spirv and --emit");
}

static Error checkDebugFlags(const Options &options) {
  const ContainerOptions &own = options.container;
  if (options.action == Action::DumpBinary)
    return Error::success();
  if (own.embedsDebug && options.debug != DebugLevel::Full &&
      !options.choosesSPIRVDebug)
    return makeError("-Qembed_debug needs -Zi");
  if (options.debug != DebugLevel::None)
    return Error::success();
  return refuseAny({{!own.pdb.empty(), "-Fd"}, {own.hashesSources, "-Zss"}},
                   "needs -Zi or -Zs");
}

static Error checkFlagsForIR(const Options &options) {
  const FrontEndOptions &own = options.frontEnd;
  return refuseAny(
      {{own.packsRows, "-Zpr"},
       {own.isPrecise, "-Gis"},
       {own.branchHint == BranchHint::Flatten, "-Gfa"},
       {own.branchHint == BranchHint::Branch, "-Gfp"},
       {!own.exports.empty(), "-exports"},
       {own.exportsOnlyShaders, "-export-shaders-only"},
       {own.isBackwardCompatible, "-Gec"},
       {!own.rootSignatureMacro.empty(), "-rootsig-define"},
       {own.rootSignatureMinor == 0, "-force-rootsig-ver"},
       {own.hasRowsInRawBuffers, "-fspv-use-legacy-buffer-matrix-order"},
       {own.invertsY, "-fvk-invert-y"},
       {own.invertsW, "-fvk-use-dx-position-w"},
       {own.subtractsBaseVertex, "-fvk-support-nonzero-base-vertex"},
       {own.subtractsBaseInstance, "-fvk-support-nonzero-base-instance"},
       {options.debug == DebugLevel::Sources, "-Zs"},
       {options.action == Action::Preprocess, "-P"},
       {options.action == Action::ListDependencies, "-M"},
       {options.action == Action::CompileRootSignature, "a rootsig profile"}},
      "needs HLSL as the input");
}

static Error completeDepfile(Options &options) {
  options.depfile = options.getDepfile();
  if (options.depfile.empty() || options.action == Action::ListDependencies ||
      options.action == Action::Preprocess || !options.header.empty() ||
      (!options.output.empty() && options.output != "-"))
    return Error::success();
  if (!options.actsAsDXC)
    return makeError("a depfile needs an output file; give -Fo");
  options.action = Action::ListDependencies;
  return Error::success();
}

Error hlslres::completeOptions(Options &options) {
  if (options.input.empty())
    return makeError("there is no input file; --help shows the usage");
  if (Error error = checkTargets(options))
    return error;
  if (Error error = checkDebugFlags(options))
    return error;
  if (Error error = completeDepfile(options))
    return error;
  if (options.container.extractsRootSignature && options.output.empty())
    return makeError("-extractrootsignature needs -Fo");
  if (options.action == Action::DumpBinary)
    return Error::success();

  PipelineOptions &pipeline = options.pipeline;
  FrontEndOptions &frontEnd = options.frontEnd;
  if (options.isLibrary) {
    pipeline.entryPoint = {};
    options.addProfileFlag(ProfileFlags::Library);
  } else if (!frontEnd.exports.empty() || frontEnd.exportsOnlyShaders) {
    return makeError(
        "-exports and -export-shaders-only need a profile such as lib_6_5");
  }
  if (!options.hasHLSL())
    return checkFlagsForIR(options);
  if (!options.hasProfile && options.action == Action::Compile)
    return makeError("HLSL needs a profile, such as -T cs_6_5");
  // IR brings these along; for HLSL they are DXC's defaults.
  if (pipeline.entryPoint.name.empty() && !options.isLibrary)
    pipeline.entryPoint.name = "main";
  if (pipeline.profile.vulkan.empty())
    pipeline.profile.vulkan = "1.0";
  if (options.action == Action::CompileRootSignature &&
      frontEnd.rootSignatureMacro.empty())
    frontEnd.rootSignatureMacro = pipeline.entryPoint.name;
  return Error::success();
}
