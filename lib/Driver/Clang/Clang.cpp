// Finds clang, spells its command line and runs it.

#include "Clang.h"

#include "ClangMessages.h"
#include "Driver/Clang/Misread/Misread.h"
#include "Driver/Clang/Rejected/Rejected.h"
#include "Driver/Depfile.h"
#include "Driver/ReadFiles.h"
#include "Support/ChildProcess.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <deque>

using namespace mlir;
using namespace mlir::hlslres;

namespace {

using Arguments = std::vector<std::string>;

constexpr size_t maxClangOutput = 512 << 20;

/// On the DXIL triple, clang 22 misnumbers the members behind a vector of three
/// in a cbuffer's struct. It then crashes, or writes IR that does not parse.
bool mayIndexPastStruct(StringRef ir) {
  return findClangVersion(ir) == oldestClang &&
         llvm::any_of(llvm::split(ir, '\n'), [&](StringRef line) {
           return line.starts_with("%") && !line.contains("__cblayout_") &&
                  !line.starts_with("%struct.") &&
                  !line.starts_with("%\"struct.") &&
                  line.contains("= type <{") && line.contains("<3 x ");
         });
}

/// A file to include after the prelude, whose own names `-D N=4` would replace.
std::string spellMacros(const Arguments &macros) {
  std::string text;
  for (StringRef macro : macros) {
    auto [name, value] = macro.split('\n').first.split('=');
    // The empty line ends a value that ends with a backslash.
    text +=
        ("#define " + name + " " + (macro.contains('=') ? value : "1") + "\n\n")
            .str();
  }
  return text;
}

class FrontEnd {
public:
  FrontEnd(StringRef path, MLIRContext *context, const FrontEndOptions &options,
           bool avoidsDXILTriple = false)
      : path(path), location(FileLineColLoc::get(context, path, 0, 0)),
        options(options), borrowsSPIRVTriple(avoidsDXILTriple) {}

  FailureOr<std::string> run(std::set<std::string> &dependencies);

private:
  bool hasSignature() const {
    return options.stage == "vertex" || options.stage == "pixel";
  }
  std::string getEntryPoint() const {
    return options.entryPoint.empty() ? "main" : options.entryPoint;
  }
  bool usesDXILTriple() const {
    return !options.forSPIRV && !borrowsSPIRVTriple;
  }
  FailureOr<std::string>
  runWithSPIRVTriple(std::set<std::string> &dependencies) const {
    return FrontEnd(path, location.getContext(), options,
                    /*avoidsDXILTriple=*/true)
        .run(dependencies);
  }
  LogicalResult findClang();
  LogicalResult addTarget();
  LogicalResult addUserArguments();
  Arguments getCompileArguments() const;
  LogicalResult start(ChildProcess &child, const Arguments &own);
  void replaceFile(StringRef name, StringRef text);
  bool convertRejectedInclude(StringRef errors);
  LogicalResult report(StringRef errors, int status);
  FailureOr<std::string> repair(StringRef source, StringRef ir,
                                StringRef messages);

