// Joins loads or stores of neighbouring scalars in raw and structured buffers.

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "Handles.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILMERGEBUFFERACCESSESPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

using namespace to_dxil;

/// The operands of the four operations.
enum : unsigned { FirstValue = 3, StoreMask = 7, LoadMask = 3 };

/// How many earlier accesses one access is compared with.
static constexpr size_t windowSize = 16;

namespace {

/// The bytes that an access touches: from `base + start`, `count` scalars.
struct Span {
  Operation *op;
  /// The element of a structured buffer; null for a raw one.
  Value element;
  /// Null if the offset is a constant.
  Value base;
  int64_t start;
  unsigned count;
  Type scalar;
  bool isLoad;
  bool isWritable;

  unsigned getOffsetOperand() const { return element ? 2 : 1; }
  int64_t getScalarBytes() const { return scalar.getIntOrFloatBitWidth() / 8; }
  int64_t getEnd() const { return start + count * getScalarBytes(); }
  bool isComparable(const Span &other) const {
    return op->getOperand(0) == other.op->getOperand(0) &&
           element == other.element && base == other.base;
  }
  bool mayOverlap(const Span &other) const {
    return isWritable && other.isWritable &&
           (!isComparable(other) ||
            (start < other.getEnd() && other.start < getEnd()));
  }
  bool canJoin(const Span &other) const {
    return op->getName() == other.op->getName() && scalar == other.scalar &&
           isComparable(other) && count + other.count <= 4 &&
           (getEnd() == other.start || other.getEnd() == start);
  }
};

class Merger {
public:
  explicit Merger(ModuleOp module) : shapes(module) {}

  /// Returns the number of accesses that it saved.
  unsigned run(Block &block);

private:
  std::optional<Span> getSpan(Operation *op) const;
  bool add(Span span);

  HandleShapes shapes;
  /// The accesses that a later one may still join, in the block's order.
  SmallVector<Span> open;
};

} // namespace

/// One more than the last member that is read; none if the status is read.
static std::optional<unsigned> getNumRead(Operation *load) {
  unsigned count = 0;
  for (Operation *user : load->getUsers()) {
    auto extract = dyn_cast<LLVM::ExtractValueOp>(user);
    if (!extract || extract.getPosition()[0] > 3)
      return std::nullopt;
    count = std::max<unsigned>(count, extract.getPosition()[0] + 1);
  }
  return count;
}

std::optional<Span> Merger::getSpan(Operation *op) const {
  bool isLoad = isa<dxil::BufferLoadOp, dxil::RawBufferLoadOp>(op);
  if (!isLoad && !isa<dxil::BufferStoreOp, dxil::RawBufferStoreOp>(op))
    return std::nullopt;
  std::optional<dxil::ResourceShape> shape = shapes.lookup(op->getOperand(0));
  if (!shape || shape->isTyped() || shape->kind == dxil::ResourceKind::TBuffer)
    return std::nullopt;
  std::optional<unsigned> count;
  if (isLoad)
    count = getNumRead(op);
  else if (std::optional<uint64_t> mask =
               getConstant(op->getOperand(StoreMask));
           mask && llvm::isMask_64(*mask))
    count = llvm::popcount(*mask);
  if (!count || *count == 0)
    return std::nullopt;

  bool isRaw = shape->kind == dxil::ResourceKind::RawBuffer;
  Span span{op,
            isRaw ? Value() : op->getOperand(1),
            op->getOperand(isRaw ? 1 : 2),
            /*start=*/0,
            *count,
            cast<dxil::IntrinsicOpInterface>(op).getOverload(),
            isLoad,
            shape->registerClass == dxil::RegisterClass::UAV};
  if (std::optional<uint64_t> known = getConstant(span.base)) {
    span.base = {};
    span.start = int32_t(*known);
  } else if (auto sum = span.base.getDefiningOp<LLVM::AddOp>()) {
    if (std::optional<uint64_t> addend = getConstant(sum.getRhs())) {
      span.base = sum.getLhs();
      span.start = int32_t(*addend);
    }
  }
  return span;
}

static Value createInteger(Operation *before, unsigned width, int64_t value) {
  OpBuilder builder(before);
  Type type = builder.getIntegerType(width);
  return LLVM::ConstantOp::create(builder, before->getLoc(), type,
                                  builder.getIntegerAttr(type, value));
}

