// Turns the accesses of the vector dialect into those of hlslres. What cannot
// stay whole becomes one for each lane.

#include "Analysis/LaneShape.h"
#include "Elements.h"
#include "Patterns.h"
#include "WholeVectors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <map>

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

namespace {

using Position = ArrayRef<int64_t>;

/// Where a lane lies in the memref, and whether it is accessed.
struct Lane {
  SmallVector<Value> indices;
  Value isActive;
};

struct LaneAccess {
  Value memref;
  ValueRange indices;
  VectorType type;
  /// Null for a load.
  Value stored;
  /// A scalar or vector that gives the lanes which a load leaves out.
  Value padding;
};

struct VectorAccesses {
  static Value getAt(ImplicitLocOpBuilder &builder, Value value,
                     Position position) {
    if (!isa<VectorType>(value.getType()))
      return value;
    return vector::ExtractOp::create(builder, value, position);
  }

  static void advance(ImplicitLocOpBuilder &builder, Value &index,
                      int64_t steps) {
    index =
        builder.createOrFold<arith::AddIOp>(index, createIndex(builder, steps));
  }

  static void require(ImplicitLocOpBuilder &builder, Lane &lane,
                      Value condition) {
    lane.isActive =
        builder.createOrFold<arith::AndIOp>(condition, lane.isActive);
  }

  /// `place` moves a lane, which starts active and at the access's indices.
  static Replacement
  access(ImplicitLocOpBuilder &builder, const LaneAccess &whole,
         function_ref<void(Lane &, Position, const View &)> place) {
    std::optional<View> view = View::find(whole.memref);
    Type scalar = whole.type.getElementType();
    if (!view || !hasListableLanes(whole.type) ||
        cast<MemRefType>(whole.memref.getType()).getElementType() != scalar)
      return failure();

    SmallVector<Value> lanes;
    forEachPosition(whole.type.getShape(), [&](Position position) {
      Lane lane{whole.indices,
                arith::ConstantIntOp::create(builder, 1, /*width=*/1)};
      place(lane, position, *view);
      auto run = [&] {
        if (!whole.stored)
          return loadElement(builder, *view, lane.indices, scalar);
        storeElement(builder, *view, lane.indices,
                     getAt(builder, whole.stored, position));
        return Value();
      };
      auto skip = [&] {
        return whole.stored ? Value() : getAt(builder, whole.padding, position);
      };
      lanes.push_back(createBranch(builder, lane.isActive,
                                   whole.stored ? Type() : scalar, run, skip));
    });
    if (whole.stored)
      return SmallVector<Value>();
    return replaceWith(
        vector::FromElementsOp::create(builder, whole.type, lanes));
  }

  /// The vector's dimensions are the last ones of the memref.
  static Replacement accessBlock(ImplicitLocOpBuilder &builder,
                                 const LaneAccess &whole, Value mask = {}) {
    std::optional<View> view = View::find(whole.memref);
    if (view && !mask &&
        cast<MemRefType>(whole.memref.getType()).getElementType() ==
            whole.type) {
      if (!whole.stored)
        return replaceWith(
            loadElement(builder, *view, whole.indices, whole.type));
      storeElement(builder, *view, whole.indices, whole.stored);
      return SmallVector<Value>();
    }
    if (whole.type.getRank() > int64_t(whole.indices.size()))
      return failure();
    return access(builder, whole, [&](Lane &lane, Position at, const View &) {
      for (auto [index, steps] :
           llvm::zip(llvm::reverse(lane.indices), llvm::reverse(at)))
        advance(builder, index, steps);
      if (mask)
        require(builder, lane, getAt(builder, mask, at));
    });
  }

  static Replacement accessScattered(ImplicitLocOpBuilder &builder,
                                     const LaneAccess &whole, Value offsets,
                                     Value mask) {
    if (whole.indices.empty())
      return failure();
    return access(builder, whole, [&](Lane &lane, Position at, const View &) {
      Value offset = castInteger(builder, getAt(builder, offsets, at),
                                 builder.getIndexType());
      lane.indices.back() =
          arith::AddIOp::create(builder, lane.indices.back(), offset);
      require(builder, lane, getAt(builder, mask, at));
    });
  }

  /// The active lanes lie side by side.
  static Replacement accessCompressed(ImplicitLocOpBuilder &builder,
                                      const LaneAccess &whole, Value mask) {
    if (whole.indices.empty())
      return failure();
    Value next = whole.indices.back();
    return access(builder, whole, [&](Lane &lane, Position at, const View &) {
      lane.indices.back() = next;
      require(builder, lane, getAt(builder, mask, at));
      advance(builder, next, 1);
      next = builder.createOrFold<arith::SelectOp>(lane.isActive, next,
                                                   lane.indices.back());
    });
  }

