// The whole line from source to binary, steered by DXC's flags.
//
// These functions may run on many threads at once.

#ifndef HLSLRES_DRIVER_DRIVER_H
#define HLSLRES_DRIVER_DRIVER_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <functional>
#include <map>
#include <optional>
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
  /// -fdiagnostics-format: `file:line:column`, `file(line,column)` or
  /// `file +line:column`.
  enum class Format { Clang, MSVC, Vi } format = Format::Clang;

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
  /// For `buildFromMemory`, takes the place of the file system: it is asked
  /// once for each path at which an include is looked for, on the caller's
  /// thread.
  std::function<std::optional<std::string>(StringRef path)> readInclude;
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

enum class OutputKind {
  /// What -Fo would hold.
  Binary,
  /// These four come with DXIL, as hlslres-dxc writes them for -Fre, -Frs, -Fsh
  /// and -Fd. A shader may have no root signature, and a PDB needs -Zi or -Zs.
  Reflection,
  RootSignature,
  Hash,
  PDB,
  /// These need their flag: -Fc, -Fh, -P and -Fspv.
  Listing,
  Header,
  Preprocessed,
  SPIRV,
  /// What hlslres-compile writes for -Fre and -Frs.
  ReflectionJSON,
  RootSignatureText,
  /// What would go to standard output for -M, -H or --describe.
  Report,
  PrivateData,
};

struct Build {
  struct Output {
    /// The file that a flag names for it, if any.
    std::string name;
    std::string bytes;
  };
  std::map<OutputKind, Output> outputs;
  /// Sorted. They are known after a failure too.
  std::vector<std::string> includes;
};

/// Does what hlslres-compile does with these arguments, but `source` stands in
/// for the input that they name, if any, and no file is written.
LogicalResult buildFromMemory(StringRef source, ArrayRef<std::string> arguments,
                              const DriverHost &host, Build &build);

/// Runs passes on MLIR text or bytecode, and returns text. `pipeline` is
/// spelled as inside `builtin.module(...)`, of passes that have been
/// registered.
FailureOr<std::string> runPipelineOnText(llvm::MemoryBufferRef input,
                                         StringRef pipeline,
                                         const DriverHost &host);

} // namespace mlir::hlslres

#endif // HLSLRES_DRIVER_DRIVER_H
