// Turns memref allocations, views and accesses into hlslres.

#include "View.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

static SmallVector<Value> toValues(ImplicitLocOpBuilder &builder,
                                   ArrayRef<OpFoldResult> parts) {
  return llvm::map_to_vector(parts, [&](OpFoldResult part) {
    auto value = dyn_cast<Value>(part);
    return value ? value : createIndex(builder, *getConstantIntValue(part));
  });
}

static OpFoldResult getStep(ImplicitLocOpBuilder &builder, const View &view,
                            ValueRange indices) {
  return convert(builder, view.getPosition(builder, indices),
                 builder.getI32Type());
}

static Value load(ImplicitLocOpBuilder &builder, const View &view,
                  ValueRange indices, Type type) {
  OpFoldResult step = getStep(builder, view, indices);
  Type stored = getStoredType(type);
  if (isa<RefType>(view.root.getType()))
    return convert(builder, LoadOp::create(builder, stored, view.root, step),
                   type);
  return convert(builder,
                 BufferLoadOp::create(builder, stored, view.root, step), type);
}

static void store(ImplicitLocOpBuilder &builder, const View &view,
                  ValueRange indices, Value value) {
  OpFoldResult step = getStep(builder, view, indices);
  value = convert(builder, value, getStoredType(value.getType()));
  if (isa<RefType>(view.root.getType()))
    StoreOp::create(builder, value, view.root, step);
  else
    BufferStoreOp::create(builder, value, view.root, step);
}

static std::optional<AtomicKind> getAtomicKind(arith::AtomicRMWKind kind) {
  using From = arith::AtomicRMWKind;
  constexpr std::pair<From, AtomicKind> kinds[] = {
      {From::addi, AtomicKind::Add},       {From::andi, AtomicKind::And},
      {From::ori, AtomicKind::Or},         {From::xori, AtomicKind::Xor},
      {From::mins, AtomicKind::SMin},      {From::maxs, AtomicKind::SMax},
      {From::minu, AtomicKind::UMin},      {From::maxu, AtomicKind::UMax},
      {From::assign, AtomicKind::Exchange}};
  for (auto [from, to] : kinds)
    if (from == kind)
      return to;
  return std::nullopt;
}

namespace {

struct Allocations {
  template <typename AllocOp>
  static Replacement rewrite(ImplicitLocOpBuilder &builder, AllocOp op) {
    MemRefType type = op.getType();
    return replaceWith(
        allocate(builder, type,
                 gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type)
                     ? MemorySpace::Groupshared
                     : MemorySpace::Local));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::GetGlobalOp op) {
    auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
        op, op.getNameAttr());
    if (!global.getConstantInitValue())
      return failure();
    return replaceWith(allocate(builder, op.getType(), MemorySpace::Static,
                                global.getConstantInitValue()));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &, memref::DeallocOp) {
    return SmallVector<Value>();
  }
};

struct Views {
  template <typename ViewOp>
  static Replacement rewrite(ImplicitLocOpBuilder &builder, ViewOp op) {
    std::optional<View> view = View::find(op->getOperand(0));
    if (!view || !isa<MemRefType>(op.getType()))
      return failure();
    reshape(builder, op, *view);
    return replaceWith(view->toMemRef(builder, op.getType()));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &, memref::DimOp op) {
    std::optional<View> view = View::find(op.getSource());
    std::optional<int64_t> dimension = op.getConstantIndex();
    if (!view || !dimension || size_t(*dimension) >= view->sizes.size())
      return failure();
    return replaceWith(view->sizes[*dimension]);
  }

  /// A cast changes nothing.
  static void reshape(ImplicitLocOpBuilder &, Operation *, View &) {}

  static void reshape(ImplicitLocOpBuilder &builder, memref::SubViewOp op,
                      View &view) {
    View part{view.root, view.getPosition(
                             builder, toValues(builder, op.getMixedOffsets()))};
    SmallVector<Value> sizes = toValues(builder, op.getMixedSizes());
    SmallVector<Value> steps = toValues(builder, op.getMixedStrides());
    llvm::SmallBitVector dropped = op.getDroppedDims();
    for (size_t dimension : llvm::seq(sizes.size())) {
      if (dropped[dimension])
        continue;
      part.sizes.push_back(sizes[dimension]);
      part.strides.push_back(builder.createOrFold<arith::MulIOp>(
          view.strides[dimension], steps[dimension]));
    }
    view = part;
  }

  static void reshape(ImplicitLocOpBuilder &builder,
                      memref::ReinterpretCastOp op, View &view) {
    view = {view.root, toValues(builder, op.getMixedOffsets()).front(),
            toValues(builder, op.getMixedSizes()),
            toValues(builder, op.getMixedStrides())};
  }

  static void reshape(ImplicitLocOpBuilder &builder, memref::ExpandShapeOp op,
                      View &view) {
    View result = View::packed(builder, view.root,
                               toValues(builder, op.getMixedOutputShape()));
    result.offset = view.offset;
    for (auto [group, outer] :
         llvm::zip(op.getReassociationIndices(), view.strides)) {
      Value stride = outer;
      for (int64_t dimension : llvm::reverse(group)) {
        result.strides[dimension] = stride;
        stride = builder.createOrFold<arith::MulIOp>(stride,
                                                     result.sizes[dimension]);
      }
    }
    view = result;
  }

  static void reshape(ImplicitLocOpBuilder &builder, memref::CollapseShapeOp op,
                      View &view) {
    View result{view.root, view.offset};
    for (const ReassociationIndices &group : op.getReassociationIndices()) {
      Value size = createIndex(builder, 1), stride = view.strides[group.back()];
      for (int64_t dimension : group) {
        size = builder.createOrFold<arith::MulIOp>(size, view.sizes[dimension]);
        // The stride of a dimension of one element means nothing.
        if (op.getSrcType().getDimSize(dimension) != 1)
          stride = view.strides[dimension];
      }
      result.sizes.push_back(size);
      result.strides.push_back(stride);
    }
    view = result;
  }
};

