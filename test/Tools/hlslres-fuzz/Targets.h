// What libFuzzer's inputs are given to. Each aborts if a rule is broken.

#ifndef HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_TARGETS_H
#define HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_TARGETS_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir {
class MLIRContext;
} // namespace mlir

void require(bool holds, const llvm::Twine &rule);

// Compile.cpp
mlir::MLIRContext &getContext();
/// Runs a command line whose input is `bytes`. The first argument names it.
void runJob(llvm::StringRef bytes, llvm::ArrayRef<std::string> arguments);
/// The first line may be `//!` and flags, as utils/fuzzing writes it.
void compileHLSL(llvm::StringRef text);
/// The same without the passes, which take most of the time.
void runFrontEnd(llvm::StringRef text);
void compileLLVM(llvm::StringRef bytes);
void compileMLIR(llvm::StringRef bytes);

// ReadText.cpp
void readLock(llvm::StringRef bytes);
void readArguments(llvm::StringRef bytes);
void readRootSignature(llvm::StringRef text);

// ReadContainer.cpp
void readContainer(llvm::StringRef bytes);

#endif // HLSLRES_TEST_TOOLS_HLSLRES_FUZZ_TARGETS_H
