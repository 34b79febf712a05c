// Keeps the numbers that a lock records, and adds new ones to it.

#include "Intervals.h"
#include "Requests.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// A recorded range that only its own resource may use.
struct LockedRange {
  StringRef name;
  Part part;
  ResourceClass resourceClass;
  Slot slot;
  uint32_t size;

  Pool getPool() const {
    return hlslres::getPool(part, resourceClass, slot.space);
  }
  uint64_t getEnd() const { return getRangeEnd(slot.number, size); }
};

/// The numbers of a request that the lock does not have for it yet.
struct NewRange {
  const Request *request;
  uint64_t first, end;
};

} // namespace

static InFlightDiagnostic reportConflict(const Request &request) {
  InFlightDiagnostic error = emitError(request.getLoc());
  error << "conflict with the binding lock: " << request.describeOwner();
  return error;
}

static LogicalResult takeRecorded(Request &request, const LockedRange &locked) {
  bool otherClass = request.part == Part::Register &&
                    locked.resourceClass != request.owner->getClass();
  bool otherSlot = request.number ? request.getSlot() != locked.slot
                                  : request.isSpaceWritten &&
                                        request.space != locked.slot.space;
  if (otherClass || otherSlot) {
    InFlightDiagnostic error = reportConflict(request);
    error << " is recorded at "
          << describeSlot(locked.part, locked.resourceClass, locked.slot);
    if (request.number)
      return error << ", but is declared at " << request.describeSlot();
    if (otherSlot)
      return error << ", but is declared in space" << request.space;
    return error << ", but now needs a "
                 << stringifyResourceClass(request.owner->getClass())
                 << " register";
  }
  if (getRangeEnd(locked.slot.number, request.size) > endOfSpace)
    return reportConflict(request) << " has grown past the last number";
  if (!request.number) {
    request.space = locked.slot.space;
    request.number = locked.slot.number;
    request.origin = Origin::Lock;
  }
  return success();
}

/// A texture and a sampler may share a Vulkan binding.
static bool mayShare(const Request &request, ResourceClass other) {
  if (request.part != Part::Binding)
    return false;
  ResourceType type = request.owner->getType();
  if (isa<SamplerType>(type))
    return other == ResourceClass::SRV;
  return other == ResourceClass::Sampler && isa<TextureType>(type) &&
         !type.has(ResourceFlags::Writable);
}

static LogicalResult checkFree(ArrayRef<NewRange> added,
                               ArrayRef<LockedRange> locked) {
  std::map<Pool, std::map<ResourceClass, Intervals>> taken;
  for (const LockedRange &range : locked)
    taken[range.getPool()][range.resourceClass].insert(range.slot.number,
                                                       range.getEnd());
  for (const NewRange &range : added) {
    const Request &request = *range.request;
    for (const auto &numbers : taken[request.getPool()]) {
      ResourceClass resourceClass = numbers.first;
      if (numbers.second.isFree(range.first, range.end) ||
          mayShare(request, resourceClass))
        continue;
      const LockedRange &other = *llvm::find_if(locked, [&](auto &other) {
        return other.getPool() == request.getPool() &&
               other.resourceClass == resourceClass &&
               other.slot.number < range.end && range.first < other.getEnd();
      });
      return reportConflict(request)
             << " needs " << request.describeSlot() << ", but "
             << describeOwner(other.part, other.name) << " is recorded at "
             << describeSlot(other.part, resourceClass, other.slot, other.size);
    }
  }
  return success();
}

LogicalResult mlir::hlslres::obeyLock(Requests &requests,
                                      const BindingLock &lock,
                                      const BindingOptions &options) {
  std::map<std::pair<StringRef, Part>, LockedRange> locked;
  for (const auto &[name, entry] : lock.entries)
    for (Part part : allParts)
      if (std::optional<Slot> slot = getRecorded(entry, part))
        locked[{name, part}] = {
            name, part, entry.resourceClass, *slot,
            getSize(part, entry.count, options.flattenArrays)};

  SmallVector<NewRange> added;
  bool agree = true;
  for (Request &request : requests) {
    bool isExplicit = request.number.has_value();
    uint64_t first = request.number.value_or(0);
    auto own = locked.find({request.owner->name, request.part});
    if (own != locked.end()) {
      if (failed(takeRecorded(request, own->second))) {
        agree = false;
        continue;
      }
      first = own->second.getEnd();
      // Two bindings written in one source follow the rules for overlaps.
      if (isExplicit)
        locked.erase(own);
    }
    if (request.number && request.takesPart)
      added.push_back(
          {&request, first, getRangeEnd(*request.number, request.size)});
  }
  return success(agree &&
                 succeeded(checkFree(
                     added, llvm::to_vector(llvm::make_second_range(locked)))));
}

void mlir::hlslres::extendLock(BindingLock &lock, const Requests &requests) {
  for (const Request &request : requests) {
    if (!request.takesPart || !request.number ||
        request.owner->getOp().isHeap())
      continue;
    uint32_t count = request.owner->getOp().getRange();
    auto [found, isNew] = lock.entries.try_emplace(request.owner->name);
    BindingLock::Entry &entry = found->second;
    // The class and the count say which registers are taken, so once there is
    // a register, only a request that was checked against them changes them.
    if (request.part == Part::Register || !entry.d3d12) {
      entry.resourceClass = request.owner->getClass();
      if (isNew || !count || (entry.count && count > entry.count))
        entry.count = count;
    }
    getRecorded(entry, request.part) = request.getSlot();
  }
}
