// libFuzzer's entry points. $HLSLRES_FUZZ names what is fuzzed; utils/fuzz.sh
// runs each with its seeds.

#include "Mutate.h"
#include "Targets.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>

using namespace mlir;

namespace {

struct Target {
  StringLiteral name;
  void (*run)(StringRef);
  std::optional<std::string> (*mutate)(StringRef, unsigned) = nullptr;
  /// Of four changes, so many are libFuzzer's own, to bytes.
  unsigned byteChanges = 4;
};

} // namespace

void require(bool holds, const Twine &rule) {
  if (holds)
    return;
  llvm::errs() << "broken rule: " << rule << "\n";
  std::abort();
}

static const Target &getTarget() {
  static constexpr Target targets[] = {
      {"front-end", runFrontEnd, mutateText, 1},
      {"hlsl", compileHLSL, mutateText, 1},
      {"root-signature", readRootSignature, mutateText, 2},
      {"container", readContainer, mutateContainer, 2},
      {"import", compileLLVM, mutateText, 1},
      {"text", compileMLIR, mutateText, 1},
      {"bytecode", compileMLIR},
      {"passes", compileMLIR, mutateModule, 0},
      {"lock", readLock},
      {"arguments", readArguments}};
  StringRef name = std::getenv("HLSLRES_FUZZ");
  const Target *found = llvm::find_if(
      targets, [&](const Target &target) { return target.name == name; });
  require(found != std::end(targets),
          "HLSLRES_FUZZ names a target of utils/fuzz.sh");
  return *found;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  getTarget().run({reinterpret_cast<const char *>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  const Target &target = getTarget();
  if (seed % 4 < target.byteChanges)
    return LLVMFuzzerMutate(data, size, maxSize);
  std::optional<std::string> text =
      target.mutate({reinterpret_cast<char *>(data), size}, seed / 4);
  if (!text || text->size() > maxSize)
    return size;
  llvm::copy(*text, data);
  return text->size();
}
