// Depfiles, in the syntax that Make and Ninja share.

#include "Depfile.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

std::vector<std::string> hlslres::parseDepfile(StringRef text) {
  std::vector<std::string> paths(1);
  text = text.split(": ").second;
  while (!text.empty()) {
    if (text.consume_front("\\\n") || text.consume_front(" ") ||
        text.consume_front("\n")) {
      if (!paths.back().empty())
        paths.emplace_back();
      continue;
    }
    if (text.starts_with("\\ ") || text.starts_with("\\#") ||
        text.starts_with("$$"))
      text = text.drop_front();
    paths.back() += text.front();
    text = text.drop_front();
  }
  if (paths.back().empty())
    paths.pop_back();
  return paths;
}

static std::string escape(StringRef path) {
  std::string result;
  for (char letter : path) {
    if (letter == ' ' || letter == '#' || letter == ':')
      result += '\\';
    else if (letter == '$')
      result += '$';
    result += letter;
  }
  return result;
}

std::string hlslres::printDepfile(StringRef target,
                                  ArrayRef<std::string> inputs) {
  std::string text = escape(target) + ":";
  for (const std::string &input : inputs)
    text += " \\\n  " + escape(input);
  return text + "\n";
}
