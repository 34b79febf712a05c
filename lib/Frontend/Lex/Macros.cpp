// The macros that a shader starts with, and those of old compilers.

#include "Macros.h"

#include "Files.h"
#include "Profiles.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"

namespace mlir::hlslres::frontend {

/// What DXC has kept of clang 3.7. Headers that C++ shares test them.
// clang-format off
static constexpr std::pair<StringLiteral, StringLiteral> inheritedMacros[] = {
  {"clang", "1"}, {"clang_major", "3"}, {"clang_minor", "7"}, {"clang_patchlevel", "0"}, {"llvm", "1"},
  {"GNUC", "4"}, {"GNUC_MINOR", "2"}, {"GNUC_PATCHLEVEL", "1"},
  {"BYTE_ORDER", "1234"}, {"LITTLE_ENDIAN", "1"}, {"ORDER_LITTLE_ENDIAN", "1234"}, {"ORDER_BIG_ENDIAN", "4321"},
  {"FLT_RADIX", "2"}, {"FLT_DIG", "6"}, {"FLT_MANT_DIG", "24"}, {"FLT_MIN_EXP", "(-125)"}, {"FLT_MAX_EXP", "128"},
  {"FLT_MIN_10_EXP", "(-37)"}, {"FLT_MAX_10_EXP", "38"}, {"FLT_EPSILON", "1.19209290e-7F"},
  {"FLT_DENORM_MIN", "1.40129846e-45F"}, {"FLT_MIN", "1.17549435e-38F"}, {"FLT_MAX", "3.40282347e+38F"},
  {"DBL_DIG", "15"}, {"DBL_MANT_DIG", "53"}, {"DBL_MIN_EXP", "(-1021)"}, {"DBL_MAX_EXP", "1024"},
  {"DBL_MIN_10_EXP", "(-307)"}, {"DBL_MAX_10_EXP", "308"}, {"DBL_EPSILON", "2.2204460492503131e-16"},
  {"DBL_DENORM_MIN", "4.9406564584124654e-324"}, {"DBL_MIN", "2.2250738585072014e-308"},
  {"DBL_MAX", "1.7976931348623157e+308"},
};
// clang-format on

std::string getPredefinedMacros(const FrontEndOptions &options) {
  std::string text;
  auto define = [&](const Twine &name, const Twine &value) {
    // The empty line ends a value that ends with a backslash.
    text += ("#define " + name + " " + value + "\n\n").str();
  };
  // Shaders choose their modern code by these.
  define("__hlsl_dx_compiler", "1");
  define("__DXC_VERSION_MAJOR", "1");
  define("__DXC_VERSION_MINOR", "9");
  define("__DXC_VERSION_RELEASE", "0");
  define("__DXC_VERSION_COMMITS", "5517");
  define("__HLSL_VERSION", Twine(options.languageVersion));
  define("__SHADER_TARGET_MAJOR", "6");
  define("__SHADER_TARGET_MINOR", Twine(options.minorModel));
  define("__SHADER_TARGET_STAGE", Twine(getProfile(options.stage).number));
  for (const Profile &profile : profiles)
    define("__SHADER_STAGE_" + (profile.stage
                                    ? stringifyEnum(*profile.stage).upper()
                                    : "LIBRARY"),
           Twine(profile.number));
  if (options.has16BitTypes)
    define("__HLSL_ENABLE_16_BIT", "1");
  if (options.forVulkan) {
    define("__spirv__", "1");
    define("__SPIRV_MAJOR_VERSION__", "1");
    define("__SPIRV_MINOR_VERSION__", Twine(options.spirvMinor));
  }
  for (auto [name, value] : inheritedMacros)
    define("__" + name + "__", value);

  text += "#line 1 \"<command line>\"\n";
  for (StringRef macro : options.macros) {
    auto [name, value] = macro.split('\n').first.split('=');
    define(name, macro.contains('=') ? value : "1");
  }
  joinInfinities(text);
  return text;
}

void expandBeforePasting(clang::Preprocessor &preprocessor,
                         const clang::Token &name,
                         const clang::MacroInfo &macro) {
  auto has = [&](clang::tok::TokenKind kind) {
    return llvm::any_of(macro.tokens(), [&](const clang::Token &token) {
      return token.is(kind);
    });
  };
  if (macro.getNumParams() == 0 || !has(clang::tok::hashhash) ||
      has(clang::tok::hash))
    return;

  // No source can spell this name.
  clang::IdentifierInfo *twin = preprocessor.getIdentifierInfo(
      (name.getIdentifierInfo()->getName() + " (pasting)").str());
  preprocessor.appendDefMacroDirective(twin,
                                       const_cast<clang::MacroInfo *>(&macro));

  SmallVector<clang::Token> call;
  auto add = [&](clang::tok::TokenKind kind,
                 const clang::IdentifierInfo *word = nullptr) {
    clang::Token &token = call.emplace_back();
    token.startToken();
    token.setKind(kind);
    token.setLocation(macro.tokens().front().getLocation());
    token.setIdentifierInfo(const_cast<clang::IdentifierInfo *>(word));
  };
  add(clang::tok::identifier, twin);
  for (auto [index, parameter] : llvm::enumerate(macro.params())) {
    add(index == 0 ? clang::tok::l_paren : clang::tok::comma);
    add(clang::tok::identifier, parameter);
  }
  add(clang::tok::r_paren);

  clang::MacroInfo *outer =
      preprocessor.AllocateMacroInfo(macro.getDefinitionLoc());
  llvm::BumpPtrAllocator &memory = preprocessor.getPreprocessorAllocator();
  outer->setIsFunctionLike();
  if (macro.isVariadic())
    outer->setIsC99Varargs();
  outer->setParameterList(
      llvm::map_to_vector(macro.params(),
                          [](const clang::IdentifierInfo *parameter) {
                            return const_cast<clang::IdentifierInfo *>(
                                parameter);
                          }),
      memory);
  outer->setTokens(call, memory);
  outer->setDefinitionEndLoc(macro.getDefinitionEndLoc());
  outer->setIsAllowRedefinitionsWithoutWarning(true);
  preprocessor.appendDefMacroDirective(name.getIdentifierInfo(), outer);
}

} // namespace mlir::hlslres::frontend
