// Finds an earlier operation that computes the same as another.

#include "Computations.h"

using namespace mlir;
using namespace mlir::hlslres;

static uint64_t scramble(const void *pointer) {
  uint64_t product = reinterpret_cast<uintptr_t>(pointer) * 0x9E3779B97F4A7C15;
  return product ^ product >> 29;
}

Computations::Key::Key(Operation *op, const SweepRules::Kind &kind)
    : op(op), commutes(kind.commutes) {
  uint64_t sum = scramble(op->getName().getAsOpaquePointer()) +
                 scramble(op->getResult(0).getType().getAsOpaquePointer());
  if (kind.needsPropertiesHashed)
    sum += op->hashProperties();
  for (OpOperand &use : op->getOpOperands())
    sum = (commutes ? sum : sum * 31) + scramble(use.get().getImpl());
  hash = uint32_t(sum ^ sum >> 32) | 1U << 31;
}

static bool computeTheSame(Operation *a, Operation *b, bool commutes) {
  if (a->getName() != b->getName() ||
      !(llvm::equal(a->getOperands(), b->getOperands()) ||
        (commutes &&
         llvm::equal(a->getOperands(), llvm::reverse(b->getOperands())))) ||
      !llvm::equal(a->getResultTypes(), b->getResultTypes()) ||
      a->getRawDictionaryAttrs() != b->getRawDictionaryAttrs())
    return false;
  // The properties of a convergent operation equal no other's.
  return a->getName().compareOpProperties(a->getPropertiesStorage(),
                                          b->getPropertiesStorage()) ||
         a->getPropertiesAsAttribute() == b->getPropertiesAsAttribute();
}

Computations::Entry &Computations::find(const Key &key) {
  Entry *forgotten = nullptr;
  for (size_t index = key.hash;; ++index) {
    Entry &entry = entries[index & (entries.size() - 1)];
    if (entry.hash == 0)
      return forgotten ? *forgotten : entry;
    if (entry.hash != key.hash)
      continue;
    if (!entry.op)
      forgotten = &entry;
    else if (entry.op == key.op ||
             computeTheSame(entry.op, key.op, key.commutes))
      return entry;
  }
}

void Computations::add(const Key &key, unsigned stretch) {
  Entry &entry = find(key);
  numTaken += entry.hash == 0;
  entry = {key.op, key.hash, stretch};
  if (2 * numTaken > entries.size())
    grow();
}

void Computations::grow() {
  std::vector<Entry> old =
      std::exchange(entries, std::vector<Entry>(4 * entries.size()));
  for (const Entry &entry : old) {
    if (!entry.op)
      continue;
    size_t index = entry.hash, mask = entries.size() - 1;
    while (entries[index & mask].hash != 0)
      ++index;
    entries[index & mask] = entry;
  }
}
