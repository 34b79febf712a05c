// Where Direct3D puts the `min16` members of a cbuffer.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_MINIMUMPRECISION_H
#define HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_MINIMUMPRECISION_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres {

/// Without 16-bit types, DXC starts a row where a cbuffer's members change to
/// or from minimum precision. This gives each such member that offset.
void separateMinimumPrecision(MutableArrayRef<Member> members);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_MINIMUMPRECISION_H
