// Clang takes every parameter of an entry point for an input.

#include "Driver/Clang/SourceEdits.h"
#include "Rejected.h"
#include "Support/Tokens.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::hlslres::Token;
using llvm::hlslres::Tokens;

namespace {

/// One line, without the words in `omitted`.
std::string spellTokens(Tokens tokens, ArrayRef<StringRef> omitted = {}) {
  std::string text;
  const char *end = nullptr;
  for (const Token &token : tokens) {
    if (llvm::is_contained(omitted, token.text))
      continue;
    text += token.text.begin() == end ? "" : " ";
    text += token.text;
    end = token.text.end();
  }
  return text + " ";
}

bool hasWord(Tokens tokens, StringRef word) {
  return llvm::any_of(tokens,
                      [&](const Token &token) { return token.text == word; });
}

struct EntryParameter {
  /// With its attributes and its semantic, but no default value.
  Tokens declaration;
  StringRef name;

  bool isOutput() const {
    return hasWord(declaration, "out") || hasWord(declaration, "inout");
  }
  bool isInput() const {
    return hasWord(declaration, "in") || !hasWord(declaration, "out");
  }
};

EntryParameter takeParameter(Tokens &list) {
  Tokens all = list;
  while (startsWith(list, "["))
    (void)takeGroup(list);
  Tokens words = takeUntil(list, ",:=[<");
  while (startsWith(list, "<")) {
    (void)takeTemplateArguments(list);
    words = takeUntil(list, ",:=[<");
  }
  (void)takeUntil(list, ",=");
  Tokens declaration = all.drop_back(list.size());
  (void)takeUntil(list, ",");
  consume(list, ",");
  return {declaration, words.empty() ? "" : words.back().text};
}

struct EntryFunction {
  /// From its first attribute to its name.
  Tokens head;
  Tokens parameters;
  /// The result's, with its colon.
  Tokens semantic;
};

/// Returns nothing unless the function's one declaration is its definition.
std::optional<EntryFunction> findEntryFunction(Tokens tokens, StringRef name) {
  std::optional<EntryFunction> found;
  for (const Token *start = tokens.begin(); !tokens.empty();) {
    bool isLast = startsWith(tokens, ";") || startsWith(tokens, "{");
    bool isName = startsWith(tokens, name);
    (void)takeGroup(tokens);
    if (isLast)
      start = tokens.begin();
    if (!isName || !startsWith(tokens, "("))
      continue;
    Tokens head(start, tokens.begin()), parameters = takeGroup(tokens);
    Tokens semantic = takeUntil(tokens, ";{");
    if (found || !startsWith(tokens, "{"))
      return std::nullopt;
    found = {head, parameters, semantic};
  }
  return found;
}

} // namespace

std::optional<std::string>
hlslres::returnOutputParameters(StringRef source, StringRef entryPoint) {
  std::deque<std::string> files;
  std::vector<Token> tokens = llvm::hlslres::tokenize(source, files);
  std::optional<EntryFunction> function = findEntryFunction(tokens, entryPoint);
  if (!function || (!hasWord(function->parameters, "out") &&
                    !hasWord(function->parameters, "inout")))
    return std::nullopt;

  // Those in double brackets describe the result.
  SourceEdits edits;
  std::string attributes, members;
  Tokens result = function->head.drop_back();
  while (startsWith(result, "[")) {
    Tokens rest = result;
    bool isOfResult = startsWith(takeGroup(result), "[");
    Tokens attribute = rest.drop_back(result.size());
    (isOfResult ? members : attributes) += spellTokens(attribute);
    for (const Token &token : attribute)
      edits.replaceInPlace(source, token, std::string(token.text.size(), ' '));
  }
  if (result.empty())
    return std::nullopt;
  bool returnsValue = !hasWord(result, "void");
  members = returnsValue
                ? members + spellTokens(result, {"inline", "const"}) +
                      "__result" + spellTokens(function->semantic) + ";"
                : "";

  SmallVector<std::string> declarations, inputs, arguments;
  std::string copies;
  for (Tokens list = function->parameters; !list.empty();) {
    EntryParameter parameter = takeParameter(list);
    std::string name = parameter.name.str();
    std::string plain =
        spellTokens(parameter.declaration, {"in", "out", "inout"});
    declarations.push_back(spellTokens(parameter.declaration));
    arguments.push_back(parameter.isOutput() ? "__outputs." + name : name);
    if (parameter.isInput())
      inputs.push_back(plain);
    if (parameter.isOutput())
      members += plain + ";";
    if (parameter.isInput() && parameter.isOutput())
      copies += arguments.back() + " = " + name + ";";
  }

  std::string inner = ("__" + entryPoint).str();
  std::string wrapper =
      spellTokens(result) + inner + "(" + llvm::join(declarations, ",") +
      "); struct __Outputs {" + members + "};" + attributes + "__Outputs " +
      entryPoint.str() + "(" + llvm::join(inputs, ",") +
      ") { __Outputs __outputs;" + copies +
      (returnsValue ? "__outputs.__result = " : "") + inner + "(" +
      llvm::join(arguments, ",") + "); return __outputs; }";
  edits.replaceInPlace(source, result[0], wrapper + result[0].text);
  edits.replaceInPlace(source, function->head.back(), inner);
  return edits.apply(source);
}
