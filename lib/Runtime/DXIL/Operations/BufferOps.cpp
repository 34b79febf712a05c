// Constant, raw and structured buffers, counters and atomics.

#include "Runtime/DXIL/Runtime.h"

using namespace llvm;
using namespace runner;

/// The address at `offset` past an access's two coordinates, which start at the
/// operand `first`.
static uint64_t getByteAddress(const Call &call, const Resource &buffer,
                               unsigned first, uint64_t offset, unsigned size) {
  uint64_t address = call.operands[first];
  if (buffer.kind == Kind::StructuredBuffer) {
    uint32_t stride = call.getHandle(0).range.bytes;
    offset += call.operands[first + 1];
    if (offset + size > stride)
      call.fail("an access at byte " + Twine(offset) + " of an element of " +
                buffer.name + " passes its stride of " + Twine(stride));
    address *= stride;
  } else if (buffer.kind != Kind::RawBuffer) {
    call.fail(buffer.name + " is no raw or structured buffer");
  }
  address += offset;
  if (address % std::min(size, 4u))
    call.fail("an access to " + buffer.name + " is misaligned");
  return address;
}

/// Null if the bytes lie outside the buffer or are not mapped.
static char *findBytes(const Call &call, Resource &buffer, unsigned first,
                       uint64_t offset, unsigned size) {
  uint64_t address = getByteAddress(call, buffer, first, offset, size);
  size_t end = std::min<size_t>(buffer.data.size(), buffer.mappedBytes);
  return address + size <= end ? &buffer.data[address] : nullptr;
}

/// The type that a buffer holds for a value of `type`.
static Scalar getStoredType(const Call &call, Scalar type) {
  if (type.bits == 16 && call.lane.execution->shader.hasMinimumPrecision)
    type.bits = 32;
  return type;
}

static uint64_t loadResult(const Call &call, const char *bytes) {
  Scalar type = call.site.resultType, stored = getStoredType(call, type);
  uint64_t value = stored.load(bytes);
  if (stored.bits == type.bits)
    return value;
  return type.isInteger() ? uint16_t(value)
                          : type.fromDouble(stored.toDouble(value));
}

static void storeOperand(const Call &call, char *bytes, unsigned index) {
  Scalar type = call.getType(index), stored = getStoredType(call, type);
  uint64_t value = call.operands[index];
  if (stored.bits != type.bits && !type.isInteger())
    value = stored.fromDouble(type.toDouble(value));
  else if (stored.bits != type.bits && call.getSigned(index) < 0)
    call.fail("the store does not say whether its minimum-precision integer "
              "has a sign");
  stored.store(bytes, value);
}

static void loadMasked(Call &call, Resource &buffer, unsigned mask) {
  unsigned size = getStoredType(call, call.site.resultType).getBytes();
  call.results[4] = fullyMapped;
  for (unsigned lane = 0; lane < 4; ++lane) {
    if (!(mask >> lane & 1))
      continue;
    const char *bytes = findBytes(call, buffer, 1, lane * size, size);
    call.results[lane] = bytes ? loadResult(call, bytes) : 0;
    if (!bytes && getByteAddress(call, buffer, 1, lane * size, size) + size <=
                      buffer.data.size())
      call.results[4] = notFullyMapped;
  }
}

static void rawBufferLoad(Call &call) {
  loadMasked(call, call.getResource(0), call.operands[3]);
}

static void bufferLoad(Call &call) {
  Resource &buffer = call.getResource(0);
  if (buffer.kind == Kind::TypedBuffer)
    return loadTexel(call, buffer, findTexel(call, buffer, 1));
  // It has no mask, so what follows the element is not meant.
  int64_t lanes = 4, stride = call.getHandle(0).range.bytes;
  if (buffer.kind == Kind::StructuredBuffer)
    lanes = std::clamp<int64_t>(
        (stride - int64_t(call.operands[2])) /
            getStoredType(call, call.site.resultType).getBytes(),
        1, 4);
  loadMasked(call, buffer, (1 << lanes) - 1);
}

