// Turns ids, barriers and operations across threads into hlslres.

#include "Patterns.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

using Predicate = arith::CmpIPredicate;
using Reduction = gpu::AllReduceOperation;

static Replacement getId(ImplicitLocOpBuilder &builder, SystemValue kind,
                         std::optional<gpu::Dimension> axis = std::nullopt) {
  Value id = SystemValueOp::create(builder, kind);
  if (axis)
    id = vector::ExtractOp::create(builder, id, int64_t(*axis));
  return replaceWith(castInteger(builder, id, builder.getIndexType()));
}

static WaveReduction getWaveReduction(Reduction kind) {
  constexpr std::pair<Reduction, WaveReduction> kinds[] = {
      {Reduction::MUL, WaveReduction::Product},
      {Reduction::MINUI, WaveReduction::UMin},
      {Reduction::MINSI, WaveReduction::SMin},
      {Reduction::MINNUMF, WaveReduction::FMin},
      {Reduction::MINIMUMF, WaveReduction::FMin},
      {Reduction::MAXUI, WaveReduction::UMax},
      {Reduction::MAXSI, WaveReduction::SMax},
      {Reduction::MAXNUMF, WaveReduction::FMax},
      {Reduction::MAXIMUMF, WaveReduction::FMax},
      {Reduction::AND, WaveReduction::And},
      {Reduction::OR, WaveReduction::Or},
      {Reduction::XOR, WaveReduction::Xor}};
  for (auto [from, to] : kinds)
    if (from == kind)
      return to;
  return WaveReduction::Sum;
}

/// The threads in a group of the kernel around `op`, if it is in one.
static std::optional<int64_t> countThreads(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  for (auto entry : function->getBlock()->getOps<EntryPointOp>())
    if (entry.getFunction() == function.getName() && entry.getThreads())
      return llvm::product_of(*entry.getThreads(), int64_t(1));
  return std::nullopt;
}

namespace {

struct Ids {
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::ThreadIdOp op) {
    return getId(b, SystemValue::GroupThreadId, op.getDimension());
  }
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::BlockIdOp op) {
    return getId(b, SystemValue::GroupId, op.getDimension());
  }
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::GlobalIdOp op) {
    return getId(b, SystemValue::DispatchThreadId, op.getDimension());
  }
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::LaneIdOp) {
    return getId(b, SystemValue::LaneIndex);
  }
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::SubgroupSizeOp) {
    return getId(b, SystemValue::LaneCount);
  }
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::SubgroupIdOp) {
    return getId(b, SystemValue::WaveIndex);
  }
  static Replacement rewrite(ImplicitLocOpBuilder &b, gpu::NumSubgroupsOp) {
    return getId(b, SystemValue::WaveCount);
  }
};

struct Workgroup {
  static Replacement rewrite(ImplicitLocOpBuilder &builder, gpu::BarrierOp) {
    BarrierOp::create(builder, BarrierFlags::GroupMemory |
                                   BarrierFlags::DeviceMemory |
                                   BarrierFlags::GroupSync);
    return SmallVector<Value>();
  }

  static Value combine(ImplicitLocOpBuilder &builder, gpu::AllReduceOp op,
                       Value lhs, Value rhs) {
    if (op.getOp())
      return vector::makeArithReduction(builder, builder.getLoc(),
                                        gpu::convertReductionKind(*op.getOp()),
                                        lhs, rhs);
    return inlineCopy(builder, op.getBody().front(), {lhs, rhs});
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             gpu::AllReduceOp op) {
    std::optional<int64_t> count = countThreads(op);
    Type type = op.getType();
    if (!count || !hlslres::detail::isNumeric(type) ||
        !(op.getOp() || op.getBody().hasOneBlock()))
      return failure();
    Value partial =
        declareGlobal(builder, "partial", MemorySpace::Groupshared,
                      ArrayType::get(op.getContext(), *count, type));
    auto read = [&](OpFoldResult index) -> Value {
      return LoadOp::create(builder, type, partial, index);
    };
    auto wait = [&] {
      BarrierOp::create(builder,
                        BarrierFlags::GroupMemory | BarrierFlags::GroupSync);
    };
    Value self = SystemValueOp::create(builder, SystemValue::GroupIndex);
    StoreOp::create(builder, op.getValue(), partial, OpFoldResult(self));
    wait();
    for (int64_t left = *count; left > 1; left -= left / 2) {
      auto step = scf::IfOp::create(
          builder, arith::CmpIOp::create(builder, Predicate::ult, self,
                                         createWord(builder, left / 2)));
      builder.setInsertionPointToStart(step.thenBlock());
      Value own = read(self);
      Value other = arith::AddIOp::create(builder, self,
                                          createWord(builder, left - left / 2));
      StoreOp::create(builder, combine(builder, op, own, read(other)), partial,
                      OpFoldResult(self));
      builder.setInsertionPointAfter(step);
      wait();
    }
    Value result = read(builder.getIndexAttr(0));
    // A loop may come back here and store before all have read.
    wait();
    return replaceWith(result);
  }
};

