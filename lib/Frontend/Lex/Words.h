// The table of spellings.

#ifndef HLSLRES_LIB_FRONTEND_LEX_WORDS_H
#define HLSLRES_LIB_FRONTEND_LEX_WORDS_H

#include "Token.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace mlir::hlslres::frontend {

class Words {
public:
  const Word *get(StringRef text);

private:
  llvm::StringMap<Word, llvm::BumpPtrAllocator> known;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_WORDS_H
