// Says which outputs may depend on which inputs, and on the view.

#include "Shader.h"

namespace mlir::hlslres::dxil {

/// The components that a signature uses, and one more than its last.
static std::pair<SmallVector<uint32_t>, uint32_t>
getComponents(const Signature &signature, unsigned stream) {
  SmallVector<uint32_t> used;
  uint32_t end = 0;
  for (SignatureElementAttr element :
       llvm::make_filter_range(signature, takesRegister)) {
    if (element.getStream() != stream)
      continue;
    for (uint32_t row = 0; row < element.getRows(); ++row) {
      uint32_t first =
          4 * (element.getStartRow() + row) + element.getStartColumn();
      end = std::max(end, first + element.getColumns());
      for (uint32_t column = 0; column < element.getColumns(); ++column)
        if (element.getUsed() >> column & 1)
          used.push_back(first + column);
    }
  }
  return {used, end};
}

Dependencies::Dependencies(const Signature &inputs, const Signature &outputs,
                           unsigned stream, bool readsViewId) {
  SmallVector<uint32_t> read, written;
  std::tie(read, numInputs) = getComponents(inputs, 0);
  std::tie(written, numOutputs) = getComponents(outputs, stream);
  SmallVector<uint32_t> set(llvm::divideCeil(numOutputs, 32));
  for (uint32_t component : written)
    set[component / 32] |= 1u << component % 32;
  if (readsViewId)
    onViewId = set;
  onInputs.resize(numInputs * set.size());
  for (uint32_t component : read)
    llvm::copy(set, onInputs.begin() + component * set.size());
}

SmallVector<Dependencies, 2> findDependencies(const Shader &shader) {
  const Entry &entry = shader.entries.front();
  const auto &[inputs, outputs, patch] = entry.signatures;
  bool readsViewId = shader.has(ShaderFlags::ViewID);
  SmallVector<Dependencies, 2> all;
  for (unsigned stream : llvm::seq(entry.stage == ShaderKind::Geometry ? 4 : 1))
    all.emplace_back(inputs, outputs, stream, readsViewId);
  if (entry.stage == ShaderKind::Domain)
    all.emplace_back(patch, outputs, 0, /*readsViewId=*/false);
  else if (entry.hasPatchSignature())
    all.emplace_back(inputs, patch, 0, readsViewId);
  return all;
}

} // namespace mlir::hlslres::dxil
