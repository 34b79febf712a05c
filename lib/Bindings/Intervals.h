// A set of occupied binding numbers whose cost does not depend on their size.

#ifndef HLSLRES_LIB_BINDINGS_INTERVALS_H
#define HLSLRES_LIB_BINDINGS_INTERVALS_H

#include <cstdint>
#include <map>
#include <optional>

namespace mlir::hlslres {

/// One past the largest binding number.
constexpr uint64_t endOfSpace = uint64_t(1) << 32;

/// One past the last of `size` numbers from `first`. A size of 0 is unbounded.
inline uint64_t getRangeEnd(uint64_t first, uint32_t size) {
  return size ? first + size : endOfSpace;
}

class Intervals {
public:
  void insert(uint64_t first, uint64_t end);

  bool isFree(uint64_t first, uint64_t end) const;

  /// The lowest start, not below `from`, of `size` free numbers. A size of 0
  /// needs every number from there on.
  std::optional<uint32_t> findFree(uint64_t from, uint32_t size) const;

private:
  /// From first to end. No two intervals touch.
  std::map<uint64_t, uint64_t> taken;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_BINDINGS_INTERVALS_H
