// Where Direct3D puts the `min16` members of a cbuffer.

#ifndef HLSLRES_LIB_IMPORT_REPAIR_MINIMUMPRECISION_H
#define HLSLRES_LIB_IMPORT_REPAIR_MINIMUMPRECISION_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres::importer {

/// Without 16-bit types, DXC starts a row where a cbuffer's members change to
/// or from minimum precision. This gives each such member that offset.
/// `written` has the declaration of each member, or null.
void separateMinimumPrecision(MutableArrayRef<Member> members);

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_REPAIR_MINIMUMPRECISION_H
