// Finds an earlier operation that computes the same as another.

#ifndef HLSLRES_LIB_UTILS_SIMPLIFY_COMPUTATIONS_H
#define HLSLRES_LIB_UTILS_SIMPLIFY_COMPUTATIONS_H

#include "SweepRules.h"

namespace mlir::hlslres {

/// An open hash table that keeps each hash, and so seldom looks at operations.
class Computations {
public:
  struct Key {
    Key(Operation *op, const SweepRules::Kind &kind);

    Operation *op;
    uint32_t hash;
    bool commutes;
  };

  struct Entry {
    /// Null if the entry is free or has been forgotten.
    Operation *op = nullptr;
    /// 0 if it is free.
    uint32_t hash = 0;
    unsigned stretch = 0;
  };

  /// The entry of an equal operation, or one whose `op` is null.
  Entry &find(const Key &key);
  /// Takes the place of any equal operation.
  void add(const Key &key, unsigned stretch);

private:
  void grow();

  std::vector<Entry> entries = std::vector<Entry>(256);
  size_t numTaken = 0;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_SIMPLIFY_COMPUTATIONS_H