struct Accesses {
  static Replacement rewrite(ImplicitLocOpBuilder &builder, memref::LoadOp op) {
    std::optional<View> view = View::find(op.getMemRef());
    return replaceWith(
        view ? load(builder, *view, op.getIndices(), op.getType()) : Value());
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::StoreOp op) {
    std::optional<View> view = View::find(op.getMemRef());
    if (!view)
      return failure();
    store(builder, *view, op.getIndices(), op.getValue());
    return SmallVector<Value>();
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::AtomicRMWOp op) {
    std::optional<View> view = View::find(op.getMemref());
    std::optional<AtomicKind> kind = getAtomicKind(op.getKind());
    if (!view || !kind ||
        !(op.getType().isInteger(32) || op.getType().isInteger(64)))
      return failure();
    auto ref = dyn_cast<RefType>(view->root.getType());
    if (ref && ref.getSpace() != MemorySpace::Groupshared)
      return failure();
    OpFoldResult step = getStep(builder, *view, op.getIndices());
    if (ref)
      return replaceWith(
          AtomicOp::create(builder, *kind, view->root, step, op.getValue()));
    return replaceWith(BufferAtomicOp::create(builder, *kind, view->root, step,
                                              op.getValue()));
  }
};

/// Vectors of one dimension, lane by lane along the memref's last dimension.
struct VectorAccesses {
  struct Row {
    Value memref;
    ValueRange indices;
    /// Set for a store.
    Value value;
    Value mask, padding;
    bool isInBounds = true;
  };

  static Replacement rewrite(ImplicitLocOpBuilder &builder, vector::LoadOp op) {
    return access(builder, op.getVectorType(), {op.getBase(), op.getIndices()});
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             vector::StoreOp op) {
    return access(builder, op.getVectorType(),
                  {op.getBase(), op.getIndices(), op.getValueToStore()});
  }

  template <typename TransferOp>
  static Replacement rewrite(ImplicitLocOpBuilder &builder, TransferOp op) {
    if (!op.getPermutationMap().isMinorIdentity())
      return failure();
    Row row{op.getBase(), op.getIndices(),        {}, op.getMask(),
            {},           !op.hasOutOfBoundsDim()};
    if constexpr (std::is_same_v<TransferOp, vector::TransferReadOp>)
      row.padding = op.getPadding();
    else
      row.value = op.getVector();
    return access(builder, op.getVectorType(), row);
  }

  static Replacement access(ImplicitLocOpBuilder &builder, VectorType type,
                            const Row &row) {
    std::optional<View> view = View::find(row.memref);
    if (!view || view->sizes.empty() || type.getRank() != 1 ||
        type.isScalable() ||
        cast<MemRefType>(row.memref.getType()).getElementType() !=
            type.getElementType())
      return failure();
    SmallVector<Value> lanes;
    for (int64_t lane : llvm::seq(type.getNumElements()))
      llvm::append_range(
          lanes, accessLane(builder, *view, row, lane, type.getElementType()));
    if (row.value)
      return SmallVector<Value>();
    return replaceWith(vector::FromElementsOp::create(builder, type, lanes));
  }

  static SmallVector<Value> accessLane(ImplicitLocOpBuilder &builder,
                                       const View &view, const Row &row,
                                       int64_t lane, Type type) {
    SmallVector<Value> indices(row.indices);
    indices.back() = builder.createOrFold<arith::AddIOp>(
        indices.back(), createIndex(builder, lane));
    auto run = [&]() -> SmallVector<Value> {
      if (!row.value)
        return {load(builder, view, indices, type)};
      store(builder, view, indices,
            vector::ExtractOp::create(builder, row.value, lane));
      return {};
    };
    if (row.isInBounds && !row.mask)
      return run();

    Value isActive = arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                           indices.back(), view.sizes.back());
    if (row.mask)
      isActive = arith::AndIOp::create(
          builder, isActive,
          vector::ExtractOp::create(builder, row.mask, lane));
    SmallVector<Value> padding(row.value ? 0 : 1, row.padding);
    auto branch = scf::IfOp::create(builder, ValueRange(padding).getTypes(),
                                    isActive, /*addThenBlock=*/true,
                                    /*addElseBlock=*/true);
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(branch.thenBlock());
    scf::YieldOp::create(builder, run());
    builder.setInsertionPointToStart(branch.elseBlock());
    scf::YieldOp::create(builder, padding);
    return branch.getResults();
  }
};

} // namespace

void from_gpu::populateMemoryPatterns(RewritePatternSet &patterns) {
  using namespace memref;
  MLIRContext *context = patterns.getContext();
  patterns.add<
      FamilyPattern<Allocations, AllocaOp, AllocOp, GetGlobalOp, DeallocOp>>(
      context, "gpu-allocation");
  patterns.add<FamilyPattern<Views, CastOp, MemorySpaceCastOp,
                             AssumeAlignmentOp, SubViewOp, ReinterpretCastOp,
                             ExpandShapeOp, CollapseShapeOp, DimOp>>(
      context, "gpu-view");
  patterns.add<
      FamilyPattern<Accesses, memref::LoadOp, memref::StoreOp, AtomicRMWOp>>(
      context, "gpu-access");
  patterns.add<FamilyPattern<VectorAccesses, vector::LoadOp, vector::StoreOp,
                             vector::TransferReadOp, vector::TransferWriteOp>>(
      context, "gpu-vector-access");
}
