// The flags for bindings, linking and reflection.

#include "Setters.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::addBindingFlags(std::vector<Flag> &flags) {
  flags.insert(
      flags.end(),
      {{"--describe", "", "Shows the reflection as a table",
        store(&Options::describe)},
       {"--link", "", "Gives all jobs of --batch one set of bindings",
        store(&Options::link)},
       {"--binding-lock", "FILE", "Keeps the bindings in FILE, and adds to it",
        store(&Options::lockFile)}});
  for (const BindingFlag &flag : getBindingFlags())
    flags.push_back({flag.spelling, flag.values, flag.help,
                     [&flag](Options &options, Values values) {
                       return flag.apply(options.pipeline.bindings, values);
                     }});
}
