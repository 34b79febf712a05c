// A limit that one pass applies and another reports.

#ifndef HLSLRES_LIB_TRANSFORMS_HANDLECHOICES_H
#define HLSLRES_LIB_TRANSFORMS_HANDLECHOICES_H

#include <cstdint>

namespace mlir::hlslres {

/// The most handles of a variable that one access may choose among.
constexpr uint64_t maxHandleChoices = 4096;

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_HANDLECHOICES_H
