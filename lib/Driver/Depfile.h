// Depfiles, in the syntax that Make and Ninja share.

#ifndef HLSLRES_LIB_DRIVER_DEPFILE_H
#define HLSLRES_LIB_DRIVER_DEPFILE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::hlslres {

/// Refuses a name that Make or Ninja would misread.
llvm::Expected<std::string> printDepfile(StringRef target,
                                         ArrayRef<std::string> inputs);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_DEPFILE_H
