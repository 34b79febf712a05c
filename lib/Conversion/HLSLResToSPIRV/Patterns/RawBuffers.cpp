// A raw buffer is an array of words; other widths are put together from them.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

/// A lower bound for the zero bits at the end of a converted value.
static unsigned countKnownZeros(Value value, unsigned depth = 4) {
  if (std::optional<uint64_t> bits = getConstantBits(value))
    return std::min(llvm::countr_zero(*bits), 32);
  Operation *op = value.getDefiningOp();
  if (!op || !depth)
    return 0;
  auto zeros = [&](unsigned index) {
    return countKnownZeros(op->getOperand(index), depth - 1);
  };
  if (isa<spirv::IAddOp, spirv::ISubOp, spirv::BitwiseOrOp>(op))
    return std::min(zeros(0), zeros(1));
  if (isa<spirv::IMulOp, spirv::BitwiseAndOp>(op))
    return std::max(zeros(0), zeros(1));
  if (isa<spirv::ShiftLeftLogicalOp>(op))
    return zeros(0) + getConstantBits(op->getOperand(1)).value_or(0) % 32;
  return 0;
}

namespace {
/// The words of a raw buffer from one byte offset on.
class RawAccess {
public:
  RawAccess(Lowering &l, PathOpInterface op)
      : l(l), buffer(l.get(op.getRoot())), offset(getFirstStep(l, op)),
        isWordAligned(countKnownZeros(offset) >= 2) {}

  /// The word that holds the byte at `bytes` past the offset.
  Value pointAtByte(unsigned bytes) {
    Value index = bytes % 4 && !isWordAligned ? toWords(add(offset, bytes))
                                              : add(toWords(offset), bytes / 4);
    return pointInto(l, buffer, {l.word(0), index});
  }

  /// The position of that byte's lowest bit in its word.
  Value getShift(unsigned bytes) {
    if (isWordAligned)
      return l.word(bytes % 4 * 8);
    Value byte = l.apply<spirv::BitwiseAndOp>({add(offset, bytes), l.word(3)});
    return l.apply<spirv::ShiftLeftLogicalOp>({byte, l.word(3)});
  }

  /// Whether whole words hold a value of this type.
  bool coversWords(Type type) const {
    unsigned width = getScalarWidth(type);
    return width >= 32 ||
           (isWordAligned && width * getNumLanes(type) % 32 == 0);
  }

private:
  Value add(Value value, unsigned amount) {
    if (std::optional<uint64_t> bits = getConstantBits(value))
      return l.word(*bits + amount);
    return amount ? l.apply<spirv::IAddOp>({value, l.word(amount)}) : value;
  }

  Value toWords(Value bytes) {
    if (std::optional<uint64_t> bits = getConstantBits(bytes))
      return l.word(*bits / 4);
    return l.apply<spirv::ShiftRightLogicalOp>({bytes, l.word(2)});
  }

  Lowering &l;
  Value buffer;
  Value offset;
  bool isWordAligned;
};
} // namespace

LogicalResult lowerRawLoad(Lowering &l, BufferLoadOp op) {
  Type type = l.resultType;
  if (isBool(type))
    return l.refuse("memory holds a bool as 'i32'");
  RawAccess access(l, op);
  unsigned width = getScalarWidth(type);
  auto loadWords = [&](Type part, unsigned start) {
    SmallVector<Value, 4> words;
    for (unsigned i : llvm::seq(width * getNumLanes(part) / 32))
      words.push_back(
          l.load(access.pointAtByte(start + 4 * i), op.getIsVolatile()));
    return l.bitcast(l.construct(words), part);
  };
  if (width * getNumLanes(type) <= 128 && access.coversWords(type))
    return l.replace(loadWords(type, 0));

  Type scalar = getElementTypeOrSelf(type);
  SmallVector<Value, 4> lanes;
  for (unsigned lane : llvm::seq(getNumLanes(type))) {
    unsigned start = lane * width / 8;
    if (width == 64) {
      lanes.push_back(loadWords(scalar, start));
      continue;
    }
    Value word = l.load(access.pointAtByte(start), op.getIsVolatile());
    Value shift = access.getShift(start);
    if (getConstantBits(shift) != 0u)
      word = l.apply<spirv::ShiftRightLogicalOp>({word, shift});
    lanes.push_back(
        l.extract(l.bitcast(word, getVectorOf(scalar, 32 / width)), 0));
  }
  return l.replace(l.construct(lanes));
}

/// Another thread may be writing the rest of the word, so both steps are
/// atomic.
static void storePartOfWord(Lowering &l, RawAccess &access, Value value,
                            unsigned start) {
  unsigned width = getScalarWidth(value.getType());
  Value mask = l.word(llvm::maskTrailingOnes<uint32_t>(width));
  Value repeated = l.bitcast(l.splat(value, 32 / width), mask.getType());
  Value pointer = access.pointAtByte(start);
  mask = l.apply<spirv::ShiftLeftLogicalOp>({mask, access.getShift(start)});
  emitAtomic(l, AtomicKind::And, pointer, l.apply<spirv::NotOp>(mask));
  emitAtomic(l, AtomicKind::Or, pointer,
             l.apply<spirv::BitwiseAndOp>({repeated, mask}));
}

LogicalResult lowerRawStore(Lowering &l, BufferStoreOp op) {
  Value value = l.get(op.getValue());
  Type type = value.getType();
  if (isBool(type))
    return l.refuse("memory holds a bool as 'i32'");
  RawAccess access(l, op);
  unsigned width = getScalarWidth(type);
  auto storeWords = [&](Value part, unsigned start) {
    unsigned count = width * getNumLanes(part.getType()) / 32;
    Value words = l.bitcast(part, getVectorOf(l.builder.getI32Type(), count));
    for (unsigned i : llvm::seq(count)) {
      Value pointer = access.pointAtByte(start + 4 * i);
      l.store(pointer, l.extract(words, i), op.getIsVolatile());
    }
  };
  if (width * getNumLanes(type) <= 128 && access.coversWords(type)) {
    storeWords(value, 0);
    return l.erase();
  }
  for (auto [lane, scalar] : llvm::enumerate(l.extractAll(value))) {
    if (width == 64)
      storeWords(scalar, lane * 8);
    else
      storePartOfWord(l, access, scalar, lane * width / 8);
  }
  return l.erase();
}

LogicalResult lowerRawAtomic(Lowering &l, BufferAtomicOp op) {
  if (getScalarWidth(l.resultType) != 32)
    return l.refuse("a raw buffer is an array of 32-bit words on Vulkan; use a "
                    "structured buffer for 64-bit atomics");
  return l.replace(emitAtomic(l, op.getKind(), RawAccess(l, op).pointAtByte(0),
                              l.get(op.getValue()), l.get(op.getCompare())));
}

} // namespace mlir::hlslres::spirv_lowering
