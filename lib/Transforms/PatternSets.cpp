// Registers the patterns of the dialect and of this library, by label.

#include "PassDetail.h"

using namespace mlir;
using namespace mlir::hlslres;

using Populate = void (*)(RewritePatternSet &, const SymbolUsers &);

static void add(DialectRegistry &registry, StringRef name, Populate populate) {
  auto apply = [populate](ModuleOp module, PatternSelector select) {
    SymbolUsers users(module);
    RewritePatternSet patterns(module.getContext());
    populate(patterns, users);
    select(patterns);
    return applyPatternsOnly(module, std::move(patterns), &users);
  };
  registerPatternSet(registry, {name.str(), apply});
}

void hlslres::registerTransformPatternSets(DialectRegistry &registry) {
  add(registry, "canonicalize", [](auto &patterns, auto &) {
    populateCanonicalizationPatterns(patterns);
  });
  add(registry, "hlslres-remove-dead-resources", populateDeadResourcePatterns);
  add(registry, "hlslres-forward-handles", populateForwardHandlePatterns);
  add(registry, "hlslres-resolve-choices",
      [](auto &patterns, auto &) { populateResolveChoicePatterns(patterns); });
  add(registry, "hlslres-expand-vectors",
      [](auto &patterns, auto &) { populateExpandVectorPatterns(patterns); });
  add(registry, "hlslres-expand-math",
      [](auto &patterns, auto &) { populateExpandMathPatterns(patterns); });
  add(registry, "hlslres-scalarize",
      [](auto &patterns, auto &) { populateScalarizePatterns(patterns); });
  add(registry, "hlslres-widen-integers", [](auto &patterns, auto &) {
    populateWidenIntegerPatterns(patterns, /*keep16Bit=*/false);
  });
}
