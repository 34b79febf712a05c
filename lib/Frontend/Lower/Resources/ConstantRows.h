// Where DXC starts a row of a constant buffer for reasons that only the source
// shows. The other rules of layout need only the types in memory.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_CONSTANTROWS_H
#define HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_CONSTANTROWS_H

#include "Frontend/AST/Tree.h"
#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres::frontend {

/// In Direct3D's constant buffers, a struct or an array inside a struct starts
/// a row even if it is empty or holds only resources. This moves the member
/// that follows one. `places` gives each field's member, or -1.
void startRowsAfterEmptyParts(const Record &record, ArrayRef<int> places,
                              MutableArrayRef<Member> members);

/// Without 16-bit types, DXC starts a row where a cbuffer's members change to
/// or from minimum precision. This gives each such member that offset.
void separateMinimumPrecision(MutableArrayRef<Member> members);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_CONSTANTROWS_H
