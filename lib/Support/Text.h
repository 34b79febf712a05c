// Prepares text for a parser.

#ifndef HLSLRES_LIB_SUPPORT_TEXT_H
#define HLSLRES_LIB_SUPPORT_TEXT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <optional>

namespace mlir::hlslres {

/// Returns UTF-8 without a byte-order mark, from UTF-8 or UTF-16.
llvm::Expected<std::string> decodeText(llvm::MemoryBufferRef buffer);

enum class Syntax { LLVM, MLIR };

/// Both parsers recurse into brackets. Returns the line on which they are
/// nested more than `limit` deep, if there is one.
std::optional<unsigned> findDeepNesting(llvm::StringRef text, Syntax syntax,
                                        unsigned limit);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_SUPPORT_TEXT_H
