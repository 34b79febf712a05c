// Depfiles, in the syntax that Make and Ninja share.

#ifndef HLSLRES_LIB_DRIVER_DEPFILE_H
#define HLSLRES_LIB_DRIVER_DEPFILE_H

#include "Options.h"

namespace mlir::hlslres {

/// The first of the job's main outputs, or else its input.
std::string getDepfileTarget(const Options &options);

/// Refuses a name that Make or Ninja would misread.
llvm::Expected<std::string> printDepfile(StringRef target,
                                         ArrayRef<std::string> inputs);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_DEPFILE_H
