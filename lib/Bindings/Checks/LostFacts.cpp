// Warns where a number depends on something that plain LLVM IR does not keep.

#include "Bindings/Requests.h"

using namespace mlir;
using namespace mlir::hlslres;

/// What the IR may have lost that would change the request's number, if any.
static StringRef findLostFact(const Request &request, ProfileAttr profile,
                              const BindingOptions &options) {
  if (request.origin == Origin::Assigned || request.origin == Origin::Lock ||
      !profile.has(ProfileFlags::D3D12BindingsOnly |
                   ProfileFlags::VulkanBindingsOnly))
    return "";
  bool isImplicit = request.origin >= Origin::FirstFree;
  bool isRegister = request.part == Part::Register;
  bool unusedCount = options.policy == BindingPolicy::Declared ||
                     options.policy == BindingPolicy::Portable ||
                     (isRegister ? options.reserveUnusedRegisters
                                 : options.policy == BindingPolicy::DXC ||
                                       options.preserveUnused);
  if (isImplicit && unusedCount)
    return "unused declarations";
  if (options.defaultSpace.value_or(0) && !request.isSpaceWritten &&
      (isImplicit || !isRegister))
    return "whether space0 was written";
  if ((request.origin == Origin::ShiftedRegister ||
       request.origin == Origin::RegisterMap) &&
      profile.has(ProfileFlags::VulkanBindingsOnly))
    return "whether a number came from vk::binding";
  return "";
}

/// Beside a struct of resources, DXC flattens every array's Vulkan bindings.
static void warnOfStructMembers(const Requests &requests) {
  auto member = llvm::find_if(requests, [](const Request &request) {
    return request.takesPart && request.part != Part::Register &&
           request.owner->getOp().getDisplayName().contains('.');
  });
  if (member != requests.end() && llvm::any_of(requests, [](auto &request) {
        return request.isNeeded && request.origin >= Origin::FirstFree;
      }))
    emitWarning(member->getLoc())
        << member->describeOwner()
        << " is a member of a struct, so implicit bindings may differ from "
           "DXC's [-Wlost-bindings]";
}

void mlir::hlslres::warnOfLostFacts(const Requests &requests,
                                    const BindingOptions &options) {
  if (options.policy == BindingPolicy::DXC)
    warnOfStructMembers(requests);
  for (const Request &request : requests) {
    if (!request.isNeeded || !request.number)
      continue;
    StringRef fact = findLostFact(
        request, ProfileAttr::lookup(request.owner->getFirstUsed().op),
        options);
    if (fact.empty())
      continue;
    emitWarning(request.getLoc())
        << "the binding of " << request.describeOwner() << " depends on "
        << fact
        << ", which LLVM IR may not keep; compile the HLSL itself to be sure "
           "[-Wlost-bindings]";
    return;
  }
}
