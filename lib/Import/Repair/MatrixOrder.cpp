// Clang 22 stores a matrix column by column, but a cast to a smaller one takes
// its elements as if it were stored row by row.

#include "Import/Steps.h"

#include "llvm/IR/InstIterator.h"

#include <set>

namespace llvm::hlslres {

using LaneMask = SmallVector<int, 16>;

/// The right masks of all the casts for which clang writes `written`.
static std::set<LaneMask> findMeanings(ArrayRef<int> written, unsigned lanes) {
  std::set<LaneMask> meanings;
  for (unsigned rows : {2, 3, 4}) {
    unsigned columns = lanes / rows;
    if (rows * columns != lanes || columns > 4)
      continue;
    // With one column it is the mask of a row, which clang gets right.
    for (unsigned keptColumns = 2; keptColumns <= columns; ++keptColumns) {
      unsigned keptRows = written.size() / keptColumns;
      if (keptRows * keptColumns != written.size() || keptRows > rows)
        continue;
      LaneMask wrong, right;
      for (unsigned index = 0; index < written.size(); ++index) {
        wrong.push_back(index / keptColumns * columns + index % keptColumns);
        right.push_back(index / keptRows * rows + index % keptRows);
      }
      if (equal(wrong, written))
        meanings.insert(right);
    }
  }
  return meanings;
}

Error repairMatrixTruncation(Module &module) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      auto *cut = dyn_cast<ShuffleVectorInst>(&instruction);
      if (!cut || !isa<UndefValue>(cut->getOperand(1)))
        continue;
      unsigned lanes = cast<FixedVectorType>(cut->getOperand(0)->getType())
                           ->getNumElements();
      if (lanes <= 4 || cut->getShuffleMask().size() >= lanes)
        continue;
      std::set<LaneMask> meanings = findMeanings(cut->getShuffleMask(), lanes);
      if (meanings.size() > 1)
        return errorAt(*cut, "clang 22's IR does not say which matrix this "
                             "cast makes; use clang 23");
      if (!meanings.empty())
        cut->setShuffleMask(*meanings.begin());
    }
  }
  return Error::success();
}

} // namespace llvm::hlslres
