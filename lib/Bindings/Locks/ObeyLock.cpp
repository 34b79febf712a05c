// Keeps the numbers that a lock records, and adds new ones to it.

#include "Bindings/Intervals.h"
#include "Bindings/Requests.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// The numbers of a request that the lock has, but not for it.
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
                    locked.entry->resourceClass != request.owner->getClass();
  bool otherSlot = request.number ? request.getSlot() != locked.slot
                                  : request.isSpaceWritten &&
                                        request.space != locked.slot.space;
  if (otherClass || otherSlot) {
    InFlightDiagnostic error = reportConflict(request);
    error << " is recorded at "
          << describeSlot(locked.part, locked.entry->resourceClass,
                          locked.slot);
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
    taken[range.getPool()][range.entry->resourceClass].insert(range.slot.number,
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
               other.entry->resourceClass == resourceClass &&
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

void mlir::hlslres::adoptEntries(LockEditor &lock,
                                 ArrayRef<Declaration> declarations) {
  llvm::StringSet<> names;
  for (const Declaration &declaration : declarations)
    names.insert(declaration.name);
  for (const Declaration &declaration : declarations) {
    StringRef oldName = declaration.nameInVersion1;
    const BindingLock::Entry *old = lock.find(oldName);
    if (old && (old->isFromVersion1 || declaration.isGlobals()) &&
        old->resourceClass == declaration.getClass() &&
        !names.contains(oldName) && !lock.find(declaration.name))
      lock.rename(oldName, declaration.name);
  }
}

LogicalResult mlir::hlslres::obeyLock(Requests &requests,
                                      const LockEditor &lock,
                                      const BindingOptions &options) {
  SmallVector<NewRange> added;
  // Two bindings written in one source follow the rules for overlaps.
  std::set<std::pair<StringRef, Part>> written;
  bool agree = true;
  for (Request &request : requests) {
    StringRef name = request.owner->name;
    uint64_t first = request.number.value_or(0);
    const BindingLock::Entry *entry = lock.find(name);
    if (entry && getRecorded(*entry, request.part)) {
      LockedRange own = {
          name, entry, request.part, *getRecorded(*entry, request.part),
          getSize(request.part, entry->count, options.flattenArrays)};
      if (request.number)
        written.insert({name, request.part});
      else if (StringRef doubt = lock.findDoubt(name, request.part);
               !doubt.empty())
        return emitError(request.getLoc())
               << "conflict in the binding lock: " << doubt;
      if (failed(takeRecorded(request, own))) {
        agree = false;
        continue;
      }
      first = own.getEnd();
    }
    if (!request.number || !request.takesPart)
      continue;
    uint64_t end = getRangeEnd(*request.number, request.size);
    if (!lock.getTaken(request.getPool(), options.flattenArrays)
             .isFree(first, end))
      added.push_back({&request, first, end});
  }
  if (!agree || added.empty())
    return success(agree);
  std::vector<LockedRange> locked =
      getLockedRanges(lock.get(), options.flattenArrays);
  llvm::erase_if(locked, [&](const LockedRange &range) {
    return written.count({range.name, range.part});
  });
  return checkFree(added, locked);
}

void mlir::hlslres::extendLock(LockEditor &lock, const Requests &requests) {
  for (const Request &request : requests) {
    if (!request.takesPart || !request.number ||
        request.owner->getOp().isHeap())
      continue;
    uint32_t count = request.owner->getOp().getRange();
    bool isNew = !lock.find(request.owner->name);
    BindingLock::Entry &entry = lock.edit(request.owner->name);
    entry.isFromVersion1 = false;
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
