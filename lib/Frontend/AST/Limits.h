// How much the front end takes. docs/supported.md lists them.

#ifndef HLSLRES_LIB_FRONTEND_AST_LIMITS_H
#define HLSLRES_LIB_FRONTEND_AST_LIMITS_H

#include <cstdint>

namespace mlir::hlslres::frontend::limits {

/// Of statements and expressions; a chain of operators counts too.
constexpr unsigned nesting = 4096;
/// The same, through all the calls from an entry point.
constexpr unsigned nestingThroughCalls = 8192;
constexpr unsigned typeNesting = 64;
/// Scalars and resources in one type.
constexpr uint64_t typeLeaves = 1 << 29;
/// Each element of an array of structs counts.
constexpr uint64_t resources = 200000;
constexpr unsigned templateDepth = 256;
constexpr unsigned instantiations = 50000;
/// Operations that the lowering makes, with every call expanded.
constexpr uint64_t operations = 2000000;

} // namespace mlir::hlslres::frontend::limits

#endif // HLSLRES_LIB_FRONTEND_AST_LIMITS_H
