// Runs the steps of an assignment and writes its result to the declarations.

#include "Bindings/Checks/Overlaps.h"
#include "HLSLRes/Bindings/Passes.h"
#include "Requests.h"

using namespace mlir;
using namespace mlir::hlslres;

static StringRef describeOrigin(const Request &request) {
  switch (request.origin) {
  case Origin::Assigned:
    return "it was assigned before";
  case Origin::Register:
    return "that is its register";
  case Origin::ShiftedRegister:
    return "that is its register plus the shift of its class";
  case Origin::VulkanAttribute:
    return request.part == Part::Counter ? "vk::counter_binding says so"
                                         : "vk::binding says so";
  case Origin::RegisterMap:
    return "-fvk-bind-register says so";
  case Origin::GlobalsFlag:
    return "-fvk-bind-globals says so";
  case Origin::HeapFlag:
    return "a -fvk-bind-...-heap flag says so";
  case Origin::Lock:
    return "the binding lock records it";
  case Origin::FirstFree:
    return request.searchFrom ? "that is the first free place after its shift"
                              : "that is the first free place";
  case Origin::FirstFreeOnBoth:
    return "that is the first place free on both APIs";
  case Origin::OtherAPI:
    return "that is its place on the other API";
  }
  llvm_unreachable("unknown origin");
}

static bool isFor(const Request &request, BindingModel model) {
  return (request.part == Part::Register) == (model == BindingModel::D3D12);
}

static LogicalResult checkOverlaps(const Requests &requests, BindingModel model,
                                   StringRef suffix) {
  SmallVector<BoundRange> ranges;
  for (const Request &request : requests)
    if (request.number && request.isNeeded && isFor(request, model))
      ranges.push_back({request.owner->getFirstUsed().op, request.part,
                        request.getSlot(), request.size});
  return reportOverlaps(ranges, DiagnosticSeverity::Error, suffix);
}

static void writeBinding(const Request &request,
                         const BindingOptions &options) {
  for (const Occurrence &occurrence : request.owner->occurrences)
    if (request.part != Part::Counter || emitsCounter(occurrence, options))
      setSlot(occurrence.op, request.part, request.getSlot());
  for (const Occurrence &occurrence : request.owner->occurrences)
    if (auto sampler =
            dyn_cast_if_present<ResourceOp>(occurrence.op->getNextNode());
        sampler && sampler.getRole() == ResourceRole::Combined &&
        request.part == Part::Binding)
      setSlot(sampler, request.part, request.getSlot());
  if (options.remarks && request.origin != Origin::Assigned)
    emitRemark(request.getLoc())
        << request.describeOwner() << (request.isNeeded ? " gets " : " keeps ")
        << request.describeSlot() << (request.isNeeded ? "" : " though unused")
        << ": " << describeOrigin(request);
}

/// Different loose globals are different buffers. Once a lock knows some, a
/// shader that is built alone must find its own among them.
static bool mustTellGlobalsApart(const LinkedModules &modules,
                                 const BindingOptions &options,
                                 const LockEditor *lock) {
  if (options.globals)
    return false;
  if (lock) {
    auto next = lock->get().entries.lower_bound(distinctGlobalsPrefix);
    if (next != lock->get().entries.end() &&
        StringRef(next->first).starts_with(distinctGlobalsPrefix))
      return true;
  }
  return haveDifferentGlobals(modules);
}

FailureOr<AssignmentCounts>
mlir::hlslres::assignBindings(const LinkedModules &modules,
                              const BindingOptions &options, LockEditor *lock) {
  BindingModel model =
      modules.d3d12.empty() ? BindingModel::Vulkan : BindingModel::D3D12;
  FailureOr<std::vector<Declaration>> declarations = collectDeclarations(
      modules, mustTellGlobalsApart(modules, options, lock));
  if (failed(declarations))
    return failure();
  if (lock)
    adoptEntries(*lock, *declarations);
  Requests requests;
  if (failed(makeRequests(*declarations, model, options, requests)) ||
      (lock && failed(obeyLock(requests, *lock, options))))
    return failure();
  if (failed(allocate(requests, lock, options))) {
    // A misplaced unbounded array may be the cause, and no later pass will run.
    if (model == BindingModel::D3D12)
      (void)checkOverlaps(requests, model, "");
    return failure();
  }
  auto checkLinked = [&](ArrayRef<ModuleOp> linked, BindingModel api) {
    return linked.size() < 2 ||
           succeeded(checkOverlaps(
               requests, api, "; linked resources cannot share a binding"));
  };
  if (!checkLinked(modules.d3d12, BindingModel::D3D12) ||
      !checkLinked(modules.vulkan, BindingModel::Vulkan))
    return failure();

  if (options.warnLostBindings)
    warnOfLostFacts(requests, options);
  AssignmentCounts counts;
  for (const Request &request : requests) {
    if (!request.takesPart || !request.number)
      continue;
    if (request.isNeeded && isFor(request, model))
      ++(request.origin < Origin::FirstFree ? counts.numExplicit
                                            : counts.numImplicit);
    if (request.part != Part::Counter || request.isNeeded)
      writeBinding(request, options);
  }
  if (lock)
    extendLock(*lock, requests);
  return counts;
}

static LogicalResult assignToBothAPIs(const LinkedModules &modules,
                                      const BindingOptions &options,
                                      LockEditor *lock) {
  if (options.policy == BindingPolicy::Portable)
    return assignBindings(modules, options, lock);
  return success(
      succeeded(assignBindings({modules.d3d12, {}}, options, lock)) &&
      succeeded(assignBindings({{}, modules.vulkan}, options, lock)));
}

LogicalResult mlir::hlslres::linkBindings(const LinkedModules &modules,
                                          const BindingOptions &options,
                                          LockEditor &lock) {
  return assignToBothAPIs(modules, options, &lock);
}

LogicalResult mlir::hlslres::linkBindings(const LinkedModules &modules,
                                          const BindingOptions &options,
                                          BindingLock *lock) {
  if (!lock)
    return assignToBothAPIs(modules, options, nullptr);
  LockEditor editor(*lock);
  if (succeeded(linkBindings(modules, options, editor)))
    return success();
  editor.rollBack();
  return failure();
}