  static Replacement transfer(ImplicitLocOpBuilder &builder,
                              VectorTransferOpInterface op, Value stored,
                              Value padding) {
    auto place = [&](Lane &lane, Position at, const View &view) {
      // The mask follows the memref's order, and has no broadcast dimension.
      std::map<unsigned, int64_t> inMask;
      for (auto [own, target] :
           llvm::enumerate(op.getPermutationMap().getResults())) {
        auto dimension = dyn_cast<AffineDimExpr>(target);
        if (!dimension)
          continue;
        Value &index = lane.indices[dimension.getPosition()];
        advance(builder, index, at[own]);
        inMask[dimension.getPosition()] = at[own];
        if (!op.isDimInBounds(own))
          require(builder, lane,
                  builder.createOrFold<arith::CmpIOp>(
                      arith::CmpIPredicate::ult, index,
                      view.sizes[dimension.getPosition()]));
      }
      if (Value mask = op.getMask()) {
        SmallVector<int64_t> position(llvm::make_second_range(inMask));
        position.resize(cast<VectorType>(mask.getType()).getRank());
        require(builder, lane, getAt(builder, mask, position));
      }
    };
    // A broadcast dimension is read once.
    VectorType type = op.getVectorType();
    VectorType::Builder distinct(type);
    for (unsigned dimension : op.getPermutationMap().getBroadcastDims())
      distinct.setDim(dimension, 1);
    Replacement results = access(
        builder, {op.getBase(), op.getIndices(), distinct, stored, padding},
        place);
    if (failed(results) || stored)
      return results;
    return replaceWith(
        builder.createOrFold<vector::BroadcastOp>(type, results->front()));
  }

  template <typename OpT>
  static Replacement rewrite(ImplicitLocOpBuilder &builder, OpT op) {
    // MLIR's own patterns first make the mask an operand.
    if (isa<vector::MaskOp>(op->getParentOp()))
      return failure();
    Replacement whole = accessWholeCells(builder, op);
    return succeeded(whole) ? whole : convertOp(builder, op);
  }

  using Builder = ImplicitLocOpBuilder &;

  static Replacement convertOp(Builder b, vector::LoadOp op) {
    return accessBlock(b, {op.getBase(), op.getIndices(), op.getType()});
  }
  static Replacement convertOp(Builder b, vector::StoreOp op) {
    return accessBlock(b, describeStore(op, op.getIndices()));
  }
  static Replacement convertOp(Builder b, vector::MaskedLoadOp op) {
    return accessBlock(b, describeLoad(op, op.getIndices()), op.getMask());
  }
  static Replacement convertOp(Builder b, vector::MaskedStoreOp op) {
    return accessBlock(b, describeStore(op, op.getIndices()), op.getMask());
  }
  static Replacement convertOp(Builder b, vector::GatherOp op) {
    return accessScattered(b, describeLoad(op, op.getOffsets()),
                           op.getIndices(), op.getMask());
  }
  static Replacement convertOp(Builder b, vector::ScatterOp op) {
    return accessScattered(b, describeStore(op, op.getOffsets()),
                           op.getIndices(), op.getMask());
  }
  static Replacement convertOp(Builder b, vector::ExpandLoadOp op) {
    return accessCompressed(b, describeLoad(op, op.getIndices()), op.getMask());
  }
  static Replacement convertOp(Builder b, vector::CompressStoreOp op) {
    return accessCompressed(b, describeStore(op, op.getIndices()),
                            op.getMask());
  }
  static Replacement convertOp(Builder b, vector::TransferReadOp op) {
    return transfer(b, op, /*stored=*/{}, op.getPadding());
  }
  static Replacement convertOp(Builder b, vector::TransferWriteOp op) {
    return transfer(b, op, op.getVector(), /*padding=*/{});
  }

  template <typename OpT>
  static LaneAccess describeLoad(OpT op, ValueRange indices) {
    return {op.getBase(), indices, op.getVectorType(), {}, op.getPassThru()};
  }
  template <typename OpT>
  static LaneAccess describeStore(OpT op, ValueRange indices) {
    return {op.getBase(), indices, op.getVectorType(), op.getValueToStore()};
  }
};

} // namespace

void from_gpu::populateVectorAccessPatterns(RewritePatternSet &patterns) {
  using namespace vector;
  addFamily<VectorAccesses, vector::LoadOp, vector::StoreOp, MaskedLoadOp,
            MaskedStoreOp, GatherOp, ScatterOp, ExpandLoadOp, CompressStoreOp,
            TransferReadOp, TransferWriteOp>(patterns, "gpu-vector-access");
}
