// Searches and changes a lock in time that does not grow with its size.

#ifndef HLSLRES_LIB_BINDINGS_LOCKS_LOCKEDITOR_H
#define HLSLRES_LIB_BINDINGS_LOCKS_LOCKEDITOR_H

#include "Bindings/Declarations.h"
#include "Bindings/Intervals.h"
#include "HLSLRes/Bindings/Lock.h"

namespace mlir::hlslres {

/// The slot that a lock's entry has for a part.
template <typename Entry>
auto &getRecorded(Entry &entry, Part part) {
  return part == Part::Register  ? entry.d3d12
         : part == Part::Binding ? entry.vulkan
                                 : entry.vulkanCounter;
}

/// A recorded range that only its own resource may use.
struct LockedRange {
  StringRef name;
  const BindingLock::Entry *entry;
  Part part;
  Slot slot;
  uint32_t size;

  Pool getPool() const {
    return hlslres::getPool(part, entry->resourceClass, slot.space);
  }
  uint64_t getEnd() const { return getRangeEnd(slot.number, size); }
};

std::vector<LockedRange> getLockedRanges(const BindingLock &lock,
                                         bool flattenArrays);

/// Two names on one place.
struct LockedOverlap {
  LockedRange first, second;

  std::string describe() const;
};

/// Every range that shares a number with another is in one of these.
std::vector<LockedOverlap> findOverlaps(const BindingLock &lock);

/// Changes show in the lock at once, and can be undone until they are
/// committed.
class LockEditor {
public:
  explicit LockEditor(BindingLock &lock);

  const BindingLock &get() const { return lock; }
  const BindingLock::Entry *find(StringRef name) const;
  /// The numbers of the committed entries.
  const Intervals &getTaken(Pool pool, bool flattenArrays) const;
  /// Describes an overlap of the part that version 1 left in the lock, which
  /// may have been written or be a bad merge. Empty if there is none.
  StringRef findDoubt(StringRef name, Part part) const;

  /// Adds the entry if there is none.
  BindingLock::Entry &edit(StringRef name);
  void rename(StringRef from, StringRef to);
  /// Replaces the earlier records of the same link.
  void record(BindingLock::Link link);

  bool hasChanges() const;
  void commit();
  void rollBack();

private:
  void index(const BindingLock::Entry &entry);

  BindingLock &lock;
  /// With arrays whole, and flattened.
  std::array<std::map<Pool, Intervals>, 2> taken;
  std::map<std::pair<std::string, Part>, std::string> doubts;
  /// As of the last commit.
  std::map<std::string, std::optional<BindingLock::Entry>> oldEntries;
  std::optional<std::vector<BindingLock::Link>> oldLinks;
};

/// As the public function, but leaves it to the caller to commit.
LogicalResult linkBindings(const LinkedModules &modules,
                           const BindingOptions &options, LockEditor &lock);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_BINDINGS_LOCKS_LOCKEDITOR_H
