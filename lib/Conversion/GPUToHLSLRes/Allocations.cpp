// Turns memref allocations into variables.

#include "Analysis/LaneShape.h"
#include "Patterns.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

/// The array that holds a memref, if it can have one.
static ArrayType getArrayType(MemRefType type, Type cell) {
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
      !hlslres::detail::isNumeric(cell))
    return {};
  uint64_t count = countPositions(type.getShape());
  if (!llvm::isUInt<32>(count))
    return {};
  return ArrayType::get(type.getContext(), std::max<uint64_t>(count, 1), cell);
}

static Value viewWhole(ImplicitLocOpBuilder &builder, Value root,
                       MemRefType type) {
  auto sizes = llvm::map_to_vector(type.getShape(), [&](int64_t size) {
    return createIndex(builder, size);
  });
  return View::packed(builder, root, sizes).toMemRef(builder, type);
}

Value from_gpu::allocate(ImplicitLocOpBuilder &builder, Value memref,
                         MemorySpace space) {
  auto type = cast<MemRefType>(memref.getType());
  ArrayType array =
      getArrayType(type, MemRefUses(memref).getCellType(type.getElementType()));
  if (!array)
    return {};
  Value root = space == MemorySpace::Local
                   ? VariableOp::create(
                         builder, RefType::get(type.getContext(), array, space))
                   : declareGlobal(builder, "workgroup", space, array);
  return viewWhole(builder, root, type);
}

/// The numbers are those of NVVM and ROCDL. A space that is not known could be
/// shared between threads, so it gets no variable.
static std::optional<MemorySpace> getSpace(MemRefType type) {
  constexpr int64_t workgroup = 3, thread = 5;
  auto number = dyn_cast_or_null<IntegerAttr>(type.getMemorySpace());
  auto name = dyn_cast_or_null<gpu::AddressSpaceAttr>(type.getMemorySpace());
  if ((number && number.getValue() == workgroup) ||
      (name && name.getValue() == gpu::AddressSpace::Workgroup))
    return MemorySpace::Groupshared;
  if (!type.getMemorySpace() || (number && number.getValue() == thread) ||
      (name && name.getValue() == gpu::AddressSpace::Private))
    return MemorySpace::Local;
  return std::nullopt;
}

static Attribute listCells(DenseElementsAttr values, Type cell) {
  auto toCell = [&](Attribute value) -> Attribute {
    auto integer = dyn_cast<IntegerAttr>(value);
    if (!integer)
      return value;
    return IntegerAttr::get(
        cell, integer.getValue().zextOrTrunc(cell.getIntOrFloatBitWidth()));
  };
  return ArrayAttr::get(
      cell.getContext(),
      llvm::map_to_vector(values.getValues<Attribute>(), toCell));
}

namespace {

struct Allocations {
  template <typename AllocOp>
  static Replacement rewrite(ImplicitLocOpBuilder &builder, AllocOp op) {
    std::optional<MemorySpace> space = getSpace(op.getType());
    return replaceWith(space ? allocate(builder, op, *space) : Value());
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::GetGlobalOp op) {
    auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
        op, op.getNameAttr());
    if (getSpace(op.getType()) == MemorySpace::Groupshared &&
        (global.isExternal() || global.isUninitialized()))
      return replaceWith(share(builder, op));
    auto values =
        dyn_cast_or_null<DenseElementsAttr>(global.getConstantInitValue());
    Type cell = getStoredType(op.getType().getElementType());
    ArrayType array = getArrayType(op.getType(), cell);
    if (!values || values.empty() || !array || !cell.isIntOrFloat())
      return failure();
    Value root = declareGlobal(builder, "table", MemorySpace::Static, array,
                               listCells(values, cell));
    return replaceWith(viewWhole(builder, root, op.getType()));
  }

  /// All uses of a global of the workgroup reach one variable.
  static Value share(ImplicitLocOpBuilder &builder, memref::GetGlobalOp op) {
    std::string name = (op.getName() + ".shared").str();
    Operation *table = SymbolTable::getNearestSymbolTable(op);
    if (Operation *known = SymbolTable::lookupSymbolIn(table, name)) {
      auto variable = dyn_cast<GlobalOp>(known);
      return variable
                 ? viewWhole(builder, AddressOfOp::create(builder, variable),
                             op.getType())
                 : Value();
    }
    MemRefUses uses(op);
    table->walk([&](memref::GetGlobalOp other) {
      if (other.getName() == op.getName())
        uses.isAtomic |= MemRefUses(other).isAtomic;
    });
    ArrayType array = getArrayType(
        op.getType(), uses.getCellType(op.getType().getElementType()));
    if (!array)
      return {};
    return viewWhole(
        builder, declareGlobal(builder, name, MemorySpace::Groupshared, array),
        op.getType());
  }

  static Replacement rewrite(ImplicitLocOpBuilder &, memref::DeallocOp) {
    return SmallVector<Value>();
  }
};

/// Variables live as long as their function, so a scope means nothing.
struct DissolveScope : OpRewritePattern<memref::AllocaScopeOp> {
  explicit DissolveScope(MLIRContext *context) : OpRewritePattern(context) {
    setDebugName("gpu-allocation");
  }

  LogicalResult matchAndRewrite(memref::AllocaScopeOp op,
                                PatternRewriter &rewriter) const override {
    Operation *exit = op.getBody()->getTerminator();
    rewriter.inlineBlockBefore(op.getBody(), op);
    rewriter.replaceOp(op, exit->getOperands());
    rewriter.eraseOp(exit);
    return success();
  }
};

} // namespace

void from_gpu::populateAllocationPatterns(RewritePatternSet &patterns) {
  using namespace memref;
  MLIRContext *context = patterns.getContext();
  patterns.add<
      FamilyPattern<Allocations, AllocaOp, AllocOp, GetGlobalOp, DeallocOp>>(
      context, "gpu-allocation");
  patterns.add<DissolveScope>(context);
}
