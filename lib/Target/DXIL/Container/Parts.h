// The contents of a container's parts, but for the program.

#ifndef HLSLRES_LIB_TARGET_DXIL_CONTAINER_PARTS_H
#define HLSLRES_LIB_TARGET_DXIL_CONTAINER_PARTS_H

#include "Target/DXIL/Shader.h"

#include "llvm/Support/SwapByteOrder.h"

namespace mlir::hlslres::dxil {

using Bytes = SmallVector<char, 0>;

static_assert(llvm::sys::IsLittleEndianHost,
              "records are copied into the container as they lie in memory");

/// `T` must have no padding that its fields leave unnamed.
template <typename T>
void appendRecords(Bytes &bytes, ArrayRef<T> records) {
  const char *first = reinterpret_cast<const char *>(records.data());
  bytes.append(first, first + records.size() * sizeof(T));
}

template <typename T>
void appendRecord(Bytes &bytes, const T &record) {
  appendRecords(bytes, ArrayRef<T>(record));
}

inline void appendWord(Bytes &bytes, uint32_t word) {
  appendRecord(bytes, word);
}

/// Appends `name` with its terminator, and returns its offset.
inline uint32_t appendName(Bytes &bytes, StringRef name) {
  uint32_t offset = bytes.size();
  bytes.append(name.begin(), name.end());
  bytes.push_back(0);
  return offset;
}

inline void padToWords(Bytes &bytes) {
  bytes.resize(llvm::alignTo(bytes.size(), sizeof(uint32_t)));
}

/// ISG1, OSG1 and PSG1.
Bytes encodeSignature(const Shader &shader, SignatureKind kind);

/// The number that the signature parts have for a system value; 0 for an
/// unknown one.
uint32_t getContainerKind(SemanticKind kind);

/// PSV0.
Bytes encodePipelineState(const Shader &shader);

/// RDAT.
Bytes encodeRuntimeData(const Shader &shader);

/// The bits of SFI0, which repeats most shader flags under other numbers.
uint64_t getFeatures(ShaderFlags flags);

inline uint32_t getUpperBound(ResourceOp resource) {
  return resource.getRange() == ResourceOp::unbounded
             ? UINT32_MAX
             : resource.getLowerBound() + resource.getRange() - 1;
}

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_CONTAINER_PARTS_H