/// Erases the sum that only an access used which has since changed or gone.
static void eraseIfUnused(Value offset) {
  if (auto sum = offset.getDefiningOp<LLVM::AddOp>(); sum && sum->use_empty())
    sum.erase();
}

static void erase(const Span &span) {
  Value offset = span.op->getOperand(span.getOffsetOperand());
  span.op->erase();
  eraseIfUnused(offset);
}

/// Widens `kept` to cover `other` too.
static void widen(Span &kept, const Span &other) {
  kept.count += other.count;
  if (!isa<dxil::BufferLoadOp>(kept.op))
    kept.op->setOperand(kept.isLoad ? LoadMask : StoreMask,
                        createInteger(kept.op, 8, (1 << kept.count) - 1));
  if (kept.start < other.start)
    return;
  kept.start = other.start;
  Value offset = kept.base;
  if (!offset || kept.start != 0)
    offset = createInteger(kept.op, 32, kept.start);
  if (kept.base && kept.start != 0) {
    OpBuilder builder(kept.op);
    offset = LLVM::AddOp::create(builder, kept.op->getLoc(), kept.base, offset);
  }
  Value old = kept.op->getOperand(kept.getOffsetOperand());
  kept.op->setOperand(kept.getOffsetOperand(), offset);
  eraseIfUnused(old);
}

static void joinLoads(Span &earlier, const Span &later) {
  bool isAscending = earlier.start < later.start;
  for (Operation *user : (isAscending ? later : earlier).op->getUsers()) {
    auto extract = cast<LLVM::ExtractValueOp>(user);
    extract.setPosition(extract.getPosition()[0] +
                        (isAscending ? earlier : later).count);
  }
  later.op->replaceAllUsesWith(earlier.op);
  widen(earlier, later);
  erase(later);
}

static void joinStores(const Span &earlier, Span &later) {
  bool isAscending = earlier.start < later.start;
  SmallVector<Value, 4> values;
  for (const Span &span :
       {isAscending ? earlier : later, isAscending ? later : earlier})
    llvm::append_range(values,
                       span.op->getOperands().slice(FirstValue, span.count));
  later.op->setOperands(FirstValue, values.size(), values);
  widen(later, earlier);
  erase(earlier);
}

/// Returns whether `span` joined an open access. A load moves up to its
/// partner, and a store down to its partner.
bool Merger::add(Span span) {
  for (Span &earlier : llvm::reverse(open)) {
    if (!earlier.canJoin(span))
      continue;
    if (span.isLoad) {
      auto blocks = [&](const Span &other) {
        return !other.isLoad && other.mayOverlap(span);
      };
      if (std::any_of(&earlier, open.end(), blocks))
        break;
      joinLoads(earlier, span);
      return true;
    }
    auto blocks = [&](const Span &other) { return other.mayOverlap(earlier); };
    if (std::any_of(&earlier + 1, open.end(), blocks))
      break;
    joinStores(earlier, span);
    open.erase(&earlier);
    open.push_back(span);
    return true;
  }
  if (open.size() == windowSize)
    open.erase(open.begin());
  open.push_back(span);
  return false;
}

/// Whether `op` can neither see nor change a writable buffer.
static bool isIndependent(Operation *op) {
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return !load.getVolatile_();
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    return !store.getVolatile_();
  return isa<dxil::StoreOutputOp>(op) || isMemoryEffectFree(op);
}

unsigned Merger::run(Block &block) {
  unsigned numMerged = 0;
  open.clear();
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (std::optional<Span> span = getSpan(&op))
      numMerged += add(*span);
    else if (!open.empty() && !isIndependent(&op))
      llvm::erase_if(open, [](const Span &other) { return other.isWritable; });
  }
  return numMerged;
}

namespace {
struct MergeBufferAccessesPass
    : impl::DXILMergeBufferAccessesPassBase<MergeBufferAccessesPass> {
  void runOnOperation() override {
    Merger merger(getOperation());
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>())
      for (Block &block : function.getBody())
        numMerged += merger.run(block);
  }
};
} // namespace

} // namespace mlir::hlslres
