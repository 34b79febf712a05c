// Reads and writes one element of a view.

#include "Elements.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

bool from_gpu::isShared(Value root) {
  auto ref = dyn_cast<RefType>(root.getType());
  return !ref || ref.getSpace() == MemorySpace::Groupshared;
}

static Value updateCell(ImplicitLocOpBuilder &builder, Cell cell,
                        const Update &change) {
  if (!isShared(cell.root)) {
    Value old = cell.load();
    cell.store(change.compute(old));
    return old;
  }
  if (change.kind &&
      (cell.element.isIndex() || cell.element.getIntOrFloatBitWidth() ==
                                     cell.type.getIntOrFloatBitWidth()))
    return cell.decode(cell.atomic(*change.kind, cell.encode(change.operand)));

  auto attempt = [&](OpBuilder &, Location, ValueRange expected) {
    Value bits = cell.encode(change.compute(cell.decode(expected.front())));
    if (cell.shift)
      bits = arith::OrIOp::create(
          builder, bits,
          arith::AndIOp::create(builder, expected.front(), cell.others));
    Value seen =
        cell.atomic(AtomicKind::CompareExchange, bits, expected.front());
    scf::ConditionOp::create(builder,
                             arith::CmpIOp::create(builder,
                                                   arith::CmpIPredicate::ne,
                                                   seen, expected.front()),
                             seen);
  };
  auto retry = [&](OpBuilder &, Location, ValueRange seen) {
    scf::YieldOp::create(builder, seen);
  };
  return cell.decode(
      scf::WhileOp::create(builder, cell.type, cell.read(), attempt, retry)
          .getResult(0));
}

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

Value from_gpu::withRoot(ImplicitLocOpBuilder &builder, const View &view,
                         Type result, function_ref<Value(Value)> access) {
  RootChoice choice = RootChoice::find(view.root);
  std::function<Value(size_t)> from = [&](size_t number) {
    auto here = [&] { return access(choice.roots[number]); };
    if (number + 1 == choice.roots.size())
      return here();
    return createBranch(builder, isNumber(builder, choice.number, number),
                        result, here, [&] { return from(number + 1); });
  };
  return from(0);
}

static Value withCell(ImplicitLocOpBuilder &builder, const View &view,
                      ValueRange indices, Type element, Type result,
                      function_ref<Value(Cell)> access) {
  Value position = view.getPosition(builder, indices);
  return withRoot(builder, view, result, [&](Value root) {
    return access(Cell(builder, root, position, element));
  });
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
                  [&](Cell cell) { return updateCell(builder, cell, update); });
}
