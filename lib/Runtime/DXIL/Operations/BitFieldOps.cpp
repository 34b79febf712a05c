// Bit fields, and bytes that are packed into a word.

#include "Runtime/DXIL/Runtime.h"

using namespace llvm;
using namespace runner;

namespace {

/// The width and the offset that an operation's operands start with. A field
/// ends at the top of the word at the latest.
struct BitField {
  explicit BitField(const Call &call) {
    unsigned bits = call.site.resultType.bits;
    offset = call.operands[1] % bits;
    width = std::min<unsigned>(call.operands[0] % bits, bits - offset);
  }

  uint64_t getMask() const {
    return maskTrailingOnes<uint64_t>(width) << offset;
  }

  unsigned width, offset;
};

} // namespace

template <bool IsSigned>
static void extractBitField(Call &call) {
  BitField field(call);
  uint64_t value = (call.operands[2] & field.getMask()) >> field.offset;
  call.results[0] =
      IsSigned && field.width ? SignExtend64(value, field.width) : value;
}

static void insertBitField(Call &call) {
  BitField field(call);
  call.results[0] = (call.operands[2] << field.offset & field.getMask()) |
                    (call.operands[3] & ~field.getMask());
}

static uint8_t getPackedByte(uint64_t word, unsigned index) {
  return word >> 8 * index;
}

/// A zero byte of the reference is masked. The sum saturates, as DXIL advises.
static void maskedSumOfDifferences(Call &call) {
  uint64_t sum = call.operands[2];
  for (unsigned index = 0; index < 4; ++index)
    if (int reference = getPackedByte(call.operands[0], index))
      sum += std::abs(reference - getPackedByte(call.operands[1], index));
  call.results[0] = std::min<uint64_t>(sum, UINT32_MAX);
}

static void unpackBytes(Call &call) {
  enum { Unsigned, Signed };
  if (call.operands[0] > Signed)
    call.fail("unknown mode");
  for (unsigned index = 0; index < 4; ++index) {
    uint8_t byte = getPackedByte(call.operands[1], index);
    call.results[index] = call.operands[0] == Signed ? int8_t(byte) : byte;
  }
}

/// Both clamps take signed values.
static void packBytes(Call &call) {
  constexpr std::pair<int64_t, int64_t> limitsOfMode[] = {
      {INT64_MIN, INT64_MAX}, {0, UINT8_MAX}, {INT8_MIN, INT8_MAX}};
  if (call.operands[0] >= std::size(limitsOfMode))
    call.fail("unknown mode");
  auto [least, greatest] = limitsOfMode[call.operands[0]];
  call.results[0] = 0;
  for (unsigned index = 0; index < 4; ++index) {
    uint8_t byte = std::clamp(call.getSigned(1 + index), least, greatest);
    call.results[0] |= uint64_t(byte) << 8 * index;
  }
}

ArrayRef<Operation> runner::getBitFieldOperations() {
  static constexpr Operation operations[] = {
      {50, 3, maskedSumOfDifferences}, {51, 3, extractBitField<true>},
      {52, 3, extractBitField<false>}, {53, 4, insertBitField},
      {219, 2, unpackBytes},           {220, 5, packBytes},
  };
  return operations;
}
