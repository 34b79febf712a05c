// Lists the members of a buffer's element with their places.

#include "Summary.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::reflection;

/// Readers of JSON recurse, and indentation grows with depth.
static constexpr unsigned maxDepth = 256;

static Type getInnermostElement(Type type) {
  while (auto array = dyn_cast<ArrayType>(type))
    type = array.getElementType();
  return type;
}

static uint64_t getMatrixStride(Layout &layout, Type type) {
  auto matrix = dyn_cast<MatrixType>(type);
  if (!matrix || layout.isLaidOutAsVector(matrix))
    return 0;
  return layout.get(matrix).stride;
}

LogicalResult reflection::layOut(BoundResource &resource, LayoutOption option,
                                 size_t &budget) {
  ResourceType buffer = resource.op.getType();
  if (!isa<ConstantBufferType, StructuredBufferType>(buffer))
    return success();
  Layout layout(getLayoutRules(buffer, option));
  Type element = buffer.getElementType();
  resource.bytes = isa<ConstantBufferType>(buffer)
                       ? layout.get(element).size
                       : layout.getArrayStride(element);

  // Each struct being listed, and its next member.
  SmallVector<std::pair<StructType, size_t>> open;
  if (auto record = dyn_cast<StructType>(getInnermostElement(element)))
    open.emplace_back(record, 0);
  while (!open.empty()) {
    StructType record = open.back().first;
    size_t index = open.back().second++;
    if (index == record.getMembers().size()) {
      open.pop_back();
      continue;
    }
    if (budget-- == 0 || open.size() > maxDepth)
      return emitError(resource.op.getLoc())
             << "cannot reflect '" << resource.op.getDisplayName()
             << "': reflection lists at most " << maxEntries << " members, "
             << maxDepth << " deep";
    const Member &member = record.getMembers()[index];
    Type inner = getInnermostElement(member.type);
    resource.members.push_back(
        {member.name.getValue(), member.type, member.scalar,
         unsigned(open.size() - 1), layout.get(record).offsets[index],
         layout.get(member.type).size,
         inner == member.type ? 0 : layout.getArrayStride(inner),
         getMatrixStride(layout, inner)});
    if (auto nested = dyn_cast<StructType>(inner))
      open.emplace_back(nested, 0);
  }
  return success();
}
