// Reads and writes one element of a view.

#include "Elements.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

static Type getCellType(Value root) {
  if (auto ref = dyn_cast<RefType>(root.getType()))
    return getPartType(ref.getPointeeType());
  return cast<StructuredBufferType>(root.getType()).getElementType();
}

static bool isShared(Value root) {
  auto ref = dyn_cast<RefType>(root.getType());
  return !ref || ref.getSpace() == MemorySpace::Groupshared;
}

namespace {

/// The part of a root that holds an element. A variable gives each element its
/// own cell. A buffer is laid out by the host, so narrow ones share a word.
class Cell {
public:
  Cell(ImplicitLocOpBuilder &builder, Value root, Value position, Type element)
      : builder(builder), root(root), element(element), type(getCellType(root)),
        step(convert(builder, position, builder.getI32Type())) {
    if (isa<RefType>(root.getType()) || !element.isIntOrFloat() ||
        element.getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth())
      return;
    unsigned width = std::max(element.getIntOrFloatBitWidth(), 8u);
    Value slot = arith::AndIOp::create(builder, step,
                                       createWord(builder, 32 / width - 1));
    shift = arith::MulIOp::create(builder, slot, createWord(builder, width));
    step = arith::ShRUIOp::create(
        builder, step, createWord(builder, llvm::Log2_32(32 / width)));
    Value own = arith::ShLIOp::create(
        builder, createWord(builder, (1 << width) - 1), shift);
    others = arith::XOrIOp::create(builder, own, createWord(builder, -1));
  }

  Value load() { return decode(read()); }

  void store(Value value) {
    Value bits = encode(value);
    if (shift) {
      // Other threads may be writing the rest of the word.
      atomic(AtomicKind::And, others);
      atomic(AtomicKind::Or, bits);
    } else if (isa<RefType>(root.getType())) {
      StoreOp::create(builder, bits, root, OpFoldResult(step));
    } else {
      BufferStoreOp::create(builder, bits, root, OpFoldResult(step));
    }
  }

  Value update(const Update &change) {
    if (!isShared(root)) {
      Value old = load();
      store(change.compute(old));
      return old;
    }
    if (change.kind && (element.isIndex() || element.getIntOrFloatBitWidth() ==
                                                 type.getIntOrFloatBitWidth()))
      return decode(atomic(*change.kind, encode(change.operand)));

    auto attempt = [&](OpBuilder &, Location, ValueRange expected) {
      Value bits = encode(change.compute(decode(expected.front())));
      if (shift)
        bits = arith::OrIOp::create(
            builder, bits,
            arith::AndIOp::create(builder, expected.front(), others));
      Value seen = atomic(AtomicKind::CompareExchange, bits, expected.front());
      scf::ConditionOp::create(builder,
                               arith::CmpIOp::create(builder,
                                                     arith::CmpIPredicate::ne,
                                                     seen, expected.front()),
                               seen);
    };
    auto retry = [&](OpBuilder &, Location, ValueRange seen) {
      scf::YieldOp::create(builder, seen);
    };
    return decode(scf::WhileOp::create(builder, type, read(), attempt, retry)
                      .getResult(0));
  }

private:
  Value read() {
    if (isa<RefType>(root.getType()))
      return LoadOp::create(builder, type, root, OpFoldResult(step));
    return BufferLoadOp::create(builder, type, root, OpFoldResult(step));
  }

  Value atomic(AtomicKind kind, Value value, Value compare = {}) {
    OpFoldResult path = step;
    if (isa<RefType>(root.getType()))
      return AtomicOp::create(builder, kind, root, path, value, compare);
    return BufferAtomicOp::create(builder, kind, root, path, value, compare);
  }

  /// The integer type that stands for a float in an integer cell.
  Type getBitsType() const {
    if (isa<FloatType>(element) && isa<IntegerType>(type))
      return builder.getIntegerType(element.getIntOrFloatBitWidth());
    return element;
  }

  Value reinterpret(Value value, Type to) {
    return value.getType() == to ? value
                                 : arith::BitcastOp::create(builder, to, value);
  }

  Value encode(Value value) {
    value = convert(builder, reinterpret(value, getBitsType()), type);
    return shift ? arith::ShLIOp::create(builder, value, shift) : value;
  }

  Value decode(Value bits) {
    if (shift)
      bits = arith::ShRUIOp::create(builder, bits, shift);
    return reinterpret(convert(builder, bits, getBitsType()), element);
  }

  ImplicitLocOpBuilder &builder;
  Value root;
  Type element, type;
  Value step;
  /// Set for a shared word: the element's first bit, and a mask of the rest.
  Value shift, others;
};

} // namespace

Value from_gpu::createBranch(ImplicitLocOpBuilder &builder, Value condition,
                             Type type, function_ref<Value()> ifTrue,
                             function_ref<Value()> ifFalse) {
  if (APInt known; matchPattern(condition, m_ConstantInt(&known)))
    return known.isZero() ? ifFalse() : ifTrue();
  auto branch = scf::IfOp::create(builder, type ? TypeRange(type) : TypeRange(),
                                  condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  OpBuilder::InsertionGuard guard(builder);
  for (auto [block, arm] : {std::pair(branch.thenBlock(), ifTrue),
                            std::pair(branch.elseBlock(), ifFalse)}) {
    builder.setInsertionPointToStart(block);
    Value value = arm();
    scf::YieldOp::create(builder, type ? ValueRange(value) : ValueRange());
  }
  return type ? branch.getResult(0) : Value();
}

/// Accesses the cell of whichever root the view has at run time.
static Value withCell(ImplicitLocOpBuilder &builder, const View &view,
                      ValueRange indices, Type element, Type result,
                      function_ref<Value(Cell)> access) {
  Value position = view.getPosition(builder, indices);
  RootChoice choice = RootChoice::find(view.root);
  std::function<Value(size_t)> from = [&](size_t number) {
    auto here = [&] {
      return access(Cell(builder, choice.roots[number], position, element));
    };
    if (number + 1 == choice.roots.size())
      return here();
    return createBranch(builder, isNumber(builder, choice.number, number),
                        result, here, [&] { return from(number + 1); });
  };
  return from(0);
}

Value from_gpu::loadElement(ImplicitLocOpBuilder &builder, const View &view,
                            ValueRange indices, Type type) {
  return withCell(builder, view, indices, type, type,
                  [](Cell cell) { return cell.load(); });
}

void from_gpu::storeElement(ImplicitLocOpBuilder &builder, const View &view,
                            ValueRange indices, Value value) {
  withCell(builder, view, indices, value.getType(), Type(), [&](Cell cell) {
    cell.store(value);
    return Value();
  });
}

bool from_gpu::canUpdate(const View &view) {
  return llvm::all_of(RootChoice::find(view.root).roots, [](Value root) {
    Type cell = getCellType(root);
    return !isShared(root) || cell.isInteger(32) || cell.isInteger(64);
  });
}

Value from_gpu::updateElement(ImplicitLocOpBuilder &builder, const View &view,
                              ValueRange indices, const Update &update) {
  return withCell(builder, view, indices, update.type, update.type,
                  [&](Cell cell) { return cell.update(update); });
}
