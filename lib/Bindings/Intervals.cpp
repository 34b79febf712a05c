// A set of occupied binding numbers whose cost does not depend on their size.

#include "Intervals.h"

#include <algorithm>

using namespace mlir::hlslres;

void Intervals::insert(uint64_t first, uint64_t end) {
  auto next = taken.upper_bound(first);
  if (next != taken.begin() && std::prev(next)->second >= first)
    first = (--next)->first;
  while (next != taken.end() && next->first <= end) {
    end = std::max(end, next->second);
    next = taken.erase(next);
  }
  taken.emplace_hint(next, first, end);
}

bool Intervals::isFree(uint64_t first, uint64_t end) const {
  auto next = taken.lower_bound(end);
  return first >= end || next == taken.begin() ||
         std::prev(next)->second <= first;
}

std::optional<uint32_t> Intervals::findFree(uint64_t from,
                                            uint32_t size) const {
  auto next = size ? taken.upper_bound(from) : taken.end();
  if (next != taken.begin())
    from = std::max(from, std::prev(next)->second);
  for (; next != taken.end() && next->first < from + size; ++next)
    from = next->second;
  if (from + std::max(size, 1u) > endOfSpace)
    return std::nullopt;
  return from;
}
