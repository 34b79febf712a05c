// Runs clang's HLSL front end as a child process.

#ifndef HLSLRES_LIB_DRIVER_CLANG_CLANG_H
#define HLSLRES_LIB_DRIVER_CLANG_CLANG_H

#include "mlir/Support/LLVM.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace mlir::hlslres {

struct FrontEndOptions {
  /// A path or a name on PATH. If empty: $HLSLRES_CLANG, else the newest
  /// supported clang on PATH.
  std::string clang;
  /// As in a target triple: "compute", "library"...
  std::string stage;
  /// The 5 of shader model 6.5.
  unsigned minorModel = 0;
  std::string entryPoint;
  /// The folder of hlsl.h.
  std::string preludeDirectory;
  /// In DXC's spelling: -D and -I (joined or separate), -HV and its value,
  /// -enable-16bit-types.
  std::vector<std::string> arguments;
  /// If set, the text of the file, which then need not exist.
  std::optional<std::string> source;
  bool forSPIRV = false;
  bool warningsAsErrors = false;
  bool packsRows = false;
  bool isPrecise = false;
};

/// Returns the text of the unoptimised LLVM IR of the HLSL file at `path`, for
/// importLLVMIR. Clang's messages become diagnostics. `dependencies` gains the
/// files that were read, also after a failure.
FailureOr<std::string> compileHLSL(StringRef path, MLIRContext *context,
                                   const FrontEndOptions &options,
                                   std::set<std::string> &dependencies);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_CLANG_H
