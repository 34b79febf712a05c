// The table of hlslres-compile's flags.

#ifndef HLSLRES_LIB_DRIVER_COMMANDLINE_FLAGS_H
#define HLSLRES_LIB_DRIVER_COMMANDLINE_FLAGS_H

#include "Driver/Options.h"

namespace mlir::hlslres {

struct Flag {
  /// As help shows it; `-`, `--` and `/` are all accepted before the name.
  StringRef spelling;
  /// A word for each value that follows the flag.
  StringRef values;
  StringRef help;
  /// Null for a flag of DXC's that is refused; `help` then says why.
  std::function<llvm::Error(Options &, ArrayRef<StringRef>)> apply;

  StringRef getName() const { return spelling.ltrim('-'); }
  size_t getNumValues() const {
    return values.empty() ? 0 : values.count(' ') + 1;
  }
};

ArrayRef<Flag> getFlags();

void addOutputFlags(std::vector<Flag> &flags);
void addMessageFlags(std::vector<Flag> &flags);
void addBindingFlags(std::vector<Flag> &flags);
/// DXC's flags that need no work, and those that are refused.
void addIdleFlags(std::vector<Flag> &flags);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_COMMANDLINE_FLAGS_H
