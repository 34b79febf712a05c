// Parses command lines and response files as DXC does.

#include "Flags.h"
#include "Support/ReadFiles.h"
#include "Words.h"
#include "llvm/ADT/StringSwitch.h"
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

/// DXC's older spellings, which the help leaves out.
static StringRef resolveAlias(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Cases({"?", "help-hidden"}, "help")
      .Case("v", "verbose")
      .Case("Po", "P")
      .Case("vkbr", "fvk-bind-register")
      .Case("res_may_alias", "res-may-alias")
      .Case("pack_optimized", "pack-optimized")
      .Case("pack_prefix_stable", "pack-prefix-stable")
      .Case("force_rootsig_ver", "force-rootsig-ver")
      .Default(name);
}

static Match findFlag(StringRef text) {
  auto find = [](StringRef name) -> const Flag * {
    static const auto byName = [] {
      llvm::StringMap<const Flag *> all;
      for (const Flag &flag : getFlags())
        all.try_emplace(flag.getName(), &flag);
      return all;
    }();
    return byName.lookup(name);
  };
  if (const Flag *flag = find(resolveAlias(text)))
    return {flag};
  auto [name, value] = text.split('=');
  if (const Flag *flag = find(name);
      flag && (flag->getNumValues() == 1 || !flag->apply))
    return {flag, value};
  for (StringRef prefix : {"Fspv",
                           "Fre",
                           "Frs",
                           "Fsh",
                           "Fo",
                           "Fc",
                           "Fh",
                           "Fe",
                           "Fd",
                           "Fi",
                           "MF",
                           "HV",
                           "Vn",
                           "T",
                           "E",
                           "D",
                           "I",
                           "j",
                           "Wno-",
                           "W",
                           "denorm",
                           "force-rootsig-ver",
                           "setprivate",
                           "getprivate",
                           "setrootsignature"})
    // Some builds pass "-HV 2021" as one word.
    if (text.starts_with(prefix))
      return {find(prefix), text.drop_front(prefix.size()).ltrim()};
  return {};
}

/// Whether `/Temp/x.hlsl` is a path, and not `/T` with a value.
static bool isPathRatherThanFlag(StringRef argument) {
  StringRef name = argument.split('=').first;
  bool mayTakePath = name.starts_with("/I") || name.starts_with("/F") ||
                     name.starts_with("/MF") || name.starts_with("/set") ||
                     name.starts_with("/getprivate");
  return name.ends_with_insensitive(".hlsl") ||
         (name.count('/') > 1 && !mayTakePath) ||
         llvm::sys::fs::exists(argument);
}

/// `-P OUTPUT INPUT` is DXC's older form of `-P -Fi OUTPUT INPUT`.
static Error setInput(ArrayRef<StringRef> words, StringRef afterP,
                      Options &options) {
  bool namesOutput =
      words.size() == 2 && !afterP.empty() && options.preprocessed.empty();
  for (StringRef word : words) {
    if (namesOutput && word.data() == afterP.data())
      options.preprocessed = word;
    else if (options.input.empty())
      options.input = word;
    else
      return makeError("there are two inputs, '" + options.input + "' and '" +
                       word + "'");
  }
  return Error::success();
}

Error hlslres::parseArguments(ArrayRef<std::string> arguments,
                              Options &options) {
  std::vector<std::string> expanded;
  unsigned numFiles = 0;
  if (Error error = expandResponseFiles(arguments, expanded, options, numFiles))
    return error;

  // The mode sets defaults, and changes what some flags mean.
  std::stable_partition(expanded.begin(), expanded.end(), [](StringRef word) {
    return word.starts_with("--driver-mode=");
  });

  SmallVector<StringRef, 1> inputs;
  StringRef afterP;
  for (ArrayRef<std::string> rest = expanded; !rest.empty();) {
    StringRef argument = rest.consume_front();
    // Scripts pass these for flags that they have left out.
    if (argument.empty())
      continue;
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
      inputs.push_back(argument);
      continue;
    }
    if (!match.flag->apply)
      return makeError("the flag '" + match.flag->spelling +
                       "' is not supported: " + match.flag->help);
    if (match.flag->spelling == "-P" && !rest.empty() &&
        !StringRef(rest.front()).starts_with("-"))
      afterP = rest.front();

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
    if (match.flag->isRecorded())
      options.arguments.push_back(
          {match.flag->getName().str(), {values.begin(), values.end()}});
  }
  return setInput(inputs, afterP, options);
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
           << (flag.apply ? " " : " Refused: ") << flag.help << '\n';
}
