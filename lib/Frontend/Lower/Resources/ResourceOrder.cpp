// The order in which DXC gives resources their implicit registers.

#include "ResourceOrder.h"

namespace mlir::hlslres::frontend {

void ResourceOrder::declare(ResourceOp resource, const Variable &global,
                            bool isMember) {
  Rank &rank = ranks[resource];
  if (global.fullName == "$Globals")
    rank.group = Globals;
  else if (resource.getType().has(ResourceFlags::TextureBuffer))
    rank.group = TextureBuffers;
  else if (isMember || global.block)
    rank = {Nested,
            global.block                     ? global.block->at
            : global.type->object != nullptr ? global.at
                                             : 0,
            /*lateness=*/0, !isMember,
            isMember ? int64_t(global.at) : -int64_t(global.at)};
}

void ResourceOrder::use(ResourceOp resource, uint32_t frame, bool isArgument) {
  auto found = ranks.find(resource);
  if (found == ranks.end() || found->second.group != Nested)
    return;
  Rank &rank = found->second, other = rank;
  other.lateness = -int64_t(frame);
  other.isArgument = isArgument;
  other.use = ++numUses;
  if (rank.use == 0 || other.tie() < rank.tie())
    rank = other;
}

bool ResourceOrder::isInOrder(ModuleOp module) const {
  return llvm::is_sorted(
      module.getOps<ResourceOp>(),
      [&](ResourceOp a, ResourceOp b) { return isBefore(a, b); });
}

void ResourceOrder::apply(ModuleOp module) {
  auto resources = llvm::to_vector(module.getOps<ResourceOp>());
  llvm::stable_sort(resources,
                    [&](ResourceOp a, ResourceOp b) { return isBefore(a, b); });
  for (ResourceOp resource : llvm::reverse(resources))
    resource->moveBefore(&module.getBody()->front());
}

} // namespace mlir::hlslres::frontend
