// A binary as a C header, for -Fh.

#ifndef HLSLRES_LIB_DRIVER_OUTPUTS_HEADER_H
#define HLSLRES_LIB_DRIVER_OUTPUTS_HEADER_H

#include "Driver/Options.h"

namespace mlir::hlslres {

/// Refuses a `variable` that is no name in C++.
llvm::Expected<std::string> printHeader(StringRef binary, StringRef variable);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_OUTPUTS_HEADER_H
