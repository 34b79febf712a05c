// The decorations of -fspv-reflect, which tell tools what the HLSL said.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_SOURCEDECORATIONS_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_SOURCEDECORATIONS_H

#include "Lowering.h"

namespace mlir::hlslres::spirv_lowering {

/// Both do nothing without the option `reflect`.
void decorateWithSemantic(Lowering &l, spirv::GlobalVariableOp variable,
                          StringRef semantic);
/// `counter` may be null.
void decorateWithSource(Lowering &l, spirv::GlobalVariableOp variable,
                        ResourceOp resource, StringAttr counter);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_SOURCEDECORATIONS_H
