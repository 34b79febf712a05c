// Splits response and batch files, whose paths may be Windows'.

#ifndef HLSLRES_LIB_DRIVER_COMMANDLINE_WORDS_H
#define HLSLRES_LIB_DRIVER_COMMANDLINE_WORDS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::hlslres {

/// Removes the first line, which ends in LF, CRLF or CR, and returns it.
StringRef takeLine(StringRef &text);

/// Splits a line at blanks outside quotes.
llvm::Error splitLine(StringRef line, std::vector<std::string> &words);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_COMMANDLINE_WORDS_H
