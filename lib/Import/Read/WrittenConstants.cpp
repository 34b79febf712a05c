// The integer constants of preprocessed HLSL, for the arguments of attributes.

#include "WrittenConstants.h"

namespace llvm::hlslres {

/// Level 0 is a sum, 1 a product and 2 an operand.
std::optional<int64_t>
WrittenConstants::evaluate(Tokens &tokens, unsigned level, unsigned depth) {
  if (tokens.empty() || depth > maxBrackets)
    return std::nullopt;
  if (level == 2) {
    if (startsWith(tokens, "(")) {
      Tokens inside = takeGroup(tokens);
      std::optional<int64_t> value = evaluate(inside, 0, depth + 1);
      return inside.empty() ? value : std::nullopt;
    }
    while (tokens.size() > 2 && tokens[1].text == "::")
      tokens = tokens.drop_front(2);
    StringRef word = tokens.consume_front().text;
    uint32_t number = 0;
    if (!word.rtrim("uUlL").getAsInteger(0, number))
      return number;
    auto known = constants.find(word);
    return known == constants.end() ? std::nullopt
                                    : std::optional(known->second);
  }
  std::optional<int64_t> value = evaluate(tokens, level + 1, depth);
  while (value && !tokens.empty() &&
         StringRef(level ? "*/" : "+-").contains(tokens[0].text)) {
    char sign = tokens.consume_front().text[0];
    std::optional<int64_t> other = evaluate(tokens, level + 1, depth);
    if (!other || (sign == '/' && *other == 0))
      return std::nullopt;
    value = int32_t(sign == '+'   ? *value + *other
                    : sign == '-' ? *value - *other
                    : sign == '*' ? uint64_t(*value) * *other
                                  : *value / *other);
  }
  return value;
}

std::optional<uint32_t> WrittenConstants::evaluateArgument(Tokens &arguments) {
  Tokens argument = takeUntil(arguments, ",");
  consume(arguments, ",");
  std::optional<int64_t> value = evaluate(argument);
  return value && argument.empty() ? std::optional<uint32_t>(*value)
                                   : std::nullopt;
}

void WrittenConstants::addEnumerators(Tokens tokens) {
  std::optional<uint32_t> value = 0;
  while (!tokens.empty()) {
    StringRef name = tokens.consume_front().text;
    if (consume(tokens, "="))
      value = evaluateArgument(tokens);
    else
      consume(tokens, ",");
    if (value)
      constants[name] = (*value)++;
  }
}

} // namespace llvm::hlslres
