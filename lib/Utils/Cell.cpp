#include "Cell.h"

#include "Utils/Math/Integers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

Type hlslres::getCellType(Value root) {
  if (auto ref = dyn_cast<RefType>(root.getType()))
    return getPartType(ref.getPointeeType());
  return cast<StructuredBufferType>(root.getType()).getElementType();
}

Cell::Cell(ImplicitLocOpBuilder &builder, Value root, Value position,
           Type element)
    : root(root), element(element), type(getCellType(root)), builder(builder) {
  Value step = castInteger(builder, position, builder.getI32Type());
  path = {step};
  if (isa<RefType>(root.getType()) || !element.isIntOrFloat())
    return;
  unsigned width = std::max(element.getIntOrFloatBitWidth(), 8u);
  unsigned lanes = getNumParts(type);
  unsigned count = lanes ? lanes : type.getIntOrFloatBitWidth() / width;
  if (count == 1)
    return;
  Value slot =
      arith::AndIOp::create(builder, step, createWord(builder, count - 1));
  path = {arith::ShRUIOp::create(builder, step,
                                 createWord(builder, llvm::Log2_32(count)))
              .getResult()};
  if (lanes) {
    path.push_back(slot);
    type = getElementTypeOrSelf(type);
    return;
  }
  shift = arith::MulIOp::create(builder, slot, createWord(builder, width));
  Value own = arith::ShLIOp::create(
      builder, createWord(builder, (1 << width) - 1), shift);
  others = arith::XOrIOp::create(builder, own, createWord(builder, -1));
}

void Cell::store(Value value) {
  Value bits = encode(value);
  if (shift) {
    // Other threads may be writing the rest of the word.
    atomic(AtomicKind::And, others);
    atomic(AtomicKind::Or, bits);
  } else if (isa<RefType>(root.getType())) {
    StoreOp::create(builder, bits, root, path);
  } else {
    BufferStoreOp::create(builder, bits, root, path);
  }
}

Value Cell::read() {
  if (isa<RefType>(root.getType()))
    return LoadOp::create(builder, type, root, path);
  return BufferLoadOp::create(builder, type, root, path);
}

Value Cell::atomic(AtomicKind kind, Value value, Value compare) {
  if (isa<RefType>(root.getType()))
    return AtomicOp::create(builder, kind, root, path, value, compare);
  return BufferAtomicOp::create(builder, kind, root, path, value, compare);
}

Value Cell::encode(Value value) {
  value = castInteger(builder, reinterpret(value, getBitsType()), type);
  return shift ? arith::ShLIOp::create(builder, value, shift) : value;
}

Value Cell::decode(Value bits) {
  if (shift)
    bits = arith::ShRUIOp::create(builder, bits, shift);
  return reinterpret(castInteger(builder, bits, getBitsType()), element);
}

/// The integer type that stands for a float in an integer cell.
Type Cell::getBitsType() const {
  if (isa<FloatType>(element) && isa<IntegerType>(type))
    return builder.getIntegerType(element.getIntOrFloatBitWidth());
  return element;
}

Value Cell::reinterpret(Value value, Type to) {
  return value.getType() == to ? value
                               : arith::BitcastOp::create(builder, to, value);
}
