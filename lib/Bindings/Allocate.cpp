// First-fit allocation of the bindings that nothing has fixed.

#include "Intervals.h"
#include "Requests.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class Allocator {
public:
  Allocator(const LockEditor *lock, bool flattenArrays)
      : lock(lock), flattenArrays(flattenArrays) {}

  void reserve(Pool pool, uint32_t number, uint32_t size) {
    pools[pool].insert(number, getRangeEnd(number, size));
  }

  /// Gives the request the number that its twin already has, if that is free.
  void followTwin(Request &request);

  /// Leaves the request without a number if there is no room.
  void place(Request &request);

private:
  void take(Request &request, uint32_t number, Origin origin) {
    request.number = number;
    request.origin = origin;
    reserve(request.getPool(), number, request.size);
  }

  /// As `Intervals::findFree`, and outside the lock's ranges.
  std::optional<uint32_t> findFree(Pool pool, uint32_t from, uint32_t size);

  const LockEditor *lock;
  bool flattenArrays;
  std::map<Pool, Intervals> pools;
  /// Where the last search of the same kind ended. Pools only fill up, so the
  /// next one need not look at the gaps below again.
  std::map<std::tuple<Pool, bool, uint32_t, uint32_t>, uint32_t> resumeAt;
  /// All views of one descriptor heap share a binding.
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> heaps;
};

} // namespace

std::optional<uint32_t> Allocator::findFree(Pool pool, uint32_t from,
                                            uint32_t size) {
  std::optional<uint32_t> number = pools[pool].findFree(from, size);
  while (lock && number) {
    std::optional<uint32_t> unlocked =
        lock->getTaken(pool, flattenArrays).findFree(*number, size);
    if (unlocked == number || !unlocked)
      return unlocked;
    number = pools[pool].findFree(*unlocked, size);
  }
  return number;
}

void Allocator::followTwin(Request &request) {
  const Request *twin = request.twin;
  if (request.number || !twin || !twin->number ||
      (request.isSpaceWritten && request.space != twin->space))
    return;
  request.space = twin->space;
  if (findFree(request.getPool(), *twin->number, request.size) == twin->number)
    take(request, *twin->number, Origin::OtherAPI);
}

void Allocator::place(Request &request) {
  followTwin(request);
  if (request.number)
    return;
  if (request.buffer && !request.isSpaceWritten)
    request.space = request.buffer->space;
  bool isHeap = request.owner->getOp().isHeap();
  std::pair heap(request.space, request.rank[1]);
  if (isHeap && heaps.count(heap))
    return take(request, heaps[heap], Origin::FirstFree);

  Request *twin = request.twin;
  if (twin && (twin->number || twin->space != request.space))
    twin = nullptr;
  uint32_t from = std::max(request.searchFrom, twin ? twin->searchFrom : 0);
  uint32_t &resume =
      resumeAt.try_emplace({request.getPool(), twin, from, request.size}, from)
          .first->second;
  Pool pool = request.getPool();
  std::optional<uint32_t> number = findFree(pool, resume, request.size);
  while (twin && number) {
    std::optional<uint32_t> other =
        findFree(twin->getPool(), *number, twin->size);
    if (other == number)
      break;
    number = other ? findFree(pool, *other, request.size) : std::nullopt;
  }
  resume = number.value_or(endOfSpace - 1);
  if (!number)
    return;
  take(request, *number, twin ? Origin::FirstFreeOnBoth : Origin::FirstFree);
  if (twin)
    take(*twin, *number, Origin::FirstFreeOnBoth);
  if (isHeap)
    heaps[heap] = *number;
}

static LogicalResult reportNoRoom(const Request &request,
                                  const Requests &requests) {
  InFlightDiagnostic error = emitError(request.getLoc())
                             << "no room for " << request.describeOwner();
  if (request.part == Part::Register)
    error << " among the " << stringifyResourceClass(request.owner->getClass())
          << " registers of space" << request.space;
  else
    error << " in descriptor set " << request.space;
  for (const Request &other : requests) {
    if (other.reserves && other.number && other.size == ResourceOp::unbounded &&
        other.getPool() == request.getPool()) {
      error.attachNote(other.getLoc())
          << "the unbounded array " << other.describeOwner() << " takes "
          << other.describeSlot();
      break;
    }
  }
  return error;
}

LogicalResult mlir::hlslres::allocate(Requests &requests,
                                      const LockEditor *lock,
                                      const BindingOptions &options) {
  Allocator allocator(lock, options.flattenArrays);
  SmallVector<Request *> implicit;
  for (Request &request : requests) {
    if (request.number && request.reserves)
      allocator.reserve(request.getPool(), *request.number, request.size);
    else if (!request.number && request.takesPart)
      implicit.push_back(&request);
  }
  llvm::stable_sort(implicit, [](const Request *a, const Request *b) {
    return a->rank < b->rank;
  });

  // These want one number in particular, so they go before first fits.
  for (Request *request : implicit)
    if (request->size != ResourceOp::unbounded)
      allocator.followTwin(*request);
  for (Request *request : implicit) {
    allocator.place(*request);
    if (!request->number && request->isNeeded)
      return reportNoRoom(*request, requests);
  }
  return success();
}
