// Random changes that get further than changes to bytes do.

#ifndef HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_MUTATE_H
#define HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_MUTATE_H

#include "mlir/Support/LLVM.h"

#include <string>

/// Returns nothing if `text` does not parse, or if no change was found.
std::optional<std::string> mutateModule(llvm::StringRef text, unsigned seed);

std::string mutateText(llvm::StringRef text, unsigned seed);

#endif // HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_MUTATE_H
