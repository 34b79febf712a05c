// A memref as a place within a buffer or variable.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_VIEW_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_VIEW_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::from_gpu {

/// Between patterns, a view travels as the operands of an
/// unrealized_conversion_cast to the memref, so that they share no state.
struct View {
  /// A structured buffer, or a reference to an array.
  Value root;
  /// All are `index`, and count elements.
  Value offset;
  SmallVector<Value> sizes, strides;

  /// A view whose rows lie end to end.
  static View packed(ImplicitLocOpBuilder &builder, Value root,
                     ValueRange sizes);
  static std::optional<View> find(Value memref);
  Value toMemRef(ImplicitLocOpBuilder &builder, Type type) const;

  /// The element's place within the root, as an `index`.
  Value getPosition(ImplicitLocOpBuilder &builder, ValueRange indices) const;
};

Value createIndex(ImplicitLocOpBuilder &builder, int64_t value);

/// The type in which memory holds `type`.
Type getStoredType(Type type);

/// Converts between a type and its stored type, either way.
Value convert(ImplicitLocOpBuilder &builder, Value value, Type type);

/// Declares a private global before the function around the builder's position,
/// and returns a reference to it.
Value declareGlobal(ImplicitLocOpBuilder &builder, StringRef name,
                    MemorySpace space, Type type, Attribute initialValue = {});

/// `name`, with a number added if the symbol table around `op` has it already.
std::string getFreeName(Operation *op, const Twine &name);

/// Returns a memref over a new variable, or null if the type cannot have one.
Value allocate(ImplicitLocOpBuilder &builder, MemRefType type,
               MemorySpace space, ElementsAttr initialValue = {});

void populateKernelPatterns(RewritePatternSet &patterns);
void populateMemoryPatterns(RewritePatternSet &patterns);
void populateThreadPatterns(RewritePatternSet &patterns);

/// A labelled pattern that offers each op to `Rules::rewrite`, which is
/// overloaded for `Ops`.
template <typename Rules, typename... Ops>
struct FamilyPattern : RewritePattern {
  FamilyPattern(MLIRContext *context, StringRef label)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {
    setDebugName(label);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    using Results = FailureOr<SmallVector<Value>>;
    Results results = llvm::TypeSwitch<Operation *, Results>(op)
                          .template Case<Ops...>([&](auto typed) {
                            return Rules::rewrite(builder, typed);
                          })
                          .Default([](Operation *) { return failure(); });
    if (failed(results))
      return rewriter.notifyMatchFailure(op, "not a form that hlslres has");
    rewriter.replaceOp(op, *results);
    return success();
  }
};

using Replacement = FailureOr<SmallVector<Value>>;

inline Replacement replaceWith(Value value) {
  if (!value)
    return failure();
  return SmallVector<Value>{value};
}

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_VIEW_H
