// Searches and changes a lock in time that does not grow with its size.

#include "LockEditor.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::hlslres;

std::vector<LockedRange> hlslres::getLockedRanges(const BindingLock &lock,
                                                  bool flattenArrays) {
  std::vector<LockedRange> ranges;
  for (const auto &[name, entry] : lock.entries)
    for (Part part : allParts)
      if (std::optional<Slot> slot = getRecorded(entry, part))
        ranges.push_back({name, &entry, part, *slot,
                          getSize(part, entry.count, flattenArrays)});
  return ranges;
}

std::string LockedOverlap::describe() const {
  return llvm::formatv(
      "{0} on line {1} and {2} on line {3} are both recorded at {4}; delete "
      "one of the lines",
      describeOwner(first.part, first.name), first.entry->line,
      describeOwner(second.part, second.name), second.entry->line,
      describeSlot(second.part, second.entry->resourceClass, second.slot));
}

std::vector<LockedOverlap> hlslres::findOverlaps(const BindingLock &lock) {
  std::vector<LockedRange> ranges =
      getLockedRanges(lock, /*flattenArrays=*/false);
  llvm::stable_sort(ranges, [](const LockedRange &a, const LockedRange &b) {
    return std::pair(a.getPool(), a.slot.number) <
           std::pair(b.getPool(), b.slot.number);
  });
  std::vector<LockedOverlap> overlaps;
  const LockedRange *furthest = nullptr;
  for (const LockedRange &range : ranges) {
    if (furthest && furthest->getPool() != range.getPool())
      furthest = nullptr;
    if (furthest && furthest->getEnd() > range.slot.number)
      overlaps.push_back({*furthest, range});
    if (!furthest || furthest->getEnd() < range.getEnd())
      furthest = &range;
  }
  return overlaps;
}

static bool mayBeCombinedSampler(const LockedOverlap &overlap) {
  return std::set{overlap.first.entry->resourceClass,
                  overlap.second.entry->resourceClass} ==
         std::set{ResourceClass::SRV, ResourceClass::Sampler};
}

LockEditor::LockEditor(BindingLock &lock) : lock(lock) {
  for (const BindingLock::Entry &entry : llvm::make_second_range(lock.entries))
    index(entry);
  for (const LockedOverlap &overlap : findOverlaps(lock))
    for (const LockedRange &range : {overlap.first, overlap.second})
      if (range.entry->isFromVersion1 && !mayBeCombinedSampler(overlap))
        doubts[{range.name.str(), range.part}] = overlap.describe();
}

void LockEditor::index(const BindingLock::Entry &entry) {
  for (bool flattenArrays : {false, true})
    for (Part part : allParts)
      if (std::optional<Slot> slot = getRecorded(entry, part))
        taken[flattenArrays][getPool(part, entry.resourceClass, slot->space)]
            .insert(slot->number,
                    getRangeEnd(slot->number,
                                getSize(part, entry.count, flattenArrays)));
}

const BindingLock::Entry *LockEditor::find(StringRef name) const {
  auto found = lock.entries.find(name);
  return found == lock.entries.end() ? nullptr : &found->second;
}

const Intervals &LockEditor::getTaken(Pool pool, bool flattenArrays) const {
  static const Intervals none;
  auto found = taken[flattenArrays].find(pool);
  return found == taken[flattenArrays].end() ? none : found->second;
}

StringRef LockEditor::findDoubt(StringRef name, Part part) const {
  auto found = doubts.find({name.str(), part});
  return found == doubts.end() ? StringRef() : found->second;
}

BindingLock::Entry &LockEditor::edit(StringRef name) {
  auto [entry, isNew] = lock.entries.try_emplace(name.str());
  oldEntries.try_emplace(name.str(),
                         isNew ? std::nullopt : std::optional(entry->second));
  return entry->second;
}

void LockEditor::rename(StringRef from, StringRef to) {
  edit(to) = edit(from);
  lock.entries.erase(from.str());
}

void LockEditor::record(BindingLock::Link link) {
  if (llvm::is_contained(lock.links, link))
    return;
  if (!oldLinks)
    oldLinks = lock.links;
  llvm::erase_if(lock.links, [&](const BindingLock::Link &other) {
    return llvm::includes(other.shaders, link.shaders) ||
           llvm::includes(link.shaders, other.shaders);
  });
  lock.links.insert(llvm::upper_bound(lock.links, link,
                                      [](const auto &a, const auto &b) {
                                        return a.shaders < b.shaders;
                                      }),
                    link);
}

bool LockEditor::hasChanges() const {
  auto getPlaces = [](const BindingLock::Entry &entry) {
    return std::tie(entry.resourceClass, entry.count, entry.d3d12, entry.vulkan,
                    entry.vulkanCounter);
  };
  return oldLinks || llvm::any_of(oldEntries, [&](const auto &old) {
           const BindingLock::Entry *now = find(old.first);
           return !now || !old.second ||
                  getPlaces(*now) != getPlaces(*old.second);
         });
}

void LockEditor::commit() {
  for (const std::string &name : llvm::make_first_range(oldEntries))
    if (const BindingLock::Entry *entry = find(name))
      index(*entry);
  oldEntries.clear();
  oldLinks.reset();
}

void LockEditor::rollBack() {
  for (auto &[name, entry] : std::exchange(oldEntries, {})) {
    if (entry)
      lock.entries[name] = *entry;
    else
      lock.entries.erase(name);
  }
  if (oldLinks)
    lock.links = *std::exchange(oldLinks, std::nullopt);
}
