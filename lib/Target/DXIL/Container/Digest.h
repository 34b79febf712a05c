// The digest that signs a container.

#ifndef HLSLRES_LIB_TARGET_DXIL_CONTAINER_DIGEST_H
#define HLSLRES_LIB_TARGET_DXIL_CONTAINER_DIGEST_H

#include "llvm/ADT/StringRef.h"

#include <array>

namespace mlir::hlslres {

/// `bytes` is all of the container that follows the digest's own field.
std::array<uint8_t, 16> computeContainerDigest(llvm::StringRef bytes);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TARGET_DXIL_CONTAINER_DIGEST_H
