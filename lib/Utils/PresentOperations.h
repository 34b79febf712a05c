// A conversion's patterns belong to one module, and most of them would find no
// operation in it. Building those takes longer than converting a small shader.

#ifndef HLSLRES_LIB_UTILS_PRESENTOPERATIONS_H
#define HLSLRES_LIB_UTILS_PRESENTOPERATIONS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::hlslres {

class PresentOperations {
public:
  /// Until this is called, every operation may be present.
  void restrictTo(Operation *root) {
    llvm::SmallDenseSet<OperationName, 128> seen;
    root->walk([&](Operation *op) {
      if (seen.insert(op->getName()).second)
        names.insert(op->getName().getStringRef());
    });
  }

  bool mayHave(StringRef name) const {
    return names.empty() || names.contains(name);
  }

private:
  DenseSet<StringRef> names;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_PRESENTOPERATIONS_H
