// The values that literals spell.

#ifndef HLSLRES_LIB_FRONTEND_LEX_LITERALS_H
#define HLSLRES_LIB_FRONTEND_LEX_LITERALS_H

#include "mlir/Support/LLVM.h"

#include <optional>
#include <string>

namespace mlir::hlslres::frontend {

struct NumberLiteral {
  bool isFloat = false;
  uint64_t integer = 0;
  double real = 0;
  /// In small letters, such as "u", "ull", "f" or "h".
  std::string suffix;
};

/// Nothing if the digits are wrong or do not fit 64 bits.
std::optional<NumberLiteral> parseNumber(StringRef spelling);

/// The text between the quotes of a string or a character.
std::string unquote(StringRef spelling);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_LITERALS_H
