// What a file's text says whatever the macros are, so that a batch lexes it
// once.

#ifndef HLSLRES_LIB_FRONTEND_LEX_LEXEDTEXT_H
#define HLSLRES_LIB_FRONTEND_LEX_LEXEDTEXT_H

#include "Token.h"
#include "clang/Basic/SourceManager.h"

#include <optional>
#include <vector>

namespace clang {
class LangOptions;
} // namespace clang

namespace mlir::hlslres::frontend {

/// How clang must lex HLSL.
const clang::LangOptions &getLanguage();

struct LexedText {
  struct Spelling {
    const char *start;
    uint32_t length;
    /// Every word is a `raw_identifier`.
    tok::TokenKind kind;

    StringRef getText() const { return {start, length}; }
  };

  struct Piece {
    uint32_t offset;
    /// An index into `spellings`, or one of the two below.
    uint32_t spelling;
  };
  /// The `#` that starts a directive, which stands for the whole line.
  static constexpr uint32_t directive = UINT32_MAX;
  /// What clang may complain about or must clean, and the end of the text. It
  /// starts where the piece before it ends.
  static constexpr uint32_t unusual = UINT32_MAX - 1;

  LexedText() = default;
  /// A null byte must follow `text`, which must outlive this.
  explicit LexedText(StringRef text);

  /// The `#` of the directive that ends a conditional's branch, from the name
  /// of the one that starts it.
  std::optional<uint32_t> findBranchEnd(uint32_t nameOffset) const;

  size_t getNumBytes() const;

  std::vector<Spelling> spellings;
  std::vector<Piece> pieces;
  /// Both offsets of each branch, in order. It is empty if any is malformed.
  std::vector<std::pair<uint32_t, uint32_t>> branches;
  /// Where the lines start, which clang would work out again in each job.
  clang::SrcMgr::LineOffsetMapping lines;
  llvm::BumpPtrAllocator lineStorage;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_LEXEDTEXT_H
