// The integer constants of preprocessed HLSL, for the arguments of attributes.

#ifndef HLSLRES_LIB_IMPORT_READ_WRITTENCONSTANTS_H
#define HLSLRES_LIB_IMPORT_READ_WRITTENCONSTANTS_H

#include "SourceError.h"
#include "Support/Tokens.h"

#include "llvm/ADT/StringMap.h"

namespace llvm::hlslres {

class WrittenConstants {
public:
  void add(StringRef name, uint32_t value) { constants[name] = value; }
  /// Takes what stands between an enum's braces.
  void addEnumerators(Tokens tokens);

  /// Removes the first of a list of arguments. It has a value if it only adds,
  /// subtracts, multiplies and divides numbers and known names.
  std::optional<uint32_t> evaluateArgument(Tokens &arguments);

private:
  std::optional<int64_t> evaluate(Tokens &tokens, unsigned level = 0,
                                  unsigned depth = 0);

  StringMap<int64_t> constants;
};

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_READ_WRITTENCONSTANTS_H
