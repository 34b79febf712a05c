// Most of an engine's headers is functions that a shader never calls. Their
// errors must be reported, but one that an earlier compile has found clean,
// after the same declarations, need not be read again.

#ifndef HLSLRES_LIB_FRONTEND_LEX_IDLEBODIES_H
#define HLSLRES_LIB_FRONTEND_LEX_IDLEBODIES_H

#include "HLSLRes/Frontend/Frontend.h"
#include "Token.h"

namespace mlir::hlslres::frontend {

class IdleBodies {
public:
  /// Finds the bodies in `tokens`. `context` is a hash of all else that decides
  /// whether one is clean, and `entry` the only function called from outside.
  void find(ArrayRef<Token> tokens, const Word *entry, uint64_t context,
            SourceCache &cache);

  /// The closing brace, if the body that opens here can be left out.
  std::optional<Position> getEndIfIdle(Position open) const;

  /// A body is clean if reading it has said nothing and left no trace. It must
  /// pass both the parser and semantic analysis.
  void noteParsed(Position open);
  void noteChecked(Position open);
  /// For when a body has changed what later ones can see.
  void stopLearning() { isLearning = false; }

  /// Leaves the clean bodies for later compiles.
  void teach(SourceCache &cache) const;

private:
  struct Body {
    const Word *name;
    Position open, close;
    /// Of its own tokens, and of those outside bodies up to the end of the
    /// outermost declaration that holds it.
    uint64_t key;
    bool isIdle = false, isParsed = false, isChecked = false;
  };

  /// Returns the words that stand outside bodies, but for the bodies' names.
  std::vector<const Word *> scan(ArrayRef<Token> tokens, uint64_t context);
  void markIdle(ArrayRef<Token> tokens, std::vector<const Word *> mentioned);
  size_t getIndex(Position open) const;

  /// In the order of the source.
  std::vector<Body> bodies;
  bool isLearning = true;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_IDLEBODIES_H
