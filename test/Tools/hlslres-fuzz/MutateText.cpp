// Changes whole words and lines of a text, which often still parses afterwards.

#include "Mutate.h"

#include "llvm/ADT/StringExtras.h"

#include <random>

using namespace mlir;
using llvm::isAlpha;
using llvm::isDigit;

static bool isWordCharacter(char c) {
  return llvm::isAlnum(c) || StringRef("_.%@^!#-").contains(c);
}

static SmallVector<StringRef> findWords(StringRef text) {
  SmallVector<StringRef> words;
  while (!(text = text.drop_until(isWordCharacter)).empty()) {
    words.push_back(text.take_while(isWordCharacter));
    text = text.drop_front(words.back().size());
  }
  return words;
}

/// A number for a number, a value for a value, an op for one of its dialect.
static bool areAlike(StringRef lhs, StringRef rhs) {
  auto isNumber = [](StringRef word) {
    return isDigit(word[0]) || word[0] == '-';
  };
  if (isNumber(lhs) || isNumber(rhs))
    return isNumber(lhs) && isNumber(rhs);
  if (lhs.contains('.') && isAlpha(lhs[0]))
    return lhs.split('.').first == rhs.split('.').first;
  return isAlpha(lhs[0]) ? isAlpha(rhs[0]) && !rhs.contains('.')
                         : lhs[0] == rhs[0];
}

std::optional<std::string> mutateText(StringRef text, unsigned seed) {
  std::mt19937 random(seed);
  auto pick = [&](ArrayRef<StringRef> items) {
    return items[random() % items.size()];
  };
  auto replace = [&](StringRef part, const Twine &by) {
    size_t at = part.begin() - text.begin();
    return (text.take_front(at) + by + text.drop_front(at + part.size())).str();
  };
  SmallVector<StringRef> words = findWords(text), lines;
  text.split(lines, '\n');
  if (words.empty())
    return std::nullopt;
  StringRef word = pick(words), line = pick(lines);
  switch (random() % 8) {
  case 0:
    return replace(line, "");
  case 1:
    return replace(line, pick(lines) + "\n" + line);
  case 2:
  case 3:
    for (unsigned tries = 0; tries < 20 && !isDigit(word[0]); ++tries)
      word = pick(words);
    return replace(word, pick({"0", "1", "2", "3", "5", "17", "-1", "65536",
                               "2147483647", "4294967295", "poison"}));
  default:
    for (unsigned tries = 0; tries < 100; ++tries)
      if (StringRef other = pick(words); other != word && areAlike(word, other))
        return replace(word, other);
    return replace(word, "");
  }
}
