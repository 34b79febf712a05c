// libFuzzer's entry points. $HLSLRES_FUZZ names what is fuzzed; utils/fuzz.sh
// runs each with its seeds.

#include "Driver/CommandLine/Words.h"
#include "Driver/Job.h"
#include "HLSLRes/Bindings/Lock.h"
#include "Mutate.h"
#include "spirv-tools/libspirv.hpp"

#include <cstdlib>

using namespace mlir;
using namespace mlir::hlslres;

static StringRef getTarget() {
  const char *name = std::getenv("HLSLRES_FUZZ");
  return name ? name : "";
}

static void require(bool holds, const Twine &rule) {
  if (holds)
    return;
  llvm::errs() << "broken rule: " << rule << "\n";
  std::abort();
}

static void requireValidSPIRV(StringRef bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  llvm::copy(bytes, reinterpret_cast<char *>(words.data()));
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  std::string fault;
  tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *text) { fault = text; });
  bool isValid = tools.Validate(words);
  require(isValid, "SPIR-V is valid: " + fault);
}

/// As in a batch, since a new context takes longer than most inputs.
static MLIRContext &getContext() {
  static std::unique_ptr<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % 500 == 0)
    context = createContext();
  return *context;
}

static void compile(StringRef bytes, StringRef name,
                    ArrayRef<std::string> flags = {}) {
  for (bool forSPIRV : {true, false}) {
    Options options;
    cantFail(parseArguments({name.str(), "-Fo", "out", "-Fre", "out.json",
                             "-fspv-target-env=vulkan1.3"},
                            options));
    cantFail(parseArguments(flags, options));
    options.spirv = forSPIRV;
    DriverHost host;
    Job job(std::move(options), host, getContext(),
            llvm::MemoryBufferRef(bytes, name));
    bool isResolved = succeeded(job.resolve());
    bool isCompiled = isResolved && succeeded(job.finish());
    bool isExplained = llvm::any_of(job.messages, [](const Message &message) {
      return message.severity == DiagnosticSeverity::Error &&
             message.text != "compilation failed";
    });
    require(isCompiled != isExplained, "an output or an error, never both");
    if (!isResolved)
      return;
    if (forSPIRV && isCompiled)
      requireValidSPIRV(job.outputs.front().bytes);
  }
}

static void compileHLSL(StringRef text) {
  // Stay away from this machine's files.
  if (text.contains("include") || text.contains("embed") ||
      text.contains("import"))
    return;
  const char *profile = text.contains("numthreads") ? "cs_6_7" : "ps_6_7";
  compile(text, "input.hlsl",
          {"-T", profile, "-HV", text.contains("2018") ? "2018" : "2021"});
}

static void readLock(StringRef text) {
  auto print = [](const BindingLock &lock) {
    std::string json;
    llvm::raw_string_ostream stream(json);
    lock.print(stream);
    return json;
  };
  std::optional<BindingLock> lock =
      expectedToOptional(BindingLock::parse(text));
  if (!lock)
    return;
  std::optional<BindingLock> again =
      expectedToOptional(BindingLock::parse(print(*lock)));
  require(again && print(*again) == print(*lock),
          "a lock reads back as written");
}

/// As the lines of a batch or response file are read.
static void readLines(StringRef text) {
  while (!text.empty()) {
    std::vector<std::string> words;
    if (errorToBool(splitLine(takeLine(text), words)))
      continue;
    // Stay away from this machine's files.
    llvm::erase_if(words, [](StringRef word) { return word.starts_with("@"); });
    Options options;
    consumeError(parseArguments(words, options));
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef bytes(reinterpret_cast<const char *>(data), size);
  StringRef target = getTarget();
  if (target == "hlsl") {
    compileHLSL(bytes);
  } else if (target == "import") {
    compile(bytes, "input.ll");
  } else if (target == "text" || target == "bytecode" || target == "passes") {
    compile(bytes, "input.mlir");
  } else {
    require(target == "lock" || target == "arguments",
            "HLSLRES_FUZZ is hlsl, import, text, bytecode, passes, lock or "
            "arguments");
    if (auto text = expectedToOptional(decodeText({bytes, "input"})))
      (target == "lock" ? readLock : readLines)(*text);
  }
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  StringRef target = getTarget(), old(reinterpret_cast<char *>(data), size);
  std::optional<std::string> text;
  if (target == "passes")
    text = mutateModule(old, seed);
  else if ((target == "hlsl" || target == "import" || target == "text") &&
           seed % 4 != 0)
    text = mutateText(old, seed / 4);
  else
    return LLVMFuzzerMutate(data, size, maxSize);
  if (!text || text->size() > maxSize)
    return size;
  llvm::copy(*text, data);
  return text->size();
}
