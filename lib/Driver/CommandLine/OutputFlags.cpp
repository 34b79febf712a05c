// The flags that say which files are written, and what they hold.

#include "HLSLRes/Target/DXIL/ContainerParts.h"
#include "Setters.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

static Error setEmit(Options &options, Values values) {
  options.emit = llvm::StringSwitch<Emit>(values[0])
                     .Case("hlslres", Emit::HLSLRes)
                     .Case("spirv", Emit::SPIRV)
                     .Case("dxil", Emit::DXIL)
                     .Case("llvm", Emit::LLVM)
                     .Default(Emit::Binary);
  if (options.emit == Emit::Binary)
    return makeError("--emit must be hlslres, spirv, dxil or llvm, not '" +
                     values[0] + "'");
  return Error::success();
}

static auto setAction(Action action) {
  return always([action](Options &options) { options.action = action; });
}

static auto strip(StringRef part) {
  return always(
      [part](Options &options) { options.container.stripped.push_back(part); });
}

static auto setDebug(DebugLevel level) {
  return [level](Options &options, Values) -> Error {
    DebugLevel old = std::exchange(options.debug, level);
    if (old != DebugLevel::None && old != level)
      return makeError("only one of -Zi and -Zs can be given");
    return Error::success();
  };
}

static void setPDB(Options &options, std::string path) {
  if (path.back() == '\\')
    path.back() = '/';
  options.container.pdb = std::move(path);
}

static Error addSPIRVDebug(Options &options, Values values) {
  StringRef kind = values[0];
  SerializeOptions &own = options.serialize;
  options.choosesSPIRVDebug = true;
  if (kind == "vulkan" || kind == "vulkan-with-source") {
    own.isNonSemantic = own.sourceLines = own.hasArguments = true;
    options.frontEnd.tracksCalls = true;
  } else if (!llvm::is_contained({"file", "source", "line", "tool"}, kind)) {
    return makeError("-fspv-debug must be file, source, line, tool, vulkan or "
                     "vulkan-with-source, not '" +
                     kind + "'");
  }
  own.hasSourceText |= kind.ends_with("source") || kind == "line";
  own.sourceLines |= kind == "line";
  own.hasArguments |= kind == "tool";
  return Error::success();
}

static Error checkEncoding(Options &, Values values) {
  if (!values[0].equals_insensitive("utf8"))
    return makeError("-encoding " + values[0] +
                     " is not supported: text is written as UTF-8");
  return Error::success();
}

void hlslres::addOutputFlags(std::vector<Flag> &flags) {
  using Parts = ContainerOptions;
  using Text = const std::string &;
  flags.insert(
      flags.end(),
      {{"-Fo", "FILE", "The binary", store(&Options::output)},
       {"-o", "FILE", "As -Fo", store(&Options::output)},
       {"-Fc", "FILE", "The result as readable text", store(&Options::listing)},
       {"-Fh", "FILE", "The binary as a C header", store(&Options::header)},
       {"-Vn", "NAME",
        "The header's variable (default: g_ and the entry point)",
        store(&Options::headerVariable)},
       {"-Fspv", "FILE", "SPIR-V, beside the DXIL of -Fo",
        store(&Options::extraSPIRV)},
       {"-Fre", "FILE", "Reflection: JSON, or DXC's blob for hlslres-dxc",
        always([](Options &o, Text path) {
          (o.actsAsDXC ? o.container.reflection : o.reflection) = path;
        })},
       {"-Frs", "FILE", "The root signature: text, or likewise a blob",
        always([](Options &o, Text path) {
          (o.actsAsDXC ? o.container.rootSignature : o.rootSignature) = path;
        })},
       {"-Fsh", "FILE", "The shader's hash", store(&Parts::hash)},
       {"-P", "", "Only preprocesses", setAction(Action::Preprocess)},
       {"-Fi", "FILE", "The text of -P (default: the input with .i)",
        store(&Options::preprocessed)},
       {"-M", "", "Only prints a depfile", setAction(Action::ListDependencies)},
       {"-MD", "", "Writes a depfile beside the output",
        store(&Options::writeDepfile)},
       {"-MF", "FILE", "Writes the depfile here", store(&Options::depfile)},
       {"-H", "", "Prints each include with its depth",
        store(&Options::showsIncludes)},
       {"-Vi", "", "As -H", store(&Options::showsIncludes)},
       {"--emit", "STAGE", "Stops at hlslres, spirv, dxil or llvm; writes text",
        setEmit},
       {"-encoding", "utf8", "That of text that is written", checkEncoding},

       {"-Zi", "", "Debug information: sources, lines and inlined calls",
        setDebug(DebugLevel::Full)},
       {"-Zs", "", "Only the sources and flags", setDebug(DebugLevel::Sources)},
       {"-Fd", "FILE", "Takes it, as a PDB; in FOLDER/ the hash is its name",
        always(setPDB)},
       {"-Qembed_debug", "", "Keeps it in the container too",
        store(&Parts::embedsDebug)},
       {"-Zss", "", "The hash covers the sources",
        store(&Parts::hashesSources)},
       {"-Zsb", "", "The hash covers only the program (default)",
        always([](Options &o) { o.container.hashesSources = false; })},
       {"-fspv-debug", "KIND",
        "file, source, line, tool, vulkan or vulkan-with-source",
        addSPIRVDebug},

       {"-dumpbin", "", "The input is a binary, to print or to take apart",
        setAction(Action::DumpBinary)},
       {"-Qstrip_debug", "", "Leaves debug information out of the binary",
        strip(part_names::debugProgram)},
       {"-Qstrip_reflect", "", "Leaves the reflection out of the container",
        strip(part_names::reflection)},
       {"-Qstrip_rootsignature", "", "Leaves the root signature out",
        strip(part_names::rootSignature)},
       {"-Qstrip_priv", "", "Leaves private data out",
        strip(part_names::privateData)},
       {"-setprivate", "FILE", "Puts this file in as private data",
        store(&Parts::newPrivateData)},
       {"-getprivate", "FILE", "Takes the private data",
        store(&Parts::privateData)},
       {"-setrootsignature", "FILE", "Puts in this container's root signature",
        store(&Parts::newRootSignature)},
       {"-extractrootsignature", "", "-Fo gets only the root signature",
        store(&Parts::extractsRootSignature)}});
}
