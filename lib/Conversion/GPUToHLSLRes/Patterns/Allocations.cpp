// Turns memref allocations into variables.

#include "Analysis/LaneShape.h"
#include "Patterns.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

/// The array that holds a memref, if it can have one.
static ArrayType getArrayType(MemRefType type, const MemRefUses &uses) {
  Type element = uses.getElementType(type.getElementType());
  if (!element || !type.hasStaticShape() || !type.getLayout().isIdentity())
    return {};
  Type cell = uses.getCellType(element);
  uint64_t count = countPositions(type.getShape());
  if (!hlslres::detail::isNumeric(cell) || !llvm::isUInt<32>(count))
    return {};
  if (uses.isViewed)
    count /= std::max(getViewedSize(element), 1u);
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
  ArrayType array = getArrayType(type, MemRefUses(memref));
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
std::optional<MemorySpace> from_gpu::getSpace(MemRefType type) {
  if (!type.getMemorySpace())
    return MemorySpace::Local;
  // Looked at as text, so that spirv need not be linked.
  std::string name;
  llvm::raw_string_ostream stream(name);
  type.getMemorySpace().print(stream, /*elideType=*/true);
  return llvm::StringSwitch<std::optional<MemorySpace>>(name)
      .Cases({"3", "#gpu.address_space<workgroup>",
              "#spirv.storage_class<Workgroup>"},
             MemorySpace::Groupshared)
      .Cases({"5", "#gpu.address_space<private>",
              "#spirv.storage_class<Private>",
              "#spirv.storage_class<Function>"},
             MemorySpace::Local)
      .Default(std::nullopt);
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
    ArrayType array = getArrayType(op.getType(), MemRefUses({}));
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
    SmallVector<Value> all;
    table->walk([&](memref::GetGlobalOp other) {
      if (other.getName() == op.getName())
        all.push_back(other);
    });
    ArrayType array = getArrayType(op.getType(), MemRefUses(all));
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
  explicit DissolveScope(MLIRContext *context) : OpRewritePattern(context) {}

  FamilyLabel label{*this, "gpu-allocation"};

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
  addFamily<Allocations, AllocaOp, AllocOp, GetGlobalOp, DeallocOp>(
      patterns, "gpu-allocation");
  patterns.add<DissolveScope>(context);
}
