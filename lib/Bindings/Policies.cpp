// What each policy and flag asks of the allocator.

#include "Intervals.h"
#include "Requests.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// The first element of a request's rank.
enum Phase : uint32_t { Early, InOrder, Late, Counters, Heaps };

class RequestMaker {
public:
  RequestMaker(const BindingOptions &options, bool hasGlobals,
               Requests &requests)
      : options(options), hasGlobals(hasGlobals), requests(requests) {}

  Request *addRegister(const Declaration &declaration);
  FailureOr<Request *> addBinding(const Declaration &declaration);
  LogicalResult addCounter(const Request &buffer);

private:
  bool is(BindingPolicy policy) const { return options.policy == policy; }
  bool keepsPlaces() const {
    return is(BindingPolicy::Declared) || is(BindingPolicy::Portable);
  }
  Request &add(const Declaration &declaration, Part part);
  void setSpace(Request &request, BindingAttr written) const;
  std::optional<uint32_t> getLateness(const Declaration &declaration) const;
  uint32_t getShift(const Request &request) const;
  LogicalResult applyWrittenBinding(Request &request) const;
  LogicalResult applyRegisterMap(Request &request) const;
  void rankCounter(Request &request) const;

  const BindingOptions &options;
  bool hasGlobals;
  Requests &requests;
};

} // namespace

static void fix(Request &request, Slot slot, Origin origin) {
  request.space = slot.space;
  request.number = slot.number;
  request.origin = origin;
}

/// Takes over a binding that an earlier pass or a link has assigned.
static bool keepAssigned(Request &request) {
  std::optional<Slot> slot = request.owner->getAssigned(request.part);
  if (slot) {
    fix(request, *slot, Origin::Assigned);
    request.takesPart = request.reserves = true;
  }
  return slot.has_value();
}

static LogicalResult fixChecked(Request &request, uint64_t number,
                                Origin origin) {
  if (number + request.size <= endOfSpace)
    fix(request, {request.space, uint32_t(number)}, origin);
  else if (request.takesPart)
    return emitError(request.getLoc())
           << request.describeOwner() << " would need binding "
           << number + request.size - 1 << ", but the last one is "
           << endOfSpace - 1;
  return success();
}

/// Under dxc, a library's implicit registers are left to the linker.
static bool isLeftUnbound(const Declaration &declaration,
                          const BindingOptions &options) {
  return options.policy == BindingPolicy::DXC && !options.defaultSpace &&
         declaration.getFirstUsed().isInLibrary;
}

Request &RequestMaker::add(const Declaration &declaration, Part part) {
  Request &request = requests.emplace_back();
  request.owner = &declaration;
  request.part = part;
  request.size =
      getSize(part, declaration.getOp().getRange(), options.flattenArrays);
  request.isNeeded = declaration.isUsed;
  if (is(BindingPolicy::LLVM)) {
    const Occurrence &first = declaration.getFirstUsed();
    request.rank = {InOrder, first.module, first.order, first.position};
  } else {
    // DXC's order differs between the APIs.
    const Occurrence *own =
        llvm::find_if(declaration.occurrences, [&](const Occurrence &other) {
          return (other.model == BindingModel::D3D12) ==
                 (part == Part::Register);
        });
    const Occurrence &first =
        is(BindingPolicy::DXC) && own != declaration.occurrences.end()
            ? *own
            : declaration.occurrences.front();
    request.rank = {InOrder, first.module, first.position};
  }
  return request;
}

void RequestMaker::setSpace(Request &request, BindingAttr written) const {
  request.isSpaceWritten = written && written.getSpace();
  request.space = request.isSpaceWritten ? *written.getSpace()
                                         : options.defaultSpace.value_or(0);
}

/// Among the registers that are chosen after the ordinary ones, lowest first.
std::optional<uint32_t>
RequestMaker::getLateness(const Declaration &declaration) const {
  // An unbounded array closes its space.
  if (keepsPlaces() && declaration.getOp().getRange() == ResourceOp::unbounded)
    return declaration.getClass() == ResourceClass::CBV ? 3 : 0;
  // Push constants have a register but no binding, and must move nothing.
  if (is(BindingPolicy::Portable) &&
      (declaration.isGlobals() || declaration.isPushConstant))
    return declaration.isGlobals() ? 1 : 2;
  if (declaration.isLooseBlock() && hasGlobals)
    return 2;
  return std::nullopt;
}

