// Brings the tally dialect and its labelled patterns into hlslres-opt.

#include "Tally.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

static LogicalResult apply(ModuleOp module, hlslres::PatternSelector select) {
  RewritePatternSet patterns(module.getContext());
  tally::populateLoweringPatterns(patterns);
  select(patterns);
  return hlslres::applyPatternsOnly(module, std::move(patterns));
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Tally", "1", [](DialectRegistry *registry) {
            registry->insert<tally::TallyDialect>();
            hlslres::registerPatternSet(*registry, {"tally", apply});
          }};
}
