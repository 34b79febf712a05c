// What the passes of this library share.

#ifndef HLSLRES_LIB_TRANSFORMS_PASSDETAIL_H
#define HLSLRES_LIB_TRANSFORMS_PASSDETAIL_H

#include "Analysis/Statistics.h"
#include "Analysis/Walk.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "HLSLRes/Transforms/Passes.h"
#include "HLSLRes/Transforms/Patterns.h"
#include "Utils/CachedPatterns.h"
#include "Utils/Flow/ControlFlow.h"
#include "Utils/Labels.h"
#include "Utils/Math/Integers.h"
#include "Utils/Simplify/OpFacts.h"
#include "Utils/Simplify/SweepRules.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::hlslres {

struct FamilyMember {
  StringRef family, opName;
};

/// A pattern with a stable label: on any operation, or on that of a member.
struct LabelledPattern : RewritePattern {
  LabelledPattern(MLIRContext *context, StringRef label, unsigned benefit = 1)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, context) {
    setDebugName(label);
  }
  LabelledPattern(MLIRContext *context, FamilyMember member)
      : RewritePattern(member.opName, /*benefit=*/1, context),
        familyLabel(std::in_place, *this, member.family) {}

private:
  std::optional<FamilyLabel> familyLabel;
};

/// Adds a `PatternT` for each of the operations.
template <typename PatternT, typename... OpTs, typename... Arguments>
void addFamily(RewritePatternSet &patterns, StringRef family,
               const Arguments &...arguments) {
  for (StringRef opName : {StringRef(OpTs::getOperationName())...})
    patterns.add<PatternT>(patterns.getContext(), FamilyMember{family, opName},
                           arguments...);
}

/// The functions with a body, in the module's order.
SmallVector<FunctionOpInterface> getDefinitions(ModuleOp module);

/// The functions that an entry point names, each once.
SmallVector<FunctionOpInterface> getEntryFunctions(ModuleOp module);

/// Erases the functions and stage variables that nothing else in the module
/// leads to. Returns how many functions went.
unsigned eraseUnreachableFunctions(ModuleOp module, bool keepPublic);

/// Offers each reachable operation of `function` to the patterns once,
/// definitions before their uses. Returns how many were rewritten.
unsigned rewriteInOrder(FunctionOpInterface function, SweepRules &rules);

/// Applies patterns to the wanted operations and to those that they make. Most
/// modules have none, and then the patterns are not even built.
LogicalResult expandWhere(ModuleOp module,
                          function_ref<bool(Operation *)> isWanted,
                          void (*populate)(RewritePatternSet &));

/// Lets loads that index a copy of a read-only buffer read the buffer. Returns
/// whether there were any.
bool forwardIndexedCopies(ModuleOp module);

/// Returns whether any value was marked.
bool propagatePrecise(ModuleOp module);

/// What hlslres-simplify does to each function.
void simplify(FunctionOpInterface function, bool narrowsLanes = false);

/// Adds the scalarizing patterns for the vector types that `shouldSplit`.
void populateSplitVectorPatterns(RewritePatternSet &patterns,
                                 std::function<bool(VectorType)> shouldSplit);

/// Replaces each argument of a non-entry block that `getTypes` has types for by
/// arguments of those types. `split` gives the values that an edge passes for
/// its old one, and `join` makes the old value from the new ones.
LogicalResult
replaceBlockArguments(Operation *owner, RewriterBase &rewriter,
                      function_ref<SmallVector<Type>(Type)> getTypes,
                      function_ref<SmallVector<Value>(Value)> split,
                      function_ref<Value(BlockArgument, ValueRange)> join);

/// Replaces the types of variables, and fits initial values to them.
void retypeVariables(ModuleOp module, function_ref<Type(Type)> convertLeaf);

/// The part of hlslres-expand-vectors that computes nothing.
bool isExpandedLaneMove(Operation *op);
void populateExpandLaneMovePatterns(RewritePatternSet &patterns);

/// These suit one pass over a function, so they are not public.
void populateInlinePatterns(RewritePatternSet &patterns);
void populateResolveChoicePatterns(RewritePatternSet &patterns);
void populateWidenIntegerPatterns(RewritePatternSet &patterns, bool keep16Bit);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_PASSDETAIL_H
