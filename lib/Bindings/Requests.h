// The steps from declarations to numbers: request, obey the lock, allocate.

#ifndef HLSLRES_LIB_BINDINGS_REQUESTS_H
#define HLSLRES_LIB_BINDINGS_REQUESTS_H

#include "Bindings/Locks/LockEditor.h"

#include <deque>

namespace mlir::hlslres {

/// Where a number came from. From `FirstFree` on, the allocator chose it.
enum class Origin {
  Assigned,
  Register,
  ShiftedRegister,
  VulkanAttribute,
  RegisterMap,
  GlobalsFlag,
  HeapFlag,
  Lock,
  FirstFree,
  FirstFreeOnBoth,
  OtherAPI,
};

/// A range of numbers that one part of a declaration needs.
struct Request {
  const Declaration *owner = nullptr;
  Part part = Part::Register;
  uint32_t space = 0;
  bool isSpaceWritten = false;
  /// Known from the start unless the binding is implicit.
  std::optional<uint32_t> number;
  Origin origin = Origin::FirstFree;
  /// 0 is unbounded.
  uint32_t size = 1;
  /// The lowest number that may be chosen.
  uint32_t searchFrom = 0;
  /// Implicit bindings are chosen in this order.
  std::array<uint32_t, 5> rank = {};
  /// Whether the policy gives it a binding.
  bool takesPart = false;
  /// Whether others must keep out of its range.
  bool reserves = false;
  /// Whether the output has it, so that finding no place is an error.
  bool isNeeded = false;
  /// The request for the other API that should get the same number.
  Request *twin = nullptr;
  /// For a counter, its buffer's request, whose set it shares.
  const Request *buffer = nullptr;

  Pool getPool() const {
    return hlslres::getPool(part, owner->getClass(), space);
  }
  Slot getSlot() const { return {space, *number}; }
  Location getLoc() const { return owner->getFirstUsed().op->getLoc(); }
  std::string describeOwner() const {
    return hlslres::describeOwner(part, owner->getOp().getDisplayName());
  }
  std::string describeSlot() const {
    return hlslres::describeSlot(part, owner->getClass(), getSlot(), size);
  }
};

/// Requests point at each other, so they must not move.
using Requests = std::deque<Request>;

/// Whether an occurrence's counter is in the output.
bool emitsCounter(const Occurrence &occurrence, const BindingOptions &options);

/// Applies the policy and the flags. `portable` makes requests for both APIs.
LogicalResult makeRequests(ArrayRef<Declaration> declarations,
                           BindingModel model, const BindingOptions &options,
                           Requests &requests);

/// Renames the entries that hold a declaration under an earlier name.
void adoptEntries(LockEditor &lock, ArrayRef<Declaration> declarations);

/// Gives the requests their recorded numbers, and reports written bindings
/// that contradict the lock.
LogicalResult obeyLock(Requests &requests, const LockEditor &lock,
                       const BindingOptions &options);

/// Chooses the missing numbers, outside every range that `lock` records.
LogicalResult allocate(Requests &requests, const LockEditor *lock,
                       const BindingOptions &options);

/// Warns of the first number that the source might have made another.
void warnOfLostFacts(const Requests &requests, const BindingOptions &options);

void extendLock(LockEditor &lock, const Requests &requests);

struct AssignmentCounts {
  unsigned numExplicit = 0;
  unsigned numImplicit = 0;
};

/// Runs all the steps and writes the bindings to the declarations. Only
/// `portable` takes modules for both APIs.
FailureOr<AssignmentCounts> assignBindings(const LinkedModules &modules,
                                           const BindingOptions &options,
                                           LockEditor *lock);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_BINDINGS_REQUESTS_H
