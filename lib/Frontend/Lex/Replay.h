// Clang's preprocessor takes no stored tokens, but its lexer can be moved. So
// clang reads only directives and the uses of macros, and the rest of a file
// is copied from its LexedText.

#ifndef HLSLRES_LIB_FRONTEND_LEX_REPLAY_H
#define HLSLRES_LIB_FRONTEND_LEX_REPLAY_H

#include "LexedText.h"
#include "Words.h"
#include "clang/Lex/PPCallbacks.h"

namespace clang {
class Lexer;
class Preprocessor;
} // namespace clang

namespace mlir::hlslres::frontend {

class IncludedFiles;

/// The word that has the name's text.
const Word *getWord(clang::IdentifierInfo &name, Words &words);

class Replay : public clang::PPCallbacks {
public:
  Replay(clang::Preprocessor &preprocessor, const IncludedFiles &files,
         Words &words)
      : preprocessor(preprocessor), files(files), words(words) {}

  /// Appends what follows `last`, which clang has just given, up to what needs
  /// clang again. Returns the units of work, of which it does at most `limit`.
  uint64_t copyAfter(const clang::Token &last, std::vector<Token> &tokens,
                     uint64_t limit);

private:
  /// What a spelling is in this job.
  struct Meaning {
    /// Null for a sign.
    const Word *word = nullptr;
    /// Null unless it is a name.
    clang::IdentifierInfo *name = nullptr;
  };
  struct OpenFile {
    /// Null for the predefined macros.
    const LexedText *text;
    const char *buffer;
    uint32_t firstLocation;
    /// No piece before this one is still to be read.
    size_t next = 0;
    std::vector<Meaning> meanings;
  };

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void If(clang::SourceLocation place, clang::SourceRange,
          ConditionValueKind value) override;
  void Elif(clang::SourceLocation place, clang::SourceRange,
            ConditionValueKind value, clang::SourceLocation) override;
  void Ifdef(clang::SourceLocation place, const clang::Token &,
             const clang::MacroDefinition &macro) override;
  void Ifndef(clang::SourceLocation place, const clang::Token &,
              const clang::MacroDefinition &macro) override;
  void Else(clang::SourceLocation place, clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange, clang::SourceLocation) override {
    isSkipping = false;
  }

  /// Null unless clang's next token comes from the innermost open file.
  clang::Lexer *getLexer() const;
  /// Clang is about to skip the branch whose directive is at `place`.
  void skipBranch(clang::SourceLocation place);

  clang::Preprocessor &preprocessor;
  const IncludedFiles &files;
  Words &words;
  std::vector<OpenFile> open;
  bool isSkipping = false;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_REPLAY_H
