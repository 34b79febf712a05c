// Direct3D's reflection of a container, ours or DXC's.

#ifndef HLSLRES_LIB_DXCOMPILER_REFLECTION_REFLECTION_H
#define HLSLRES_LIB_DXCOMPILER_REFLECTION_REFLECTION_H

#include "DXCompiler/Com.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::hlslres::dxc {

/// `bytes` is a container, or what -Fre holds. Gives `ID3D12ShaderReflection`
/// or `ID3D12LibraryReflection`, whichever fits.
Status reflect(llvm::StringRef bytes, const Guid &wanted, void **reflection);

/// These take the contents of parts.
Status reflectShader(llvm::StringRef program, const Guid &wanted,
                     void **reflection);
Status reflectLibrary(llvm::StringRef program, llvm::StringRef runtimeData,
                      const Guid &wanted, void **reflection);

/// Where Direct3D's flags of features have it; the container's have another
/// there.
constexpr uint64_t needsEarlyDepth = 2;

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_REFLECTION_REFLECTION_H
