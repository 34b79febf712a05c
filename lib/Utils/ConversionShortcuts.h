// What a pass that converts one whole module can spare itself.

#ifndef HLSLRES_LIB_UTILS_CONVERSIONSHORTCUTS_H
#define HLSLRES_LIB_UTILS_CONVERSIONSHORTCUTS_H

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::hlslres {

/// It changes nothing until `restrictTo` is called.
class ConversionShortcuts {
public:
  using Lowering = std::function<LogicalResult(Operation *, PatternRewriter &)>;

  void restrictTo(Operation *root);

  /// Whether a pattern for this operation could be of use. Building them all
  /// takes longer than converting a small shader.
  bool needs(StringRef opName) const {
    return present.empty() || present.contains(opName);
  }

  /// Offers what that pattern does to `lowerPlainArithmetic`.
  void offer(StringRef opName, Lowering lower);

  /// Lowers the arithmetic and the moves of lanes whose types all stay. They
  /// need nothing of MLIR's conversion driver, which takes four times as long
  /// as the lowering itself.
  void lowerPlainArithmetic(Operation *root, function_ref<bool(Type)> stays);

private:
  llvm::StringMap<OperationName> present;
  DenseMap<OperationName, Lowering> lowerings;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_CONVERSIONSHORTCUTS_H