struct Subgroup {
  /// Size and stride are powers of two, so each step pairs the lanes off.
  static Value reduceCluster(ImplicitLocOpBuilder &builder,
                             gpu::SubgroupReduceOp op) {
    Value self = SystemValueOp::create(builder, SystemValue::LaneIndex);
    Value value = op.getValue();
    for (uint64_t step = 1; step < *op.getClusterSize(); step *= 2) {
      Value partner = arith::XOrIOp::create(
          builder, self,
          createWord(builder, int32_t(step * op.getClusterStride())));
      value = vector::makeArithReduction(
          builder, builder.getLoc(), gpu::convertReductionKind(op.getOp()),
          value, WaveReadLaneOp::create(builder, value, partner));
    }
    return value;
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             gpu::SubgroupReduceOp op) {
    Value value = op.getValue();
    Type type = value.getType();
    Reduction kind = op.getOp();
    if (!hlslres::detail::isNumeric(type))
      return failure();
    if (op.getClusterSize())
      return replaceWith(reduceCluster(builder, op));
    if (type.isInteger(1) && (kind == Reduction::AND || kind == Reduction::OR))
      return replaceWith(WaveVoteOp::create(
          builder, kind == Reduction::AND ? WaveVote::All : WaveVote::Any,
          value));
    if (getElementTypeOrSelf(type).isInteger(1)) {
      // With its sign extended, a bit keeps both its orders.
      value = arith::ExtSIOp::create(builder, getStoredType(type), value);
      value = WaveReduceOp::create(builder, value.getType(),
                                   getWaveReduction(kind), value);
      return replaceWith(castInteger(builder, value, type));
    }

    Value result =
        WaveReduceOp::create(builder, type, getWaveReduction(kind), value);
    if (kind != Reduction::MINIMUMF && kind != Reduction::MAXIMUMF)
      return replaceWith(result);
    // HLSL skips NaN, where these return it. A sum keeps it.
    auto takeNaN = [&](Value tested, Value otherwise) -> Value {
      Value isNaN = arith::CmpFOp::create(builder, arith::CmpFPredicate::UNO,
                                          tested, tested);
      return arith::SelectOp::create(builder, isNaN, tested, otherwise);
    };
    Value zero = arith::ConstantOp::create(builder, builder.getZeroAttr(type));
    Value poisoned = WaveReduceOp::create(builder, type, WaveReduction::Sum,
                                          takeNaN(value, zero));
    return replaceWith(takeNaN(poisoned, result));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             gpu::SubgroupBroadcastOp op) {
    if (!hlslres::detail::isNumeric(getStoredType(op.getType())))
      return failure();
    Value value =
        castInteger(builder, op.getSrc(), getStoredType(op.getType()));
    if (op.getLane())
      value = WaveReadLaneOp::create(builder, value, op.getLane());
    else
      value = WaveReadFirstLaneOp::create(builder, value);
    return replaceWith(castInteger(builder, value, op.getType()));
  }

  /// The value of lane `source`, and whether that is below `width`.
  static Replacement readLane(ImplicitLocOpBuilder &builder, Value value,
                              Value self, Value source, Value width) {
    if (!hlslres::detail::isNumeric(value.getType()))
      return failure();
    Value isValid =
        arith::CmpIOp::create(builder, Predicate::ult, source, width);
    source = arith::SelectOp::create(builder, isValid, source, self);
    return SmallVector<Value>{WaveReadLaneOp::create(builder, value, source),
                              isValid};
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder, gpu::ShuffleOp op) {
    Value self = SystemValueOp::create(builder, SystemValue::LaneIndex);
    Value source = op.getOffset();
    if (op.getMode() == gpu::ShuffleMode::XOR)
      source = arith::XOrIOp::create(builder, self, source);
    else if (op.getMode() == gpu::ShuffleMode::UP)
      source = arith::SubIOp::create(builder, self, source);
    else if (op.getMode() == gpu::ShuffleMode::DOWN)
      source = arith::AddIOp::create(builder, self, source);
    return readLane(builder, op.getValue(), self, source, op.getWidth());
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder, gpu::RotateOp op) {
    Value self = SystemValueOp::create(builder, SystemValue::LaneIndex);
    Value width = createWord(builder, op.getWidth());
    Value next = arith::AddIOp::create(builder, self,
                                       createWord(builder, op.getOffset()));
    Value source = arith::RemUIOp::create(builder, next, width);
    Value isInside =
        arith::CmpIOp::create(builder, Predicate::ult, self, width);
    return readLane(builder, op.getValue(), self,
                    arith::SelectOp::create(builder, isInside, source, self),
                    width);
  }
};

} // namespace

void from_gpu::populateThreadPatterns(RewritePatternSet &patterns) {
  using namespace gpu;
  addFamily<Ids, ThreadIdOp, BlockIdOp, GlobalIdOp, LaneIdOp, SubgroupSizeOp,
            SubgroupIdOp, NumSubgroupsOp>(patterns, "gpu-id");
  addFamily<Workgroup, gpu::BarrierOp, AllReduceOp>(patterns, "gpu-workgroup");
  addFamily<Subgroup, SubgroupReduceOp, SubgroupBroadcastOp, ShuffleOp,
            RotateOp>(patterns, "gpu-subgroup");
}