Request *RequestMaker::addRegister(const Declaration &declaration) {
  if (declaration.getOp().isHeap())
    return nullptr;
  Request &request = add(declaration, Part::Register);
  request.takesPart = request.reserves =
      declaration.isUsed || declaration.isArgument || keepsPlaces();
  // Without other loose globals, push constants take the place of `$Globals`.
  if (is(BindingPolicy::DXC) &&
      (declaration.isGlobals() || declaration.isLooseBlock()))
    request.rank[0] = Early;
  if (is(BindingPolicy::LLVM) && declaration.isLooseBlock())
    request.rank[2] = UINT32_MAX;
  if (std::optional<uint32_t> lateness = getLateness(declaration))
    request.rank = {Late, *lateness, request.rank[1], request.rank[2]};
  if (keepAssigned(request))
    return &request;

  BindingAttr written = declaration.sourceRegister;
  setSpace(request, written);
  if (is(BindingPolicy::DXC) && declaration.isGlobals())
    request.space = 0;
  if (written && written.getNumber()) {
    fix(request, {written.getSpace().value_or(0), *written.getNumber()},
        Origin::Register);
    request.reserves |= options.reserveUnusedRegisters;
  } else if (isLeftUnbound(declaration, options)) {
    request.takesPart = request.reserves = request.isNeeded = false;
  }
  return &request;
}

uint32_t RequestMaker::getShift(const Request &request) const {
  ResourceClass resourceClass = request.owner->getClass();
  auto shift = options.shifts.find({resourceClass, request.space});
  if (shift == options.shifts.end())
    shift = options.shifts.find({resourceClass, std::nullopt});
  return shift == options.shifts.end() ? 0 : shift->second;
}

LogicalResult RequestMaker::applyRegisterMap(Request &request) const {
  if (!request.takesPart)
    return success();
  const Declaration &owner = *request.owner;
  if (owner.isGlobals())
    return emitError(request.getLoc())
           << "-fvk-bind-register needs -fvk-bind-globals for '$Globals'";
  BindingAttr written = owner.sourceRegister;
  if (!written || !written.getNumber())
    return emitError(request.getLoc())
           << "-fvk-bind-register needs a register on every resource, but "
           << request.describeOwner() << " has none";
  Slot slot{written.getSpace().value_or(options.defaultSpace.value_or(0)),
            *written.getNumber()};
  auto entry =
      options.registerMap.find({owner.getClass(), slot.space, slot.number});
  if (entry == options.registerMap.end())
    return emitError(request.getLoc())
           << "no -fvk-bind-register maps " << request.describeOwner() << " at "
           << describeSlot(Part::Register, owner.getClass(), slot);
  request.space = entry->second.space;
  return fixChecked(request, entry->second.number, Origin::RegisterMap);
}

LogicalResult RequestMaker::applyWrittenBinding(Request &request) const {
  const Declaration &owner = *request.owner;
  if (owner.isGlobals() && options.globals) {
    request.space = options.globals->space;
    // DXC lets implicit resources land on it.
    request.reserves &= !is(BindingPolicy::DXC);
    uint64_t shift = options.shiftImplicit ? getShift(request) : 0;
    return fixChecked(request, options.globals->number + shift,
                      Origin::GlobalsFlag);
  }
  if (std::optional<Slot> slot = owner.getClass() == ResourceClass::Sampler
                                     ? options.samplerHeap
                                     : options.resourceHeap;
      slot && owner.getOp().isHeap()) {
    request.space = slot->space;
    return fixChecked(request, slot->number, Origin::HeapFlag);
  }
  if (!options.registerMap.empty() && !owner.getOp().isHeap())
    return applyRegisterMap(request);

  BindingAttr written =
      owner.vkBinding ? owner.vkBinding : owner.sourceRegister;
  setSpace(request, written);
  if (!written || !written.getNumber()) {
    request.searchFrom = options.shiftImplicit ? getShift(request) : 0;
    return success();
  }
  if (owner.vkBinding)
    return fixChecked(request, *written.getNumber(), Origin::VulkanAttribute);
  uint64_t shift = getShift(request);
  return fixChecked(request, *written.getNumber() + shift,
                    shift ? Origin::ShiftedRegister : Origin::Register);
}