static void bufferStore(Call &call) {
  Resource *buffer = call.getWritable();
  if (!buffer)
    return;
  if (buffer->kind == Kind::TypedBuffer)
    return storeTexel(call, *buffer, findTexel(call, *buffer, 1), 3);
  uint64_t mask = call.operands[7];
  if (!isMask_64(mask) || mask > 0xF)
    call.fail("the mask must be x, xy, xyz or xyzw");
  unsigned size = getStoredType(call, call.getType(3)).getBytes();
  for (unsigned lane = 0; mask >> lane; ++lane)
    if (char *bytes = findBytes(call, *buffer, 1, lane * size, size))
      storeOperand(call, bytes, 3 + lane);
}

static void cbufferLoadLegacy(Call &call) {
  constexpr unsigned rowBytes = 16;
  const Resource &buffer = call.getResource(0);
  uint64_t start = call.operands[1] * rowBytes;
  if (start >= call.getHandle(0).range.bytes)
    call.fail("row " + Twine(call.operands[1]) + " of " + buffer.name +
              " lies past its declared size");
  std::string row = StringRef(buffer.data).substr(start, rowBytes).str();
  row.resize(rowBytes);
  unsigned size = getStoredType(call, call.site.resultType).getBytes();
  for (unsigned lane = 0; lane < rowBytes / size; ++lane)
    call.results[lane] = loadResult(call, &row[lane * size]);
}

static void bufferUpdateCounter(Call &call) {
  if (!call.getHandle(0).range.hasCounter)
    call.fail(call.getResource(0).name + " is declared without a counter");
  Resource *buffer = call.getWritable();
  if (!buffer)
    return;
  uint64_t before = Scalar().load(buffer->counter.data());
  uint64_t after = before + call.getSigned(1);
  Scalar().store(buffer->counter.data(), after);
  call.results[0] = call.getSigned(1) > 0 ? before : after;
}

static char *findAtomic(const Call &call, unsigned first) {
  Resource *resource = call.getWritable();
  if (!resource)
    return nullptr;
  unsigned size = call.site.resultType.getBytes();
  if (resource->kind != Kind::TypedBuffer && resource->kind != Kind::Texture)
    return findBytes(call, *resource, first, 0, size);
  if (resource->format.getBytes() != size)
    call.fail("the texels of " + resource->name + " have another size");
  return findTexel(call, *resource, first);
}

static uint64_t combine(const Call &call, uint64_t old) {
  enum { Add, And, Or, Xor, IMin, IMax, UMin, UMax, Exchange };
  uint64_t value = call.operands[5];
  int64_t signedOld = SignExtend64(old, call.site.resultType.bits);
  switch (call.operands[1]) {
  case Add:
    return old + value;
  case And:
    return old & value;
  case Or:
    return old | value;
  case Xor:
    return old ^ value;
  case IMin:
    return std::min(signedOld, call.getSigned(5));
  case IMax:
    return std::max(signedOld, call.getSigned(5));
  case UMin:
    return std::min(old, value);
  case UMax:
    return std::max(old, value);
  case Exchange:
    return value;
  }
  call.fail("unknown atomic operation");
}

static void atomicBinOp(Call &call) {
  if (char *bytes = findAtomic(call, 2)) {
    call.results[0] = call.site.resultType.load(bytes);
    call.site.resultType.store(bytes, combine(call, call.results[0]));
  }
}

static void atomicCompareExchange(Call &call) {
  if (char *bytes = findAtomic(call, 1)) {
    call.results[0] = call.site.resultType.load(bytes);
    if (call.results[0] == call.operands[4])
      call.site.resultType.store(bytes, call.operands[5]);
  }
}

static void checkAccessFullyMapped(Call &call) {
  if (call.operands[0] != fullyMapped && call.operands[0] != notFullyMapped)
    call.fail("the operand is not the status of a load");
  call.results[0] = call.operands[0] == fullyMapped;
}

ArrayRef<Operation> runner::getBufferOperations() {
  static constexpr Operation operations[] = {
      {59, 2, cbufferLoadLegacy},
      {68, 3, bufferLoad, Scope::Memory},
      {69, 8, bufferStore, Scope::Memory},
      {70, 2, bufferUpdateCounter, Scope::Memory},
      {71, 1, checkAccessFullyMapped},
      {78, 6, atomicBinOp, Scope::Memory},
      {79, 6, atomicCompareExchange, Scope::Memory},
      {139, 5, rawBufferLoad, Scope::Memory},
      {140, 9, bufferStore, Scope::Memory},
  };
  return operations;
}
