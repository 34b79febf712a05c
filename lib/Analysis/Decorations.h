// Reads the SPIR-V decorations that a source has written.

#ifndef HLSLRES_LIB_ANALYSIS_DECORATIONS_H
#define HLSLRES_LIB_ANALYSIS_DECORATIONS_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::hlslres {

/// The first of `decorations` that has this number and one literal, or null.
inline DenseI32ArrayAttr findDecoration(ArrayRef<Attribute> decorations,
                                        int32_t number) {
  for (Attribute decoration : decorations)
    if (auto words = dyn_cast<DenseI32ArrayAttr>(decoration);
        words && words.size() == 2 && words[0] == number)
      return words;
  return {};
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_DECORATIONS_H
