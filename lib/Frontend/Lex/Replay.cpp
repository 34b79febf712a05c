// Moves clang's lexer past plain text and past the branches that are not taken.

#include "Replay.h"

#include "Files.h"
#include "Substitution.h"
#include "clang/Lex/Preprocessor.h"

namespace mlir::hlslres::frontend {

const Word *getWord(clang::IdentifierInfo &name, Words &words) {
  if (!name.getFETokenInfo())
    name.setFETokenInfo(const_cast<Word *>(words.get(name.getName())));
  return static_cast<const Word *>(name.getFETokenInfo());
}

void Replay::LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                              clang::SrcMgr::CharacteristicKind, clang::FileID,
                              clang::SourceLocation) {
  if (reason == LexedFileChangeReason::ExitFile)
    return open.pop_back();
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  const char *buffer = sources.getBufferData(file).data();
  open.push_back({files.findLexed(buffer), buffer,
                  sources.getLocForStartOfFile(file).getRawEncoding()});
  if (const LexedText *text = open.back().text)
    sources.getSLocEntry(file).getFile().getContentCache().SourceLineCache =
        text->lines;
}

clang::Lexer *Replay::getLexer() const {
  auto *lexer = static_cast<clang::Lexer *>(preprocessor.getCurrentLexer());
  return lexer && open.back().text &&
                 lexer->getBuffer().data() == open.back().buffer
             ? lexer
             : nullptr;
}

uint64_t Replay::copyAfter(const clang::Token &last, std::vector<Token> &tokens,
                           uint64_t limit) {
  clang::Lexer *lexer = getLexer();
  if (!lexer)
    return 0;
  OpenFile &file = open.back();
  const LexedText &text = *file.text;
  // It is too large if a macro gave the token.
  uint32_t offset = last.getLocation().getRawEncoding() - file.firstLocation;
  if (offset + last.getLength() != lexer->getCurrentBufferOffset())
    return 0;
  const LexedText::Piece *piece = &text.pieces[file.next];
  while (piece->offset < offset && piece != &text.pieces.back())
    ++piece;
  file.next = piece - text.pieces.data();
  if (piece->offset != offset || piece->spelling >= LexedText::unusual)
    return 0;

  file.meanings.resize(text.spellings.size());
  uint64_t work = 0;
  while ((++piece)->spelling < LexedText::unusual) {
    const LexedText::Spelling &spelling = text.spellings[piece->spelling];
    Meaning &meaning = file.meanings[piece->spelling];
    tok::TokenKind kind = spelling.kind;
    if (kind == tok::raw_identifier) {
      if (!meaning.name)
        meaning.name = preprocessor.getIdentifierInfo(spelling.getText());
      if (meaning.name->isHandleIdentifierCase())
        break;
      if (!meaning.word)
        meaning.word = getWord(*meaning.name, words);
      kind = tok::identifier;
    } else if (kind == tok::numeric_constant && !meaning.word) {
      meaning.word = words.get(spelling.getText());
    }
    uint64_t more = work + getWork(spelling.length);
    if (more > limit)
      break;
    work = more;
    tokens.push_back({kind, file.firstLocation + piece->offset, meaning.word});
  }
  file.next = piece - text.pieces.data();
  lexer->seek(piece->offset, piece->spelling == LexedText::directive);
  return work;
}

void Replay::skipBranch(clang::SourceLocation place) {
  isSkipping = true;
  clang::Lexer *lexer = getLexer();
  if (!lexer)
    return;
  std::optional<uint32_t> end = open.back().text->findBranchEnd(
      place.getRawEncoding() - open.back().firstLocation);
  if (end && *end > lexer->getCurrentBufferOffset())
    lexer->seek(*end, /*IsAtStartOfLine=*/true);
}

void Replay::If(clang::SourceLocation place, clang::SourceRange,
                ConditionValueKind value) {
  if (value != CVK_True)
    skipBranch(place);
}

void Replay::Elif(clang::SourceLocation place, clang::SourceRange range,
                  ConditionValueKind value, clang::SourceLocation) {
  If(place, range, value);
}

void Replay::Ifdef(clang::SourceLocation place, const clang::Token &,
                   const clang::MacroDefinition &macro) {
  if (!macro.getMacroInfo())
    skipBranch(place);
}

void Replay::Ifndef(clang::SourceLocation place, const clang::Token &,
                    const clang::MacroDefinition &macro) {
  if (macro.getMacroInfo())
    skipBranch(place);
}

void Replay::Else(clang::SourceLocation place, clang::SourceLocation) {
  if (!isSkipping)
    skipBranch(place);
}

} // namespace mlir::hlslres::frontend
