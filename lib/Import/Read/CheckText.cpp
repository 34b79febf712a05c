// Looks through the text of LLVM IR for what its parser does not survive.

#include "Import/Steps.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace llvm::hlslres {

/// The parser recurses into brackets, and along chains of named types.
constexpr unsigned maxBracketDepth = 256;
constexpr unsigned maxNamedTypes = 20000;

/// It spells out every lane of a vector constant. `rest` follows a `<`.
static bool startsLongVector(StringRef rest) {
  rest = rest.ltrim();
  StringRef digits = rest.take_while(isDigit);
  unsigned lanes = 0;
  return !digits.empty() &&
         rest.drop_front(digits.size()).ltrim().starts_with("x") &&
         (digits.getAsInteger(10, lanes) || lanes > maxLanes);
}

/// It erases an intrinsic that it renames, whatever else than calls uses it.
/// `rest` follows an `@`.
static bool takesIntrinsicAddress(StringRef rest) {
  bool isQuoted = rest.consume_front("\"");
  if (!rest.starts_with("llvm."))
    return false;
  rest = isQuoted ? rest.split('"').second : rest.drop_while([](char c) {
    return isAlnum(c) || c == '.' || c == '_' || c == '$' || c == '-';
  });
  return !rest.ltrim().starts_with("(") && !rest.ltrim().starts_with("=");
}

/// It cannot spell these in an intrinsic's name. `rest` follows a `(`.
static bool givesHandleNoData(StringRef rest) {
  StringRef parameters =
      rest.take_until([](char c) { return c == ')' || c == '('; });
  return any_of(split(parameters.rsplit('"').second, ','), [](StringRef word) {
    return is_contained({"token", "label"}, word.trim());
  });
}

Error checkText(StringRef text, StringRef file) {
  using namespace mlir::hlslres;
  if (auto line = findDeepNesting(text, Syntax::LLVM, maxBracketDepth))
    return errorAt({file, *line, 1}, "brackets are nested more than " +
                                         Twine(maxBracketDepth) + " deep");
  unsigned types = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    auto refuse = [&](const Twine &reason) {
      return errorAt({file, unsigned(text.take_front(at).count('\n') + 1), 1},
                     reason);
    };
    switch (text[at]) {
    case '"':
      at = std::min(text.find('"', at + 1), text.size());
      break;
    case ';':
      at = std::min(text.find_first_of("\r\n", at), text.size());
      break;
    case '=':
      if (text.substr(at + 1).ltrim().starts_with("type") &&
          ++types > maxNamedTypes)
        return refuse("the module has more than " + Twine(maxNamedTypes) +
                      " types");
      break;
    case '<':
      if (startsLongVector(text.substr(at + 1)))
        return refuse("a vector has more than " + Twine(maxLanes) +
                      " components");
      break;
    case '(':
      if (text.take_front(at).ends_with("target") &&
          givesHandleNoData(text.substr(at + 1)))
        return refuse("a handle's element must be data");
      break;
    case '@':
      if (takesIntrinsicAddress(text.substr(at + 1)))
        return refuse("an intrinsic may only be called");
      // It erases such a call of an older form, even if the result is used.
      if (text.substr(at + 1).starts_with("llvm.lifetime.") &&
          !text.take_front(at).rtrim().ends_with("void"))
        return refuse("a lifetime marker has no result");
      break;
    default:
      break;
    }
  }
  return Error::success();
}

} // namespace llvm::hlslres
