// Applies changes to HLSL in the order of their places.

#include "SourceEdits.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::hlslres;

void SourceEdits::wrap(SourceSpan span, const Twine &opening,
                       const Twine &closing) {
  if (span)
    wrappers.emplace(span, opening.str(), closing.str());
}

void SourceEdits::replace(SourceSpan span, const Twine &text) {
  if (span)
    replacements.emplace(span, text.str());
}

void SourceEdits::replaceInPlace(StringRef source,
                                 const llvm::hlslres::Token &token,
                                 const Twine &text) {
  // Padding each of many tokens on one long line would take quadratic room.
  constexpr size_t maxColumn = 256;
  std::string spelling = text.str();
  size_t size = token.text.size(), column = token.position.column + size;
  if (spelling.size() != size && column <= maxColumn) {
    llvm::raw_string_ostream stream(spelling);
    stream << "\n# " << token.position.line << " \"";
    stream.write_escaped(token.position.file) << "\"\n";
    stream.indent(column - 1);
  }
  size_t begin = token.text.data() - source.data();
  replace({begin, begin + size}, spelling);
}

std::string SourceEdits::apply(StringRef source) const {
  // At one offset, inner brackets close first and outer ones open first.
  enum Kind { Closing, Opening, Replacing };
  using Rank = std::pair<size_t, size_t>;
  std::set<std::tuple<size_t, Kind, Rank, StringRef, size_t>> edits;
  for (const auto &[span, opening, closing] : wrappers) {
    size_t number = edits.size();
    edits.emplace(span.begin, Opening, Rank(~span.end, number), opening,
                  span.begin);
    edits.emplace(span.end, Closing, Rank(~span.begin, ~number), closing,
                  span.end);
  }
  for (const auto &[span, text] : replacements)
    edits.emplace(span.begin, Replacing, Rank(), text, span.end);
  std::string result;
  size_t done = 0;
  for (auto [begin, kind, rank, text, end] : edits) {
    (result += source.slice(done, begin)) += text;
    done = end;
  }
  return result += source.substr(done);
}
