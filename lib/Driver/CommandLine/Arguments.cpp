// Parses command lines and response files as DXC does.

#include "Flags.h"
#include "Support/ReadFiles.h"
#include "Words.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

static Error expandResponseFiles(ArrayRef<std::string> arguments,
                                 std::vector<std::string> &expanded,
                                 Options &options, unsigned &numFiles) {
  // Ends files that name themselves, or each other many times over.
  constexpr unsigned maxFiles = 100;
  for (StringRef argument : arguments) {
    if (!argument.consume_front("@")) {
      expanded.push_back(argument.str());
      continue;
    }
    if (++numFiles > maxFiles)
      return makeError("more than " + Twine(maxFiles) +
                       " response files; does '" + argument + "' name itself?");
    llvm::Expected<std::string> text = readTextFile(argument);
    if (!text)
      return text.takeError();
    options.argumentFiles.push_back(argument.str());
    std::vector<std::string> words;
    for (StringRef rest = *text; !rest.empty();)
      if (Error error = splitLine(takeLine(rest), words))
        return makeError("in '" + argument + "', " +
                         toString(std::move(error)));
    if (Error error = expandResponseFiles(words, expanded, options, numFiles))
      return error;
  }
  return Error::success();
}

namespace {

struct Match {
  const Flag *flag = nullptr;
  std::optional<StringRef> joinedValue;
};

} // namespace

static Match findFlag(StringRef text) {
  auto find = [](StringRef name) -> const Flag * {
    const Flag *flag = llvm::find_if(
        getFlags(), [&](const Flag &flag) { return flag.getName() == name; });
    return flag == getFlags().end() ? nullptr : flag;
  };
  if (const Flag *flag = find(text))
    return {flag};
  auto [name, value] = text.split('=');
  if (const Flag *flag = find(name); flag && flag->getNumValues() == 1)
    return {flag, value};
  for (StringRef prefix : {"Fspv", "Fre", "Frs", "Fo", "Fc", "MF", "HV", "T",
                           "E", "D", "I", "j", "Wno-"})
    if (text.starts_with(prefix))
      return {find(prefix), text.drop_front(prefix.size())};
  return {};
}

/// Whether `/Temp/x.hlsl` is a path, and not `/T` with a value.
static bool isPathRatherThanFlag(StringRef argument) {
  StringRef name = argument.split('=').first;
  bool mayTakePath = name.starts_with("/I") || name.starts_with("/F") ||
                     name.starts_with("/MF");
  return name.ends_with_insensitive(".hlsl") ||
         (name.count('/') > 1 && !mayTakePath) ||
         llvm::sys::fs::exists(argument);
}

Error hlslres::parseArguments(ArrayRef<std::string> arguments,
                              Options &options) {
  std::vector<std::string> expanded;
  unsigned numFiles = 0;
  if (Error error = expandResponseFiles(arguments, expanded, options, numFiles))
    return error;

  for (ArrayRef<std::string> rest = expanded; !rest.empty();) {
    StringRef argument = rest.consume_front();
    Match match;
    if (argument.starts_with("-")) {
      match = findFlag(argument.drop_front(argument.starts_with("--") ? 2 : 1));
      if (!match.flag)
        return makeError("the flag '" + argument +
                         "' is unknown or not supported");
    } else if (argument.starts_with("/") && !isPathRatherThanFlag(argument)) {
      match = findFlag(argument.drop_front());
      if (!match.flag && argument.count('/') == 1 && !argument.contains('.'))
        return makeError("the flag '" + argument +
                         "' is unknown or not supported");
    }
    if (!match.flag) {
      if (!options.input.empty())
        return makeError("there are two inputs, '" + options.input + "' and '" +
                         argument + "'");
      options.input = argument;
      continue;
    }

    SmallVector<StringRef> values;
    if (match.joinedValue)
      values.push_back(*match.joinedValue);
    while (values.size() < match.flag->getNumValues() && !rest.empty())
      values.push_back(rest.consume_front());
    if (values.size() < match.flag->getNumValues() ||
        llvm::is_contained(values, ""))
      return makeError("the flag '" + match.flag->spelling + "' needs " +
                       match.flag->values);
    if (Error error = match.flag->apply(options, values))
      return error;
  }
  return Error::success();
}

void hlslres::printHelp(raw_ostream &stream) {
  stream << "Usage: hlslres-compile INPUT [flags] -Fo OUTPUT\n\n"
            "INPUT is LLVM IR (.ll, .bc), hlslres or gpu kernels (.mlir, "
            ".mlirbc), or HLSL.\n"
            "A flag may start with / instead of -. @FILE reads flags from "
            "FILE.\n\n";
  for (const Flag &flag : getFlags())
    stream << "  "
           << llvm::left_justify((flag.spelling + " " + flag.values).str(), 33)
           << ' ' << flag.help << '\n';
}
