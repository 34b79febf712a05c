// Runs clang's lexer over a whole file, without the preprocessor.

#include "LexedText.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Capacity.h"

namespace mlir::hlslres::frontend {

const clang::LangOptions &getLanguage() {
  static const clang::LangOptions hlsl = [] {
    clang::LangOptions language;
    language.HLSL = language.CPlusPlus = language.Bool = true;
    language.LineComment = language.DollarIdents = language.HexFloats = true;
    return language;
  }();
  return hlsl;
}

/// Strings are rare, `<<` or `>>` may start a conflict marker, and a letter
/// outside ASCII needs checking.
static bool isUnusual(const clang::Token &token, StringRef text) {
  if (token.needsCleaning())
    return true;
  if (token.isOneOf(tok::raw_identifier, tok::numeric_constant))
    return token.hasUCN() ||
           !llvm::all_of(text, [](char c) { return llvm::isASCII(c); });
  return !tok::getPunctuatorSpelling(token.getKind()) ||
         (token.isAtStartOfLine() &&
          token.isOneOf(tok::lessless, tok::greatergreater));
}

namespace {

/// Pairs the directives of conditionals.
class BranchFinder {
public:
  void add(const clang::Token &name, uint32_t hashOffset, uint32_t nameOffset) {
    StringRef word = name.getRawIdentifier();
    bool isIf = word == "if" || word == "ifdef" || word == "ifndef";
    bool isElse = word == "else", isEnd = word == "endif";
    bool isElif = word == "elif" || word == "elifdef" || word == "elifndef";
    isMalformed |= name.needsCleaning();
    if (isElse || isElif || isEnd) {
      isMalformed |= open.empty() || (open.back().isLast && !isEnd);
      if (!open.empty())
        branches[open.pop_back_val().index].second = hashOffset;
    }
    if (isIf || isElse || isElif) {
      open.push_back({branches.size(), isElse});
      branches.emplace_back(nameOffset, 0);
    }
  }

  std::vector<std::pair<uint32_t, uint32_t>> finish() && {
    if (isMalformed || !open.empty())
      return {};
    return std::move(branches);
  }

private:
  struct Branch {
    size_t index;
    bool isLast;
  };
  SmallVector<Branch> open;
  std::vector<std::pair<uint32_t, uint32_t>> branches;
  bool isMalformed = false;
};

} // namespace

LexedText::LexedText(StringRef text) {
  clang::Lexer lexer({}, getLanguage(), text.begin(), text.begin(), text.end());
  clang::Token token;
  uint32_t start = 0, end = 0, lastEnd = 0;
  auto advance = [&] {
    lexer.LexFromRawLexer(token);
    lastEnd = std::exchange(end, lexer.getCurrentBufferOffset());
    start = end - token.getLength();
  };

  // Each holds a spelling's index plus 1.
  llvm::StringMap<uint32_t, llvm::BumpPtrAllocator> words;
  std::array<uint32_t, tok::NUM_TOKENS> signs{};
  BranchFinder finder;
  for (advance(); token.isNot(tok::eof);) {
    if (token.is(tok::hash) && token.isAtStartOfLine()) {
      uint32_t hash = start;
      pieces.push_back({hash, directive});
      advance();
      if (token.is(tok::raw_identifier) && !token.isAtStartOfLine())
        finder.add(token, hash, start);
      while (token.isNot(tok::eof) && !token.isAtStartOfLine())
        advance();
      continue;
    }
    if (StringRef own = text.slice(start, end); isUnusual(token, own)) {
      pieces.push_back({lastEnd, unusual});
    } else {
      uint32_t &known =
          token.isOneOf(tok::raw_identifier, tok::numeric_constant)
              ? words[own]
              : signs[token.getKind()];
      if (known == 0) {
        spellings.push_back({own.data(), end - start, token.getKind()});
        known = spellings.size();
      }
      pieces.push_back({start, known - 1});
    }
    advance();
  }
  pieces.push_back({lastEnd, unusual});
  branches = std::move(finder).finish();
  lines = clang::SrcMgr::LineOffsetMapping::get({text, ""}, lineStorage);
}

std::optional<uint32_t> LexedText::findBranchEnd(uint32_t nameOffset) const {
  auto found = llvm::lower_bound(branches, std::pair(nameOffset, uint32_t(0)));
  if (found == branches.end() || found->first != nameOffset)
    return std::nullopt;
  return found->second;
}

size_t LexedText::getNumBytes() const {
  return llvm::capacity_in_bytes(spellings) + llvm::capacity_in_bytes(pieces) +
         llvm::capacity_in_bytes(branches) + lineStorage.getTotalMemory();
}

} // namespace mlir::hlslres::frontend
