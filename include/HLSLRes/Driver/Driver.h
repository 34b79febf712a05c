// The whole line from source to binary, steered by DXC's flags.
//
// These functions may run on many threads at once.

#ifndef HLSLRES_DRIVER_DRIVER_H
#define HLSLRES_DRIVER_DRIVER_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <functional>
#include <string>

namespace mlir::hlslres {

struct Message {
  DiagnosticSeverity severity = DiagnosticSeverity::Error;
  /// Empty, and 0, where the place is not known.
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  std::string text;
  /// For HLSL, whole lines: who has included the file, and the source's line
  /// with a caret.
  std::string includers, excerpt;

  /// Writes `file:line:column: error: text` as a line between those.
  void print(raw_ostream &stream) const;
};

/// What the driver needs from the program around it.
struct DriverHost {
  /// The stack that the deepest input needs. The driver starts a thread with
  /// one, unless it is called on a main thread whose limit is as high.
  static constexpr unsigned stackSize = 64 << 20;

  /// Takes errors, warnings and their notes; never on two threads at once.
  std::function<void(const Message &)> report;
  /// Takes help, and outputs that have no file.
  raw_ostream *standardOutput = nullptr;
  /// Told how far a batch has come.
  std::function<void(size_t done, size_t total)> showProgress;
  /// Skips freeing memory, for a program that exits right after.
  bool exitsAfterwards = false;
};

/// Does what hlslres-compile does with these arguments. On failure no output
/// file has been touched, but for those of the jobs of a batch that succeeded.
LogicalResult runCompiler(ArrayRef<std::string> arguments,
                          const DriverHost &host);

/// Compiles `input`, whose name tells its language as a file's would, and
/// returns what -Fo would hold. The flags name no input and no output file.
/// `reflection` gets what -Fre would hold.
FailureOr<std::string> compileFromMemory(llvm::MemoryBufferRef input,
                                         ArrayRef<std::string> flags,
                                         const DriverHost &host,
                                         std::string *reflection = nullptr);

/// Runs passes on MLIR text or bytecode, and returns text. `pipeline` is
/// spelled as inside `builtin.module(...)`, of passes that have been
/// registered.
FailureOr<std::string> runPipelineOnText(llvm::MemoryBufferRef input,
                                         StringRef pipeline,
                                         const DriverHost &host);

} // namespace mlir::hlslres

#endif // HLSLRES_DRIVER_DRIVER_H
