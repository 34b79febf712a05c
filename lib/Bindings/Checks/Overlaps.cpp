// Finds resources that share a register or a binding.

#include "Overlaps.h"

#include "Bindings/Intervals.h"
#include "Bindings/Requests.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {
/// Who may share a Vulkan binding with whom.
enum Sharing { Never, Texture, Sampler, Heap, NumSharings };
} // namespace

static Sharing getSharing(BoundRange range) {
  ResourceType type = range.owner.getType();
  if (range.owner.isHeap())
    return Heap;
  if (range.part != Part::Binding)
    return Never;
  if (isa<TextureType>(type) && !type.has(ResourceFlags::Writable))
    return Texture;
  return isa<SamplerType>(type) ? Sampler : Never;
}

static bool mayShare(Sharing a, Sharing b) {
  return (a == Heap && b == Heap) || (a == Texture && b == Sampler) ||
         (a == Sampler && b == Texture);
}

static Pool getPoolOf(BoundRange range) {
  return getPool(range.part, range.owner.getType().getResourceClass(),
                 range.slot.space);
}

static uint64_t getEnd(const BoundRange &range) {
  return getRangeEnd(range.slot.number, range.size);
}

static std::string describe(BoundRange range) {
  return describeOwner(range.part, range.owner.getDisplayName()) + " (" +
         describeSlot(range.part, range.owner.getType().getResourceClass(),
                      range.slot, range.size) +
         ")";
}

static void report(BoundRange range, BoundRange other,
                   DiagnosticSeverity severity, StringRef suffix) {
  Location loc = range.owner.getLoc();
  InFlightDiagnostic diagnostic =
      severity == DiagnosticSeverity::Error ? emitError(loc) : emitWarning(loc);
  diagnostic << describe(range) << " overlaps " << describe(other) << suffix;
  diagnostic.attachNote(other.owner.getLoc())
      << "'" << other.owner.getDisplayName() << "' is declared here";
}

LogicalResult mlir::hlslres::reportOverlaps(MutableArrayRef<BoundRange> ranges,
                                            DiagnosticSeverity severity,
                                            StringRef suffix) {
  llvm::stable_sort(ranges, [](const BoundRange &a, const BoundRange &b) {
    return std::pair(getPoolOf(a), a.slot.number) <
           std::pair(getPoolOf(b), b.slot.number);
  });
  bool found = false;
  // Of each kind, the range so far in this pool that reaches furthest.
  std::array<const BoundRange *, NumSharings> furthest = {};
  for (const BoundRange &range : ranges) {
    if (&range != ranges.begin() && getPoolOf((&range)[-1]) != getPoolOf(range))
      furthest = {};
    Sharing sharing = getSharing(range);
    for (const BoundRange *other : furthest) {
      if (other && getEnd(*other) > range.slot.number &&
          !mayShare(sharing, getSharing(*other))) {
        report(range, *other, severity, suffix);
        found = true;
        break;
      }
    }
    if (!furthest[sharing] || getEnd(*furthest[sharing]) < getEnd(range))
      furthest[sharing] = &range;
  }
  return failure(found && severity == DiagnosticSeverity::Error);
}
