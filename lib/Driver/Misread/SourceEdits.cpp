// Applies changes to HLSL in the order of their places.

#include "SourceEdits.h"

#include "llvm/ADT/Twine.h"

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