FailureOr<Request *> RequestMaker::addBinding(const Declaration &declaration) {
  if (declaration.isPushConstant ||
      declaration.getOp().getRole() == ResourceRole::Combined)
    return static_cast<Request *>(nullptr);
  Request &request = add(declaration, Part::Binding);
  request.isNeeded |= options.preserveUnused;
  request.takesPart = request.reserves =
      request.isNeeded || declaration.isArgument || !is(BindingPolicy::LLVM);
  if (declaration.getOp().isHeap())
    request.rank = {Heaps, declaration.getClass() == ResourceClass::Sampler};
  if (!keepAssigned(request) && failed(applyWrittenBinding(request)))
    return failure();
  return &request;
}

bool mlir::hlslres::emitsCounter(const Occurrence &occurrence,
                                 const BindingOptions &options) {
  ResourceOp op = occurrence.op;
  return occurrence.counterUse ||
         (options.preserveUnused && !op.isHeap() && op.getRole());
}

void RequestMaker::rankCounter(Request &request) const {
  const Declaration &owner = *request.owner;
  // Directly after its buffer.
  request.rank.back() = 1;
  if (owner.getOp().isHeap()) {
    request.rank = {Heaps, 2};
  } else if (keepsPlaces()) {
    request.rank[0] = Counters;
  } else if (is(BindingPolicy::LLVM)) {
    ResourceOp first = owner.getFirstUsed().op;
    request.rank[2] = first.getCounterOrder().value_or(request.rank[2]);
  } else if (!owner.isAppendOrConsume()) {
    for (const Occurrence &occurrence : llvm::reverse(owner.occurrences)) {
      ResourceOp op = occurrence.op;
      if (std::optional<uint32_t> mention = op.getCounterMention())
        request.rank = {Counters, occurrence.module, 0, *mention};
      else if (occurrence.counterUse)
        request.rank = {Counters, occurrence.module, 1, *occurrence.counterUse};
    }
  }
}

LogicalResult RequestMaker::addCounter(const Request &buffer) {
  const Declaration &owner = *buffer.owner;
  if (!owner.getType().has(ResourceFlags::Counter))
    return success();
  Request &request = add(owner, Part::Counter);
  request.buffer = &buffer;
  request.space = buffer.space;
  request.isNeeded = llvm::any_of(owner.occurrences, [&](auto &occurrence) {
    return emitsCounter(occurrence, options);
  });
  rankCounter(request);
  bool existsInDXC = is(BindingPolicy::DXC) &&
                     (owner.isAppendOrConsume() || request.rank[0] == Counters);
  request.takesPart = request.reserves =
      request.isNeeded || existsInDXC || keepsPlaces();
  if (keepAssigned(request))
    return success();

  if (owner.getOp().isHeap() && options.counterHeap) {
    request.space = options.counterHeap->space;
    return fixChecked(request, options.counterHeap->number, Origin::HeapFlag);
  }
  if (!options.registerMap.empty()) {
    request.takesPart = request.reserves = false;
    if (request.isNeeded || existsInDXC)
      return emitError(request.getLoc())
             << "-fvk-bind-register cannot map " << request.describeOwner();
  } else if (BindingAttr written = owner.vkCounterBinding) {
    request.isSpaceWritten = written.getSpace().has_value();
    request.space = written.getSpace().value_or(buffer.space);
    if (written.getNumber())
      return fixChecked(request, *written.getNumber(), Origin::VulkanAttribute);
  }
  return success();
}

LogicalResult mlir::hlslres::makeRequests(ArrayRef<Declaration> declarations,
                                          BindingModel model,
                                          const BindingOptions &options,
                                          Requests &requests) {
  bool hasGlobals = llvm::any_of(declarations, [](const Declaration &other) {
    return other.isGlobals() && other.isUsed;
  });
  RequestMaker maker(options, hasGlobals, requests);
  bool both = options.policy == BindingPolicy::Portable;
  bool valid = true;
  for (const Declaration &declaration : declarations) {
    Request *d3d12 = nullptr;
    if (both || model == BindingModel::D3D12)
      d3d12 = maker.addRegister(declaration);
    if (!both && model != BindingModel::Vulkan)
      continue;
    FailureOr<Request *> vulkan = maker.addBinding(declaration);
    valid &= succeeded(vulkan);
    if (failed(vulkan) || !*vulkan)
      continue;
    valid &= succeeded(maker.addCounter(**vulkan));
    if (d3d12) {
      d3d12->twin = *vulkan;
      (*vulkan)->twin = d3d12;
      (*vulkan)->rank = d3d12->rank;
    }
  }
  return success(valid);
}
