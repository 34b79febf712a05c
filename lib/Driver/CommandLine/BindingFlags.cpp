// The flags for bindings, linking and reflection.

#include "Flags.h"

using namespace mlir;
using namespace mlir::hlslres;
using Values = ArrayRef<StringRef>;

static auto storePath(std::string Options::*field) {
  return [field](Options &options, Values values) {
    options.*field = values.front().str();
    return llvm::Error::success();
  };
}

static auto turnOn(bool Options::*field) {
  return [field](Options &options, Values) {
    options.*field = true;
    return llvm::Error::success();
  };
}

void hlslres::addBindingFlags(std::vector<Flag> &flags) {
  flags.insert(
      flags.end(),
      {{"-Fre", "FILE", "Reflection, as JSON", storePath(&Options::reflection)},
       {"-Frs", "FILE", "The root signature, as text",
        storePath(&Options::rootSignature)},
       {"--describe", "", "Shows the reflection as a table",
        turnOn(&Options::describe)},
       {"--link", "", "Gives all jobs of --batch one set of bindings",
        turnOn(&Options::link)},
       {"--binding-lock", "FILE", "Keeps the bindings in FILE, and adds to it",
        storePath(&Options::lockFile)}});
  for (const BindingFlag &flag : getBindingFlags())
    flags.push_back({flag.spelling, flag.values, flag.help,
                     [&flag](Options &options, Values values) {
                       return flag.apply(options.pipeline.bindings, values);
                     }});
}
