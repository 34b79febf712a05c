// Rewrites single words of preprocessed HLSL.

#include "Rejected.h"

#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// `sample` and others may also be names, but no name follows a name.
static bool startsWithName(StringRef rest) {
  rest = rest.ltrim();
  return !rest.empty() && (llvm::isAlpha(rest[0]) || rest[0] == '_');
}

/// On a global these say what holds anyway.
static bool isDefaultStorage(StringRef word, StringRef rest) {
  return (word == "uniform" || word == "extern") && startsWithName(rest);
}

/// Whether the source gives a type of its own the name between these.
static bool declaresType(StringRef before, StringRef rest) {
  before = before.rtrim();
  StringRef statement = before.substr(before.rfind(';') + 1);
  if (rest.ltrim().starts_with(";"))
    return statement.contains("typedef") || before.ends_with("}");
  return llvm::any_of(
      ArrayRef<StringRef>{"struct", "class", "enum", "typename", "using"},
      [&](StringRef word) { return before.ends_with(word); });
}

static bool isUsedAsType(StringRef before, StringRef rest) {
  return startsWithName(rest) ||
         (before.rtrim().ends_with("<") && rest.ltrim().starts_with(">"));
}

static bool isModifier(StringRef word, StringRef rest) {
  return llvm::is_contained({"nointerpolation", "noperspective", "linear",
                             "centroid", "sample", "precise",
                             "globallycoherent", "unorm", "snorm",
                             "column_major", "row_major"},
                            word) &&
         startsWithName(rest);
}

static bool isUnknownSemantic(StringRef word, StringRef before,
                              const hlslres::Workarounds &workarounds) {
  const hlslres::SemanticInfo *info =
      hlslres::findSemantic(hlslres::splitSemantic(word).first);
  if (!info || !before.rtrim().ends_with(":") || before.rtrim().ends_with("::"))
    return false;
  using hlslres::Semantic;
  if (info->semantic == Semantic::Target)
    return workarounds.hidesTargets;
  if (info->systemValue)
    return info->semantic != Semantic::GroupIndex && workarounds.hidesThreadIds;
  return info->isLowered &&
         !llvm::is_contained(
             {Semantic::User, Semantic::Position, Semantic::PointSize},
             info->semantic);
}

std::optional<std::string>
hlslres::hideFromClang(StringRef source, const Workarounds &workarounds) {
  std::optional<std::string> result;
  auto replace = [&](size_t at, StringRef text) {
    if (!result)
      result = source.str();
    result->replace(at, text.size(), text);
  };
  // The prelude has each of these with `_` for its first letter.
  SmallVector<StringRef, 3> bareTypes = {"matrix", "vector", "sampler"};
  int parentheses = 0;
  for (size_t at = 0; at < source.size();) {
    StringRef rest = source.drop_front(at);
    StringRef word = rest.take_while(isNameCharacter);
    StringRef before = source.take_front(at), after = rest.substr(word.size());
    size_t size = std::max<size_t>(word.size(), 1);
    if (rest[0] == '#' || rest.starts_with("//"))
      size = rest.find('\n');
    else if (rest.starts_with("/*"))
      size = rest.find("*/", 2);
    else if (rest[0] == '"')
      size = std::min(rest.find_first_of("\"\n", 1), rest.size()) + 1;
    else if (rest[0] == '(' || rest[0] == ')')
      parentheses += rest[0] == '(' ? 1 : -1;
    else if (isModifier(word, after) ||
             (!parentheses && isDefaultStorage(word, after)))
      replace(at, std::string(word.size(), ' '));
    else if (llvm::is_contained(bareTypes, word) && declaresType(before, after))
      llvm::erase(bareTypes, word);
    else if (llvm::is_contained(bareTypes, word) && isUsedAsType(before, after))
      replace(at, "_");
    else if (isUnknownSemantic(word, before, workarounds))
      replace(at, "_V_");
    at += std::min(size, rest.size());
  }
  return result;
}
