// The targets that run the driver.

#include "Driver/Job.h"
#include "Targets.h"
#include "spirv-tools/libspirv.hpp"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::hlslres;

static void requireValidSPIRV(StringRef bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  llvm::copy(bytes, reinterpret_cast<char *>(words.data()));
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  std::string fault;
  tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *text) { fault = text; });
  // The most lenient layout, since flags choose among several.
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  bool isValid = tools.Validate(words.data(), words.size(), options);
  require(isValid, "SPIR-V is valid: " + fault);
}

/// As in a batch, since a new context takes longer than most inputs.
MLIRContext &getContext() {
  static std::unique_ptr<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % 500 == 0)
    context = createContext();
  return *context;
}

void runJob(StringRef bytes, ArrayRef<std::string> arguments) {
  Options options;
  if (errorToBool(parseArguments(arguments, options)))
    return;
  // The source answers for a module with inline SPIR-V, and Debian's validator
  // is older than the last two extensions.
  bool validates =
      options.spirv &&
      llvm::none_of(
          ArrayRef<StringRef>({"ext_", "Spirv", "spvexec", "reconvergence",
                               "SPV_KHR_compute_shader_derivatives"}),
          [&](StringRef word) { return bytes.contains(word); });
  DriverHost host;
  Job job(std::move(options), host, getContext(),
          llvm::MemoryBufferRef(bytes, arguments.front()));
  bool isCompiled = succeeded(job.resolve()) && succeeded(job.finish());
  bool isExplained = llvm::any_of(job.messages, [](const Message &message) {
    return message.severity == DiagnosticSeverity::Error &&
           message.text != "compilation failed";
  });
  require(isCompiled != isExplained, "an output or an error, never both");
  if (validates && isCompiled)
    requireValidSPIRV(job.outputs.front().bytes);
}

static void compileForBoth(StringRef bytes, std::vector<std::string> words) {
  llvm::append_values(words, "-Fo", "out", "-Fre", "out.json");
  runJob(bytes, words);
  llvm::append_values(words, "-spirv", "-fspv-target-env=vulkan1.3");
  runJob(bytes, words);
}

/// Whether the word is no file's name, and no flag that takes one.
static bool isSafeFlag(StringRef word) {
  auto starts = [&](StringRef prefix) { return word.starts_with(prefix); };
  if (!starts("-"))
    return llvm::all_of(word,
                        [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return llvm::any_of(
      ArrayRef<StringRef>({"-T", "-E", "-HV", "-Od", "-Z", "-G", "-enable-",
                           "-pack-", "-spirv", "-fspv-", "-fvk-", "-auto-",
                           "-default-", "--keep-"}),
      starts);
}

/// Empty if the source might read this machine's files.
static std::vector<std::string> getArguments(StringRef text) {
  if (text.contains("include") || text.contains("embed") ||
      text.contains("import"))
    return {};
  std::vector<std::string> words = {"input.hlsl", "-Fo", "out"};
  if (!text.starts_with("//!")) {
    llvm::append_values(words, "-T",
                        text.contains("numthreads") ? "cs_6_7" : "ps_6_7",
                        "-HV", text.contains("2018") ? "2018" : "2021");
    return words;
  }
  for (StringRef word : llvm::split(text.split('\n').first.drop_front(3), ' '))
    if (!word.empty() && isSafeFlag(word))
      words.push_back(word.str());
  return words;
}

void runFrontEnd(StringRef text) {
  std::vector<std::string> words = getArguments(text);
  Options options;
  if (words.empty() || errorToBool(parseArguments(words, options)) ||
      errorToBool(completeOptions(options)))
    return;
  options.frontEnd.forVulkan = options.spirv;
  options.frontEnd.entryPoint = options.pipeline.entryPoint.name;
  bool isExplained = false;
  MLIRContext &context = getContext();
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    isExplained |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    // A release build does not verify these.
    std::string message = diagnostic.str();
    for (StringRef start :
         {"'arith.", "'cf.", "'func.", "'math.", "'vector.", "operand #",
          "block with", "branch has", "type mismatch for bb"})
      require(!StringRef(message).starts_with(start),
              "stock operations are valid: " + message);
  });
  OwningOpRef<ModuleOp> module =
      importHLSL({text, words.front()}, &context, options.frontEnd);
  require(bool(module) != isExplained, "a module or an error, never both");
}

void compileHLSL(StringRef text) {
  std::vector<std::string> words = getArguments(text);
  if (words.empty())
    return;
  if (text.starts_with("//!"))
    runJob(text, words);
  else
    compileForBoth(text, words);
}

void compileLLVM(StringRef bytes) { compileForBoth(bytes, {"input.ll"}); }

void compileMLIR(StringRef bytes) { compileForBoth(bytes, {"input.mlir"}); }
