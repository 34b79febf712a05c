// Splits response and batch files, whose paths may be Windows'.

#include "Words.h"

#include "Driver/Options.h"

using namespace mlir;

StringRef hlslres::takeLine(StringRef &text) {
  StringRef line = text.take_front(text.find_first_of("\r\n"));
  text = text.drop_front(line.size());
  text.consume_front("\r");
  text.consume_front("\n");
  return line;
}

static bool endsWord(StringRef rest) {
  return rest.empty() || llvm::isSpace(rest.front());
}

/// Apostrophes are quotes only around a whole word or a whole value after `=`.
static bool takeSingleQuoted(StringRef &line, std::string &word) {
  if (!line.starts_with("'") || !(word.empty() || word.back() == '='))
    return false;
  size_t end = line.find('\'', 1);
  if (end == StringRef::npos || !endsWord(line.substr(end + 1)))
    return false;
  word += line.slice(1, end);
  line = line.substr(end + 1);
  return true;
}

llvm::Error hlslres::splitLine(StringRef line,
                               std::vector<std::string> &words) {
  for (line = line.ltrim(); !line.empty() && line.front() != '#';
       line = line.ltrim()) {
    std::string &word = words.emplace_back();
    bool isQuoted = false, isInString = false;
    while (isQuoted ? !line.empty() : !endsWord(line)) {
      if (!isQuoted && takeSingleQuoted(line, word))
        break;
      // In "C:\My Shaders\" the backslash belongs to the path.
      bool endsPath = isQuoted && !isInString && endsWord(line.substr(2));
      if (!endsPath && line.consume_front("\\\"")) {
        word += '"';
        isInString = !isInString;
      } else if (line.consume_front("\"")) {
        isQuoted = !isQuoted;
      } else {
        word += line.front();
        line = line.drop_front();
      }
    }
    if (isQuoted)
      return makeError("a quote is not closed");
  }
  return llvm::Error::success();
}
