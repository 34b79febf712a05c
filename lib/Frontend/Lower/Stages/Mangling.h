// The names by which Direct3D links the functions of libraries.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_STAGES_MANGLING_H
#define HLSLRES_LIB_FRONTEND_LOWER_STAGES_MANGLING_H

#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// As DXC spells it, which is as Microsoft's C++ does. `name` stands for the
/// function's own.
std::string mangle(const Function &function, StringRef name);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_STAGES_MANGLING_H
