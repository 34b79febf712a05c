// DXC's rule for the parts of a struct that hold no data.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_EMPTYROWS_H
#define HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_EMPTYROWS_H

#include "Frontend/AST/Tree.h"
#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres::frontend {

/// In Direct3D's constant buffers, a struct or an array inside a struct starts
/// a row even if it is empty or holds only resources. This moves the member
/// that follows one. `places` gives each field's member, or -1.
void startRowsAfterEmptyParts(const Record &record, ArrayRef<int> places,
                              MutableArrayRef<Member> members);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_EMPTYROWS_H
