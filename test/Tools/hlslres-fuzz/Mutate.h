// Random changes that get further than changes to bytes do.

#ifndef HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_MUTATE_H
#define HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_MUTATE_H

#include "mlir/Support/LLVM.h"

#include <string>

/// Each returns nothing if it cannot read its input.
std::optional<std::string> mutateModule(llvm::StringRef text, unsigned seed);

std::optional<std::string> mutateText(llvm::StringRef text, unsigned seed);
std::optional<std::string> mutateContainer(llvm::StringRef bytes,
                                           unsigned seed);

#endif // HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_MUTATE_H
