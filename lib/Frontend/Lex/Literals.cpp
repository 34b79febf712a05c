// The values that literals spell.

#include "Literals.h"

#include "Files.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>

namespace mlir::hlslres::frontend {

std::optional<NumberLiteral> parseNumber(StringRef spelling) {
  NumberLiteral number;
  if (spelling.consume_front(joinedInfinity))
    return NumberLiteral{true, 0, INFINITY, spelling.lower()};
  bool isHex = spelling.starts_with_insensitive("0x");
  number.isFloat =
      spelling.find_first_of(isHex ? "pP" : ".eE") != StringRef::npos;
  StringRef digits =
      spelling.rtrim(isHex && !number.isFloat ? "uUlL" : "uUlLfFhH");
  number.suffix = spelling.drop_front(digits.size()).lower();
  number.isFloat |= number.suffix == "f" || number.suffix == "h";
  if (!number.isFloat)
    return digits.getAsInteger(0, number.integer) ? std::nullopt
                                                  : std::optional(number);
  // Much quicker, where it applies.
  if (auto [end, error] =
          std::from_chars(digits.begin(), digits.end(), number.real);
      end == digits.end() && error == std::errc())
    return number;
  llvm::APFloat value(0.0);
  if (!llvm::expectedToOptional(
          value.convertFromString(digits, llvm::APFloat::rmNearestTiesToEven)))
    return std::nullopt;
  number.real = value.convertToDouble();
  return number;
}

std::string unquote(StringRef spelling) {
  StringRef rest = spelling.drop_front().drop_back();
  std::string text;
  while (!rest.empty()) {
    bool isEscaped = rest.size() > 1 && rest.consume_front("\\");
    unsigned radix = isEscaped && rest.consume_front("x") ? 16 : 8, code = 0;
    StringRef digits = rest.take_front(radix == 8 ? 3 : 2);
    size_t available = digits.size();
    if (isEscaped && !digits.consumeInteger(radix, code)) {
      text += char(code);
      rest = rest.drop_front(available - digits.size());
    } else if (!rest.empty()) {
      size_t known =
          isEscaped ? StringRef("abfnrtv").find(rest[0]) : StringRef::npos;
      text += known == StringRef::npos ? rest[0] : "\a\b\f\n\r\t\v"[known];
      rest = rest.drop_front();
    }
  }
  return text;
}

} // namespace mlir::hlslres::frontend
