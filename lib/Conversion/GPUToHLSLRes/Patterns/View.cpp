// A memref as a place within a buffer or variable.

#include "View.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

Value from_gpu::createIndex(ImplicitLocOpBuilder &builder, int64_t value) {
  return arith::ConstantIndexOp::create(builder, value);
}

Value from_gpu::isNumber(ImplicitLocOpBuilder &builder, Value index,
                         size_t number) {
  return builder.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::eq, index, createIndex(builder, int64_t(number)));
}

View View::packed(ImplicitLocOpBuilder &builder, Value root, ValueRange sizes) {
  Value start = createIndex(builder, 0);
  View view{root, start, start, sizes, sizes};
  Value stride = createIndex(builder, 1);
  for (size_t dimension : llvm::reverse(llvm::seq(sizes.size()))) {
    view.strides[dimension] = stride;
    stride = builder.createOrFold<arith::MulIOp>(stride, sizes[dimension]);
  }
  return view;
}

View View::fromNumbers(Value root, ValueRange numbers) {
  size_t rank = (numbers.size() - 2) / 2;
  return {root, numbers[0], numbers[1], numbers.slice(2, rank),
          numbers.take_back(rank)};
}

void View::appendNumbers(SmallVectorImpl<Value> &list) const {
  list.append({origin, offset});
  llvm::append_range(list, llvm::concat<const Value>(sizes, strides));
}

static bool isRoot(Value value) {
  if (!isa<NoneType>(value.getType()))
    return isa<StructuredBufferType, RefType>(value.getType());
  auto glue = value.getDefiningOp<UnrealizedConversionCastOp>();
  return glue && glue.getNumOperands() > 2 &&
         glue.getOperand(0).getType().isIndex();
}

std::optional<View> View::find(Value memref) {
  auto glue = memref.getDefiningOp<UnrealizedConversionCastOp>();
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!glue || !type || glue.getNumOperands() != 1 + countNumbers(type) ||
      !isRoot(glue.getOperand(0)))
    return std::nullopt;
  return fromNumbers(glue.getOperand(0), glue.getInputs().drop_front());
}

Value View::toMemRef(ImplicitLocOpBuilder &builder, Type type) const {
  SmallVector<Value> parts{root};
  appendNumbers(parts);
  return UnrealizedConversionCastOp::create(builder, type, parts).getResult(0);
}

Value View::getPosition(ImplicitLocOpBuilder &builder,
                        ValueRange indices) const {
  Value position = offset;
  for (auto [index, stride] : llvm::zip_equal(indices, strides))
    position = builder.createOrFold<arith::AddIOp>(
        builder.createOrFold<arith::MulIOp>(index, stride), position);
  return position;
}

RootChoice RootChoice::find(Value root) {
  if (!isa<NoneType>(root.getType()))
    return {Value(), {root}};
  Operation *glue = root.getDefiningOp();
  return {glue->getOperand(0), glue->getOperands().drop_front()};
}

Value RootChoice::toRoot(ImplicitLocOpBuilder &builder) const {
  if (roots.size() == 1)
    return roots.front();
  SmallVector<Value> parts{number};
  llvm::append_range(parts, roots);
  return UnrealizedConversionCastOp::create(builder, builder.getNoneType(),
                                            parts)
      .getResult(0);
}

Type from_gpu::getStoredType(Type type) {
  Type scalar = getElementTypeOrSelf(type);
  if (scalar.isIndex() ||
      (scalar.isSignlessInteger() && scalar.getIntOrFloatBitWidth() < 16))
    return withScalarType(type, IntegerType::get(type.getContext(), 32));
  return type;
}

unsigned from_gpu::getViewedSize(Type element) {
  if (element.isIndex())
    return 4;
  if (element.isSignlessInteger(1))
    return 1;
  Type scalar = getElementTypeOrSelf(element);
  if (!scalar.isSignlessIntOrFloat() ||
      !hlslres::detail::isNumeric(getStoredType(element)) ||
      !llvm::is_contained({8u, 16u, 32u, 64u}, scalar.getIntOrFloatBitWidth()))
    return 0;
  return llvm::bit_ceil(std::max(getNumParts(element), 1u) *
                        scalar.getIntOrFloatBitWidth() / 8);
}

std::string from_gpu::getFreeName(Operation *op, const Twine &name) {
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  std::string free = name.str();
  for (unsigned number = 0; SymbolTable::lookupSymbolIn(table, free); ++number)
    free = (name + "_" + Twine(number)).str();
  return free;
}

Value from_gpu::declareGlobal(ImplicitLocOpBuilder &builder, StringRef name,
                              MemorySpace space, Type type,
                              Attribute initialValue) {
  Operation *function =
      builder.getBlock()->getParent()->getParentOfType<FunctionOpInterface>();
  ImplicitLocOpBuilder outside = builder;
  outside.setInsertionPoint(function);
  return AddressOfOp::create(
      builder, GlobalOp::create(outside, getFreeName(function, name),
                                builder.getStringAttr("private"), space, type,
                                initialValue));
}
