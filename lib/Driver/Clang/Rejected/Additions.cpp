// Adds qualifiers, template arguments and names to preprocessed HLSL.

#include "Driver/Clang/SourceEdits.h"
#include "Rejected.h"
#include "Support/Tokens.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::hlslres::Token;
using llvm::hlslres::Tokens;

namespace {

/// Whether `resources.h` has a template of this name.
bool isTextureClass(StringRef name) {
  bool isWritable =
      name.consume_front("RW") || name.consume_front("RasterizerOrdered");
  return name.consume_front("Texture") &&
         (llvm::is_contained({"1D", "1DArray", "2D", "2DArray", "3D"}, name) ||
          (!isWritable &&
           llvm::is_contained({"Cube", "CubeArray", "2DMS", "2DMSArray"},
                              name)));
}

bool isPlainClass(StringRef name) {
  return llvm::is_contained({"SamplerState", "SamplerComparisonState",
                             "RWByteAddressBuffer",
                             "RasterizerOrderedByteAddressBuffer"},
                            name);
}

/// Whether these are numbers without an `l` suffix or a sign, and operators.
bool isUnsignedLiteral(Tokens value) {
  bool followsOperand = false;
  for (const Token &token : value) {
    if (token.isName() || token.text.ends_with_insensitive("l") ||
        (token.text == "-" && !followsOperand))
      return false;
    followsOperand = token.text == ")" || llvm::isDigit(token.text[0]);
  }
  return !value.empty();
}

class Additions {
public:
  Additions(StringRef source, const Workarounds &workarounds)
      : source(source), workarounds(workarounds) {}

  void visit(StringRef previous, const Token &token, Tokens rest);
  std::string apply() const { return edits.apply(source); }

private:
  void surround(const Token &token, const Twine &before, const Twine &after);
  void visitClassName(StringRef previous, const Token &name, Tokens rest);
  void visitStaticResources(Tokens declarators);
  void visitMethod(StringRef name, Tokens arguments);

  StringRef source;
  const Workarounds &workarounds;
  SourceEdits edits;
  /// The types that the shader declares itself.
  llvm::StringSet<> ownTypes;
};

void Additions::surround(const Token &token, const Twine &before,
                         const Twine &after) {
  edits.replaceInPlace(source, token, before + token.text + after);
}

void Additions::visitClassName(StringRef previous, const Token &name,
                               Tokens rest) {
  bool hasArguments = startsWith(rest, "<");
  // Otherwise it names a variable, as it may.
  bool isType = hasArguments || (!rest.empty() && rest[0].isName()) ||
                (previous == "=" && startsWith(rest, ";")) ||
                (llvm::is_contained({"(", ",", "<"}, previous) &&
                 name.text != "Buffer" && !startsWith(rest, "."));
  if (!isType || previous == "::" || previous == "." ||
      ownTypes.contains(name.text))
    return;
  bool isTexture = isTextureClass(name.text);
  if (workarounds.replacesResources && (isTexture || isPlainClass(name.text))) {
    surround(name, "__whole::", isTexture && !hasArguments ? "<>" : "");
    if (hasArguments)
      (void)takeTemplateArguments(rest);
    if (previous == "static")
      visitStaticResources(rest);
  } else if (workarounds.completesBuffers && !hasArguments &&
             llvm::is_contained(
                 {"Buffer", "RWBuffer", "RasterizerOrderedBuffer"},
                 name.text)) {
    surround(name, "", "<float4>");
  }
}

/// Clang crashes on one without a value, since its class has no constructor.
void Additions::visitStaticResources(Tokens declarators) {
  do {
    Tokens declarator = takeUntil(declarators, ",;{");
    if (declarator.size() == 1 && declarator[0].isName())
      surround(declarator[0], "",
               " = __unset<decltype(" + declarator[0].text + ")>()");
  } while (consume(declarators, ","));
}

/// The value's type decides whether a minimum or a maximum is signed, and DXC
/// takes a literal for unsigned.
void Additions::visitMethod(StringRef name, Tokens arguments) {
  StringRef type = name.consume_back("64") ? "uint64_t" : "uint";
  if (name != "InterlockedMin" && name != "InterlockedMax")
    return;
  (void)takeUntil(arguments, ",");
  if (!startsWith(arguments, ","))
    return;
  const Token &comma = arguments.consume_front();
  if (Tokens value = takeUntil(arguments, ","); isUnsignedLiteral(value)) {
    surround(comma, "", "(" + type + ")(");
    surround(value.back(), "", ")");
  }
}

void Additions::visit(StringRef previous, const Token &token, Tokens rest) {
  if (!token.isName())
    return;
  if (llvm::is_contained({"struct", "class", "enum", "using", "cbuffer"},
                         previous))
    ownTypes.insert(token.text);
  if (token.text == "typedef")
    if (Tokens scan = rest, words = takeUntil(scan, ";"); !words.empty())
      ownTypes.insert(words.back().text);
  visitClassName(previous, token, rest);

  if (workarounds.namesStructs && previous == "groupshared" &&
      token.text == "struct" && startsWith(rest, "{"))
    surround(token, "", " __struct" + Twine(token.text.data() - source.data()));

  if (workarounds.replacesResources && previous == "." && startsWith(rest, "("))
    visitMethod(token.text, takeGroup(rest));
}

} // namespace

std::string hlslres::addForClang(StringRef source,
                                 const Workarounds &workarounds) {
  std::deque<std::string> files;
  std::vector<Token> tokens = llvm::hlslres::tokenize(source, files);
  Additions additions(source, workarounds);
  StringRef previous;
  for (Tokens rest = tokens; !rest.empty();) {
    const Token &token = rest.consume_front();
    additions.visit(previous, token, rest);
    previous = token.text;
  }
  return additions.apply();
}
