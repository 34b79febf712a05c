// Building a set of patterns takes longer than applying it to a small shader.

#ifndef HLSLRES_LIB_UTILS_CACHEDPATTERNS_H
#define HLSLRES_LIB_UTILS_CACHEDPATTERNS_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

/// The patterns that `populate` adds, made once in a context with our dialect.
/// They must keep no state.
inline FrozenRewritePatternSet
getCachedPatterns(MLIRContext *context, PatternCache::Populate populate) {
  if (auto *dialect = context->getLoadedDialect<HLSLResDialect>())
    return dialect->getPatternCache().get(context, populate);
  RewritePatternSet patterns(context);
  populate(patterns);
  return patterns;
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_CACHEDPATTERNS_H
