// The targets that read the small languages.

#include "Driver/CommandLine/Words.h"
#include "Driver/Job.h"
#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Bindings/Lock.h"
#include "Targets.h"

using namespace mlir;
using namespace mlir::hlslres;

static std::string decode(StringRef bytes) {
  return expectedToOptional(decodeText({bytes, "input"})).value_or("");
}

void readLock(StringRef bytes) {
  auto print = [](const BindingLock &lock) {
    std::string json;
    llvm::raw_string_ostream stream(json);
    lock.print(stream);
    return json;
  };
  std::optional<BindingLock> lock =
      expectedToOptional(BindingLock::parse(decode(bytes)));
  if (!lock)
    return;
  std::optional<BindingLock> again =
      expectedToOptional(BindingLock::parse(print(*lock)));
  require(again && print(*again) == print(*lock),
          "a lock reads back as written");
}

/// As the lines of a batch or response file are read.
void readArguments(StringRef bytes) {
  std::string whole = decode(bytes);
  for (StringRef text = whole; !text.empty();) {
    std::vector<std::string> words;
    if (errorToBool(splitLine(takeLine(text), words)))
      continue;
    // Stay away from this machine's files.
    llvm::erase_if(words, [](StringRef word) { return word.starts_with("@"); });
    Options options;
    consumeError(parseArguments(words, options));
  }
}

static void reprint(StringRef text, bool isLocal, unsigned minorVersion) {
  std::optional<SmallVector<int32_t>> words =
      expectedToOptional(parseRootSignature(text, isLocal, minorVersion));
  if (!words)
    return;
  MLIRContext &context = getContext();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  FailureOr<RootSignature> signature =
      RootSignature::read(*words, UnknownLoc::get(&context), "");
  if (failed(signature))
    return;
  require(signature->encode() == *words,
          "a root signature is encoded as it was decoded");
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  signature->print(stream);
  require(expectedToOptional(
              parseRootSignature(printed, isLocal, minorVersion)) == words,
          "a root signature reads back as printed: " + printed);
}

void readRootSignature(StringRef text) {
  reprint(text, /*isLocal=*/false, /*minorVersion=*/0);
  reprint(text, /*isLocal=*/false, /*minorVersion=*/1);
  reprint(text, /*isLocal=*/true, /*minorVersion=*/1);
}