  std::string path;
  Location location;
  const FrontEndOptions &options;
  bool borrowsSPIRVTriple;
  std::string clang;
  /// What preprocessing and compiling have in common.
  Arguments shared;
  /// The values of `-D`.
  Arguments macros;
  bool isBefore2021 = false;
  bool hidesPushConstants = false;
  Workarounds workarounds;
  std::deque<ScratchFile> files;
};

LogicalResult FrontEnd::findClang() {
  std::string wanted =
      options.clang.empty()
          ? llvm::sys::Process::GetEnv("HLSLRES_CLANG").value_or("")
          : options.clang;
  Arguments names = {wanted};
  if (wanted.empty())
    names = {"clang-" + std::to_string(newestClang),
             "clang-" + std::to_string(oldestClang), "clang"};
  for (const std::string &name : names) {
    llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(name);
    if (found && llvm::sys::fs::can_execute(*found)) {
      clang = *found;
      return success();
    }
  }
  if (!wanted.empty())
    return emitError(location) << "cannot find the clang '" << wanted << "'";
  return emitError(location)
         << "compiling HLSL needs clang " << oldestClang << " or "
         << newestClang
         << ", and none is on PATH; name one with --clang or $HLSLRES_CLANG";
}

LogicalResult FrontEnd::addTarget() {
  StringRef stage = options.stage;
  unsigned minor = options.minorModel;
  if (!hasSignature() && stage != "compute" && stage != "library")
    return emitError(location) << stage << " shaders are not supported";

  // Only the SPIR-V triple's IR keeps a signature's semantics.
  borrowsSPIRVTriple |= hasSignature() && !options.forSPIRV;
  std::string triple = "dxilv1." + std::to_string(minor) +
                       "-unknown-shadermodel6." + std::to_string(minor);
  if (!usesDXILTriple())
    triple = "spirv1.6-unknown-vulkan1.3";
  shared = {"-triple", triple + "-" + stage.str()};
  if (borrowsSPIRVTriple)
    llvm::append_range(
        shared, Arguments{"-U__spirv__", "-D__SHADER_TARGET_MAJOR=6",
                          "-D__SHADER_TARGET_MINOR=" + std::to_string(minor)});
  if (stage != "library")
    llvm::append_range(shared, Arguments{"-hlsl-entry", getEntryPoint()});
  return success();
}

LogicalResult FrontEnd::addUserArguments() {
  for (ArrayRef<std::string> rest = options.arguments; !rest.empty();) {
    StringRef argument = rest.consume_front();
    if (argument == "-enable-16bit-types") {
      llvm::append_range(
          shared, Arguments{"-fnative-half-type", "-fnative-int16-type"});
      continue;
    }
    StringRef flag = argument.take_front(argument.starts_with("-HV") ? 3 : 2);
    StringRef value = argument.drop_front(flag.size());
    if (value.empty() && !rest.empty())
      value = rest.consume_front();
    if (flag != "-HV" && flag != "-D" && flag != "-I")
      return emitError(location)
             << "the front end does not take '" << argument << "'";
    if (flag == "-HV")
      shared.push_back(("-std=hlsl" + value).str());
    else if (flag == "-D")
      macros.push_back(value.str());
    else
      llvm::append_range(
          shared,
          Arguments{flag.str(), llvm::sys::path::convert_to_slash(
                                    value, llvm::sys::path::Style::windows)});
    if (flag == "-HV")
      isBefore2021 = value < "2021";
  }
  return success();
}

Arguments FrontEnd::getCompileArguments() const {
  auto getHeader = [&](StringRef name) {
    SmallString<128> header(options.preludeDirectory);
    llvm::sys::path::append(header, name);
    return header.str().str();
  };
  Arguments arguments = {
      "-emit-llvm", "-O0", "-disable-llvm-passes", "-disable-O0-optnone",
      "-disable-llvm-verifier", "-discard-value-names", "-Wno-conversion",
      "-fno-threadsafe-statics", "-include", getHeader("hlsl.h"),
      // For findLossyConversions.
      "-Wfloat-conversion", "-Wliteral-conversion", "-Wsign-conversion",
      "-Wshorten-64-to-32",
      // For lines and the names of members, and for arrays that nothing uses.
      "-debug-info-kind=unused-types", "-fdebug-compilation-dir=.",
      "-fkeep-persistent-storage-variables",
      // Clang would let `vk::binding` replace `register`.
      "-Dbinding(...)=hlslres_binding(__VA_ARGS__)",
      // Clang would want a location on the system values that it does not know.
      "-Dlocation(...)=hlslres_location(__VA_ARGS__)"};
  if (workarounds.replacesResources)
    llvm::append_range(arguments,
                       Arguments{"-include", getHeader("resources.h")});
  // Direct3D ignores the first, and the triple would drop the second.
  if (borrowsSPIRVTriple)
    llvm::append_range(
        arguments,
        Arguments{"-Dconstant_id(...)=hlslres_constant_id(__VA_ARGS__)",
                  "-DWaveSize(...)=hlslres_WaveSize(__VA_ARGS__)"});
  if (hidesPushConstants)
    arguments.push_back("-Dpush_constant=hlslres_push_constant");
  return arguments;
}

LogicalResult FrontEnd::start(ChildProcess &child, const Arguments &own) {
  Arguments arguments = {clang,
                         "-cc1",
                         "-disable-free",
                         "-fno-caret-diagnostics",
                         "-ferror-limit",
                         "19",
                         "-fshow-overloads=best",
                         "-o",
                         "-",
                         "-x",
                         "hlsl"};
  llvm::append_range(arguments, shared);
  llvm::append_range(arguments, own);
  arguments.push_back(StringRef(path).starts_with("-") ? "./" + path : path);
  auto given =
      llvm::map_to_vector(files, [](const ScratchFile &file) { return &file; });
  if (llvm::Error error = child.start(arguments, given))
    return emitError(location) << "cannot run '" << clang
                               << "': " << llvm::toString(std::move(error));
  child.limit(maxClangSeconds, maxClangOutput);
  return success();
}

void FrontEnd::replaceFile(StringRef name, StringRef text) {
  shared.push_back("-remap-file");
  shared.push_back((name + ";" + files.emplace_back(text).getPath()).str());
}

/// Clang stops at the first file in UTF-16, and names it.
bool FrontEnd::convertRejectedInclude(StringRef errors) {
  StringRef name = errors.split("byte order mark detected in '")
                       .second.split("', but encoding is not supported")
                       .first;
  if (name.empty() || llvm::any_of(shared, [&](StringRef argument) {
        return argument.consume_front(name) && argument.starts_with(";");
      }))
    return false;
  std::optional<std::string> text =
      llvm::expectedToOptional(readTextFile(name));
  if (text)
    replaceFile(name, *text);
  return text.has_value();
}

LogicalResult FrontEnd::report(StringRef errors, int status) {
  return reportClangRun({clang, status, errors}, location,
                        options.warningsAsErrors);
}

/// Returns the source with what clang has misread written another way.
FailureOr<std::string> FrontEnd::repair(StringRef source, StringRef ir,
                                        StringRef messages) {
  ClangReading reading = {source, ir, messages, isBefore2021};
  if (!mayBeMisread(reading))
    return source.str();
  replaceFile(path,
              std::string(treeSourceOffset - 1, ' ') + "\n" +
                  hideFromClang(source, workarounds).value_or(source.str()));
  Arguments arguments = getCompileArguments();
  *llvm::find(arguments, "-emit-llvm") = "-ast-dump=json";
  ChildProcess dumper;
  if (failed(start(dumper, arguments)))
    return failure();
  if (!dumper.wait())
    return repairMisread(reading, dumper.output.read(), location.getContext());
  // The crash of the first run is reported.
  if (ir.empty())
    return source.str();
  return emitError(location) << "clang's syntax tree is larger than "
                             << (maxClangOutput >> 20) << " MiB";
}

/// Adds the source to the IR as `!hlslres.source`, under a number that no node
/// has.
void appendSource(std::string &ir, StringRef source) {
  std::string node = "!" + std::to_string(ir.size());
  llvm::raw_string_ostream stream(ir);
  stream << "!hlslres.source = !{" << node << "}\n" << node << " = !{!\"";
  llvm::printEscapedString(source, stream);
  stream << "\"}\n";
}

FailureOr<std::string> FrontEnd::run(std::set<std::string> &dependencies) {
  if (failed(addTarget()) || failed(addUserArguments()) || failed(findClang()))
    return failure();
  llvm::Expected<std::string> source =
      options.source ? decodeText({*options.source, path}) : readTextFile(path);
  if (!source)
    return emitError(location) << llvm::toString(source.takeError());
  // A pipe cannot be read twice.
  if (options.source || !llvm::sys::fs::is_regular_file(path))
    replaceFile(path, *source);

  // A file without a directive is its own preprocessed form.
  bool needsPreprocessor =
      !macros.empty() || StringRef(*source).contains("__") ||
      (*source + path).find_first_of("#\\") != std::string::npos;
  const ScratchFile &depfile = files.emplace_back();
  Arguments listing = {"-dependency-file", depfile.getPath(), "-MT", "target"};
  llvm::scope_exit addDependencies([&] {
    for (std::string &file : parseClangDepfile(depfile.read()))
      dependencies.insert(std::move(file));
  });
  std::string text = "# 1 \"" + path + "\"\n" + *source;
  std::optional<ChildProcess> compiler;
  auto compile = [&](const std::optional<std::string> &rewritten) {
    Arguments arguments = getCompileArguments();
    if (!needsPreprocessor)
      llvm::append_range(arguments, listing);
    if (rewritten)
      replaceFile(path, *rewritten);
    else if (!macros.empty())
      llvm::append_range(
          arguments,
          Arguments{"-include",
                    files.emplace_back(spellMacros(macros)).getPath()});
    LogicalResult result = start(compiler.emplace(), arguments);
    // This takes a third of our own time, and now we only wait.
    location.getContext()->loadAllAvailableDialects();
    return result;
  };

  if (needsPreprocessor) {
    // Most shaders need no rewriting, so both run at once.
    Arguments arguments = listing;
    arguments.push_back("-E");
    for (const std::string &macro : macros)
      llvm::append_range(arguments, Arguments{"-D", macro});
    for (;;) {
      ChildProcess preprocessor;
      if (failed(start(preprocessor, arguments)) ||
          failed(compile(std::nullopt)))
        return failure();
      int status = preprocessor.wait();
      text = preprocessor.output.read();
      if (!status)
        break;
      if (!convertRejectedInclude(preprocessor.errors.read()))
        return report(preprocessor.errors.read(), status);
    }
  }
  // The DXIL triple puts push constants into $Globals.
  if (usesDXILTriple() && StringRef(text).contains("push_constant"))
    return runWithSPIRVTriple(dependencies);
  auto compileText = [&] {
    return compile(hideFromClang(text, workarounds).value_or(text));
  };
  if (std::optional<std::string> wrapped =
          hasSignature() ? returnOutputParameters(text, getEntryPoint())
                         : std::nullopt) {
    text = std::move(*wrapped);
    if (failed(compileText()))
      return failure();
  } else if (std::optional<std::string> hidden =
                 hideFromClang(text, workarounds);
             (hidden || !compiler) && failed(compile(hidden))) {
    return failure();
  }
  // Vulkan allows one block. Direct3D takes several, as loose globals.
  hidesPushConstants = borrowsSPIRVTriple && compiler->wait() &&
                       StringRef(compiler->errors.read())
                           .contains("more than one push constant");
  if (hidesPushConstants && failed(compileText()))
    return failure();
  while (compiler->wait() &&
         workarounds.learnFrom(compiler->errors.read(), clang)) {
    // The DXIL triple drops the semantics that clang does not know.
    if (workarounds.hidesThreadIds && usesDXILTriple())
      return runWithSPIRVTriple(dependencies);
    text = addForClang(text, workarounds);
    if (failed(compileText()))
      return failure();
  }
  int status = compiler->wait();
  std::string ir = status ? "" : compiler->output.read();
  if (status == -SIGXCPU)
    return report(compiler->errors.read(), status);
  if (status <= 0) {
    FailureOr<std::string> repaired = repair(text, ir, compiler->errors.read());
    if (failed(repaired))
      return failure();
    if (*repaired != text) {
      text = std::move(*repaired);
      if (failed(compileText()))
        return failure();
      status = compiler->wait();
      ir = compiler->output.read();
    }
  }
  if (usesDXILTriple() && (status < 0 || mayIndexPastStruct(ir)))
    return runWithSPIRVTriple(dependencies);
  if (failed(report(compiler->errors.read(), status)) ||
      failed(checkClangVersion(clang, ir, location)))
    return failure();
  // The importer takes these flags from the source, as it does their keywords.
  appendSource(
      ir, std::string(options.forSPIRV ? "__vulkan;\n" : "") +

              (options.isPrecise ? "precise;\n" : "") +
              (options.packsRows ? "#pragma pack_matrix(row_major)\n" : "") +
              text);
  return ir;
}

} // namespace

FailureOr<std::string>
hlslres::compileHLSL(StringRef path, MLIRContext *context,
                     const FrontEndOptions &options,
                     std::set<std::string> &dependencies) {
  return FrontEnd(path, context, options).run(dependencies);
}
