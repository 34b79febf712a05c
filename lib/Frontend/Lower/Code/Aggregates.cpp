// Builds values scalar by scalar: lists, constructors and casts of aggregates.

#include "Frontend/Lower/Lowering.h"

namespace mlir::hlslres::frontend {

void Lowering::forEachPart(TypePtr type,
                           function_ref<void(OpFoldResult)> visit) {
  constexpr uint64_t maxUnrolledLeaves = 64;
  // Each object takes operations of its own, since no loop can go over them.
  if (type->holdsObjects && !type->record &&
      (type->holdsData ? type->size : type->numLeaves) > limits::resources)
    return error(position, "'" + type->str() + "' has more than " +
                               Twine(limits::resources) +
                               " objects to copy or create");
  auto level = nest(position);
  if (type->record || type->holdsObjects || type->size == 1 ||
      type->numLeaves <= maxUnrolledLeaves) {
    for (uint32_t index = 0;
         type->numLeaves && index < type->getNumParts() && !hasFailed; ++index)
      visit(b.getIndexAttr(index));
    return;
  }
  Block *header = makeBlock(), *latch = makeBlock(), *after = makeBlock();
  Value index = header->addArgument(b.getI32Type(), b.getLoc());
  jump(header, b.word(0));
  enterBlock(header);
  visit(index);
  Value next = b.add(index, b.word(1));
  branch(b.compare(MathBuilder::Integers::ult, next, b.word(type->size)), latch,
         after);
  enterBlock(latch);
  jump(header, next);
  enterBlock(after);
}

/// Hands out the items of a list, and splits them only as far as it must.
class Lowering::Scalars {
public:
  /// As in DXC, a bit field stands for its whole word in a cast. So a cast to
  /// or from a scalar packs or unpacks.
  Scalars(Lowering &lowering, ArrayRef<Place> items, bool isCast)
      : lowering(lowering), isCast(isCast) {
    for (const Place &item : llvm::reverse(items))
      pending.push_back({item, 0});
  }

  RValue takeValue(TypePtr type) {
    ValueBuilder &b = lowering.b;
    if (scalars.empty()) {
      TypePtr next = open(nullptr).type;
      if (!type->isNumeric() ||
          (next->rows == type->rows && next->columns == type->columns))
        return b.convertValue(lowering.load(pending.pop_back_val().place),
                              type);
    }
    SmallVector<Value, 16> taken;
    while (taken.size() < type->numLeaves) {
      if (scalars.empty()) {
        open(nullptr);
        RValue value = lowering.load(pending.pop_back_val().place);
        scalar = value.type->scalar;
        llvm::append_range(scalars, llvm::reverse(b.getScalars(value)));
      }
      taken.push_back(
          b.convertLanes(scalars.pop_back_val(), scalar, type->scalar));
    }
    return b.fromScalars(type, taken);
  }

  void fill(const Place &target) {
    TypePtr type = target.type;
    auto level = lowering.nest(lowering.position);
    if (type->numLeaves == 0 || lowering.hasFailed)
      return;
    if (!type->isAggregate())
      return lowering.store(target, takeValue(type));
    if (scalars.empty() && isSame(open(type).type, type))
      return lowering.copy(pending.pop_back_val().place, target);
    for (uint32_t index = 0; index < type->getNumParts() && !lowering.hasFailed;
         ++index)
      fill(getPart(target, index));
  }

private:
  Place getPart(const Place &whole, uint32_t index) {
    Place part = lowering.getPart(whole, lowering.b.getIndexAttr(index));
    return isCast ? lowering.getWord(part) : part;
  }

  /// Splits the next item until it is no aggregate, or no larger than `wanted`.
  const Place &open(TypePtr wanted) {
    for (;;) {
      Item &item = pending.back();
      TypePtr type = item.place.type;
      if (!type->isAggregate() ||
          (item.next == 0 && wanted && type->numLeaves != 0 &&
           (isSame(type, wanted) || type->numLeaves < wanted->numLeaves)))
        return item.place;
      if (type->numLeaves == 0 || item.next == type->getNumParts())
        pending.pop_back();
      else
        pending.push_back({getPart(item.place, item.next++), 0});
    }
  }

  struct Item {
    Place place;
    /// How many of its parts have been handed out.
    uint32_t next;
  };
  Lowering &lowering;
  bool isCast;
  /// In both, the next one is the last.
  SmallVector<Item, 0> pending;
  SmallVector<Value, 16> scalars;
  Scalar scalar = Scalar::Bool;
};

Place Lowering::flatten(const Expr &expr, const Place *target) {
  SmallVector<Place, 0> items;
  size_t numWithEffects =
      llvm::count_if(expr.operands, [](Expr *e) { return e->hasEffects; });
  for (const Expr *operand : expr.operands) {
    numWithEffects -= operand->hasEffects;
    items.push_back(lowerOperand(*operand, /*mayChange=*/numWithEffects != 0));
  }
  locate(expr.at);
  Scalars scalars(*this, items, expr.isCast);
  if (!expr.type->isAggregate())
    return Place::of(hasFailed ? makePoison(expr.type)
                               : scalars.takeValue(expr.type));
  Place result = target ? *target : makeVariable(expr.type);
  scalars.fill(result);
  result.isFixed = result.isTemporary = true;
  return result;
}

void Lowering::copyScalars(const Place &from, const Place &to) {
  Scalars(*this, from, /*isCast=*/true).fill(to);
}

void Lowering::fill(const Place &target, const RValue &scalar) {
  if (!target.type->isAggregate()) {
    Place word = getWord(target);
    return store(word, b.convertValue(scalar, word.type));
  }
  forEachPart(target.type, [&](OpFoldResult index) {
    fill(getPart(target, index), scalar);
  });
}

void Lowering::initialize(const Place &target, const Expr &value) {
  if (value.kind == Expr::Fill && value.operands.empty())
    createQueries(target);
  else if (value.kind == Expr::Fill)
    fill(target, lowerValue(*value.operands[0]));
  else if (value.kind == Expr::Flatten && value.type->isAggregate())
    flatten(value, &target);
  else
    copy(lowerPlace(value), target);
}

} // namespace mlir::hlslres::frontend
