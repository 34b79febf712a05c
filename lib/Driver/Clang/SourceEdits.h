// Collects changes to HLSL that keep its lines, and applies them at once.

#ifndef HLSLRES_LIB_DRIVER_CLANG_SOURCEEDITS_H
#define HLSLRES_LIB_DRIVER_CLANG_SOURCEEDITS_H

#include "Support/Tokens.h"
#include "mlir/Support/LLVM.h"

#include <map>
#include <set>
#include <string>

namespace mlir::hlslres {

struct SourceSpan {
  size_t begin = 0;
  size_t end = 0;

  explicit operator bool() const { return begin < end; }
  bool operator<(const SourceSpan &other) const {
    return std::tie(begin, end) < std::tie(other.begin, other.end);
  }
};

/// A repeated change counts once: each instance of a template asks for it.
class SourceEdits {
public:
  void wrap(SourceSpan span, const Twine &opening, const Twine &closing);
  /// The first text for a span holds. Spans must not overlap otherwise.
  void replace(SourceSpan span, const Twine &text);
  /// Also keeps the columns of what follows the token, which is in `source`.
  void replaceInPlace(StringRef source, const llvm::hlslres::Token &token,
                      const Twine &text);

  std::string apply(StringRef source) const;

private:
  std::set<std::tuple<SourceSpan, std::string, std::string>> wrappers;
  std::map<SourceSpan, std::string> replacements;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_SOURCEEDITS_H
