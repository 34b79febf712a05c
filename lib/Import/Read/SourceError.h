// Places in the source, and errors at them, for the steps that see only LLVM
// IR.

#ifndef HLSLRES_LIB_IMPORT_READ_SOURCEERROR_H
#define HLSLRES_LIB_IMPORT_READ_SOURCEERROR_H

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/Error.h"

namespace llvm::hlslres {

/// Line 0 means that the place is unknown.
struct SourcePosition {
  StringRef file;
  unsigned line = 0;
  unsigned column = 0;
};

/// The innermost place in the user's own code.
SourcePosition getPosition(const DILocation *location);
/// Falls back on the next instruction of the block that has a place.
SourcePosition getPosition(const Instruction &instruction);
SourcePosition getPosition(const Function &function);

class SourceError : public ErrorInfo<SourceError> {
public:
  // NOLINTNEXTLINE(readability-identifier-naming): ErrorInfo asks for it.
  static char ID;

  SourceError(SourcePosition position, const Twine &text)
      : file(position.file), line(position.line), column(position.column),
        text(text.str()) {}

  SourcePosition getPosition() const { return {file, line, column}; }
  void log(raw_ostream &stream) const override { stream << text; }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }

private:
  std::string file;
  unsigned line;
  unsigned column;
  std::string text;
};

inline Error errorAt(SourcePosition position, const Twine &text) {
  return make_error<SourceError>(position, text);
}
inline Error errorAt(const Instruction &instruction, const Twine &text) {
  return errorAt(getPosition(instruction), text);
}

/// The name of a function or a global as the source spells it.
std::string getSourceName(const GlobalValue &value);
std::string describe(const Type *type);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_READ_SOURCEERROR_H
