// How a module uses each of its resources.

#include "HLSLRes/Analysis/ResourceUses.h"

#include "Analysis/Walk.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::hlslres;

ResourceUses::ResourceUses(Operation *module) {
  DenseMap<Type, Access> throughPassedHandles;
  SmallVector<HandleOpInterface> passed;
  forEachOpWith<ResourceOp, HandleOpInterface, ResourceAccessOpInterface>(
      module, [&](Operation *op) {
        if (auto resource = dyn_cast<ResourceOp>(op))
          resources.push_back(resource);

        if (auto handle = dyn_cast<HandleOpInterface>(op)) {
          ResourceUse &use = uses[handle.getResourceAttr().getAttr()];
          use.handles.push_back(handle);
          use.isNonUniform |= handle.getNonUniform();
          if (!llvm::all_of(op->getUsers(),
                            llvm::IsaPred<ResourceAccessOpInterface>))
            passed.push_back(handle);
        }

        auto access = dyn_cast<ResourceAccessOpInterface>(op);
        if (!access)
          return;
        for (OpOperand &operand : op->getOpOperands()) {
          Value value = operand.get();
          if (auto handle = value.getDefiningOp<HandleOpInterface>())
            uses[handle.getResourceAttr().getAttr()].access |=
                access.getAccess(operand);
          else if (isa<ResourceType>(value.getType()))
            throughPassedHandles[value.getType()] |= access.getAccess(operand);
        }
      });
  for (HandleOpInterface handle : passed)
    uses[handle.getResourceAttr().getAttr()].access |=
        throughPassedHandles.lookup(handle->getResult(0).getType());
}

const ResourceUse &ResourceUses::lookup(ResourceOp resource) const {
  auto found = uses.find(resource.getSymNameAttr());
  return found == uses.end() ? noUse : found->second;
}

bool ResourceUses::isNeededBy(EntryPointOp entryPoint,
                              ResourceOp resource) const {
  if (resource.getUnused() ||
      !ProfileAttr::lookup(entryPoint).has(ProfileFlags::Library))
    return !resource.getUnused();
  SmallVector<StringAttr, 2> functions = entryPoint.getFunctionNames();
  return llvm::any_of(lookup(resource).handles, [&](Operation *handle) {
    auto function = handle->getParentOfType<FunctionOpInterface>();
    return function && llvm::is_contained(functions, function.getNameAttr());
  });
}
