// Depfiles, in the syntax that Make and Ninja share.

#include "Depfile.h"

using namespace mlir;

std::string hlslres::getDepfileTarget(const Options &options) {
  for (const std::string &path :
       {options.getPreprocessedFile(), options.output, options.header})
    if (!path.empty() && path != "-")
      return path;
  return options.input;
}

/// The first character for which the two programs have no escape in common.
static std::optional<char> findUnwritable(StringRef path, bool isTarget) {
  for (char letter : path)
    if (StringRef("=|'&;*?<>^`\"\\\x7F").contains(letter) ||
        uint8_t(letter) < ' ' || (isTarget && letter == '%'))
      return letter;
  // Make takes these for a home folder and for a member of an archive.
  if (path.starts_with("~"))
    return '~';
  if (path.ends_with(")") || path.ends_with(":") || path.ends_with(" "))
    return path.back();
  return std::nullopt;
}

llvm::Expected<std::string>
hlslres::printDepfile(StringRef target, ArrayRef<std::string> inputs) {
  std::string text;
  auto append = [&](StringRef path, bool isTarget) -> llvm::Error {
    if (std::optional<char> letter = findUnwritable(path, isTarget))
      return makeError("a depfile cannot name '" + path +
                       "': Make or Ninja would misread its '" + Twine(*letter) +
                       "'");
    for (char letter : path) {
      if (letter == ' ' || letter == '#' || letter == ':')
        text += '\\';
      else if (letter == '$')
        text += '$';
      text += letter;
    }
    return llvm::Error::success();
  };
  if (llvm::Error error = append(target, /*isTarget=*/true))
    return error;
  text += ':';
  for (const std::string &input : inputs) {
    text += " \\\n  ";
    if (llvm::Error error = append(input, /*isTarget=*/false))
      return error;
  }
  return text + "\n";
}
