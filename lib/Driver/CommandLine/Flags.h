// The table of hlslres-compile's flags.

#ifndef HLSLRES_LIB_DRIVER_COMMANDLINE_FLAGS_H
#define HLSLRES_LIB_DRIVER_COMMANDLINE_FLAGS_H

#include "Driver/Options.h"

namespace mlir::hlslres {

struct Flag {
  /// Whether a flag is about the shader, or only about the run that builds it.
  enum Subject { Shader, Run };

  /// As help shows it; `-`, `--` and `/` are all accepted before the name.
  StringRef spelling;
  /// A word for each value that follows the flag.
  StringRef values;
  StringRef help;
  /// Null for a flag of DXC's that is refused; `help` then says why.
  std::function<llvm::Error(Options &, ArrayRef<StringRef>)> apply;
  Subject subject = Shader;

  StringRef getName() const { return spelling.ltrim('-'); }
  size_t getNumValues() const {
    return values.empty() ? 0 : values.count(' ') + 1;
  }
  /// Whether debug information records it. Neither the names of files nor the
  /// way in which the compiler is run may change a binary.
  bool isRecorded() const { return subject == Shader && values != "FILE"; }
};

ArrayRef<Flag> getFlags();

void addOutputFlags(std::vector<Flag> &flags);
void addMessageFlags(std::vector<Flag> &flags);
void addBindingFlags(std::vector<Flag> &flags);
/// DXC's flags that need no work, and those that are refused.
void addIdleFlags(std::vector<Flag> &flags);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_COMMANDLINE_FLAGS_H
