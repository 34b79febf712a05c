// Turns the accesses of the memref dialect into hlslres.

#include "Elements.h"
#include "Patterns.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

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

struct Accesses {
  static Replacement rewrite(ImplicitLocOpBuilder &builder, memref::LoadOp op) {
    std::optional<View> view = View::find(op.getMemRef());
    if (!view)
      return failure();
    return replaceWith(
        loadElement(builder, *view, op.getIndices(), op.getType()));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::StoreOp op) {
    std::optional<View> view = View::find(op.getMemRef());
    if (!view)
      return failure();
    storeElement(builder, *view, op.getIndices(), op.getValue());
    return SmallVector<Value>();
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder, memref::CopyOp op) {
    std::optional<View> source = View::find(op.getSource());
    std::optional<View> target = View::find(op.getTarget());
    if (!source || !target)
      return failure();
    Type type = op.getSource().getType().getElementType();
    SmallVector<Value> zeros(source->sizes.size(), createIndex(builder, 0));
    SmallVector<Value> ones(source->sizes.size(), createIndex(builder, 1));
    scf::buildLoopNest(builder, builder.getLoc(), zeros, source->sizes, ones,
                       [&](OpBuilder &, Location, ValueRange indices) {
                         storeElement(
                             builder, *target, indices,
                             loadElement(builder, *source, indices, type));
                       });
    return SmallVector<Value>();
  }

  static Replacement rewrite(ImplicitLocOpBuilder &, memref::PrefetchOp) {
    return SmallVector<Value>();
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::AtomicRMWOp op) {
    std::optional<View> view = View::find(op.getMemref());
    if (!view || !canUpdate(*view))
      return failure();
    auto compute = [&](Value old) -> Value {
      if (op.getKind() == arith::AtomicRMWKind::assign)
        return op.getValue();
      return arith::getReductionOp(op.getKind(), builder, builder.getLoc(), old,
                                   op.getValue());
    };
    return replaceWith(updateElement(
        builder, *view, op.getIndices(),
        {op.getType(), compute, getAtomicKind(op.getKind()), op.getValue()}));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::GenericAtomicRMWOp op) {
    std::optional<View> view = View::find(op.getMemref());
    if (!view || !canUpdate(*view))
      return failure();
    auto compute = [&](Value old) {
      return inlineCopy(builder, op.getAtomicBody().front(), old);
    };
    return replaceWith(updateElement(builder, *view, op.getIndices(),
                                     {op.getType(), compute}));
  }
};

} // namespace

void from_gpu::populateAccessPatterns(RewritePatternSet &patterns) {
  addFamily<Accesses, memref::LoadOp, memref::StoreOp, memref::CopyOp,
            memref::PrefetchOp, memref::AtomicRMWOp,
            memref::GenericAtomicRMWOp>(patterns, "gpu-access");
}
