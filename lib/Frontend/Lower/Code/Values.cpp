// Computes with the values of HLSL's numeric types.

#include "Values.h"

#include "Utils/Simplify/OpFacts.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::hlslres::frontend {

Type ValueBuilder::getLanesType(Scalar scalar, unsigned lanes) {
  unsigned bits = getBits(scalar);
  Type type = scalar == Scalar::Bool ? getI1Type()
              : isInteger(scalar)    ? getIntegerType(bits)
              : bits == 16           ? Type(getF16Type())
              : bits == 32           ? getF32Type()
                                     : getF64Type();
  return lanes == 1 ? type : VectorType::get(lanes, type);
}

SmallVector<Type, 4> ValueBuilder::getPartTypes(TypePtr type) {
  return SmallVector<Type, 4>(type->rows,
                              getLanesType(type->scalar, type->columns));
}

void ValueBuilder::shareConstantsIn(Block *entry) {
  constantsBlock = entry;
  lastConstant = {};
  sharedConstants.clear();
}

Value ValueBuilder::share(TypedAttr value) {
  assert(constantsBlock && "no function has been started");
  Value &known = sharedConstants[value];
  if (known)
    return known;
  InsertionGuard guard(*this);
  if (lastConstant)
    setInsertionPointAfter(lastConstant);
  else
    setInsertionPointToStart(constantsBlock);
  return known = lastConstant = arith::ConstantOp::create(*this, value);
}

Value ValueBuilder::word(uint32_t number) {
  return share(getIntegerAttr(getI32Type(), APInt(32, number)));
}

Value ValueBuilder::word(OpFoldResult index) {
  auto value = dyn_cast<Value>(index);
  return value ? value : word(*getConstantIntValue(index));
}

TypedAttr ValueBuilder::getLanesAttr(Type type, ArrayRef<Constant> lanes) {
  Type scalar = getElementTypeOrSelf(type);
  auto values = llvm::map_to_vector<4>(lanes, [&](Constant lane) -> Attribute {
    if (isa<FloatType>(scalar))
      return getFloatAttr(scalar, lane.getReal());
    return getIntegerAttr(
        scalar, APInt(64, lane.bits).trunc(scalar.getIntOrFloatBitWidth()));
  });
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(vector, values);
  return cast<TypedAttr>(values.front());
}

RValue ValueBuilder::constants(TypePtr type, ArrayRef<Constant> scalars) {
  RValue result{type};
  Type row = getLanesType(type->scalar, type->columns);
  for (; !scalars.empty(); scalars = scalars.drop_front(type->columns))
    result.parts.push_back(
        share(getLanesAttr(row, scalars.take_front(type->columns))));
  return result;
}

Value ValueBuilder::getLane(Value vector, unsigned lane) {
  if (!isa<VectorType>(vector.getType()))
    return vector;
  if (auto joined = vector.getDefiningOp<vector::FromElementsOp>())
    return joined.getElements()[lane];
  if (auto known =
          dyn_cast_if_present<DenseElementsAttr>(getConstantValue(vector)))
    return share(cast<TypedAttr>(known.getValues<Attribute>()[lane]));
  return vector::ExtractOp::create(*this, vector, lane);
}

Value ValueBuilder::getLanes(Value vector, unsigned first, unsigned count) {
  if (count == 1)
    return getLane(vector, first);
  if (count == getNumParts(vector.getType()))
    return vector;
  return shuffle(vector,
                 llvm::to_vector(llvm::seq<int64_t>(first, first + count)));
}

SmallVector<Value, 16> ValueBuilder::getScalars(const RValue &value) {
  SmallVector<Value, 16> scalars;
  for (unsigned row : llvm::seq<unsigned>(value.type->rows))
    for (unsigned column : llvm::seq<unsigned>(value.type->columns))
      scalars.push_back(value.isByColumns ? getLane(value.parts[column], row)
                                          : getLane(value.parts[row], column));
  return scalars;
}

RValue ValueBuilder::fromScalars(TypePtr type, ArrayRef<Value> scalars,
                                 bool byColumns) {
  RValue result{type, {}, byColumns};
  unsigned columns = type->columns;
  for (unsigned part : llvm::seq(byColumns ? columns : type->rows)) {
    Lanes lanes;
    for (unsigned lane : llvm::seq(byColumns ? type->rows : columns))
      lanes.push_back(
          scalars[byColumns ? lane * columns + part : part * columns + lane]);
    result.parts.push_back(join(lanes));
  }
  return result;
}

RValue ValueBuilder::orient(RValue value, bool byColumns) {
  if (value.isByColumns == byColumns || !value.type->is(SourceType::Matrix))
    return value;
  return fromScalars(value.type, getScalars(value), byColumns);
}

void ValueBuilder::align(ArrayRef<RValue *> values) {
  // Columns come only from memory, where turning them costs more.
  bool byColumns =
      llvm::any_of(values, [](RValue *value) { return value->isByColumns; });
  for (RValue *value : values)
    *value = orient(*value, byColumns);
}

Value ValueBuilder::convertLanes(Value value, Scalar from, Scalar to) {
  Type type = getLanesType(to);
  if (getElementTypeOrSelf(value) == type)
    return value;
  if (to == Scalar::Bool)
    return isNonZero(value);
  if (isFloat(from) && isFloat(to)) {
    // Fast math would let a widening undo a narrowing, and lose its rounding.
    llvm::SaveAndRestore exact(flags, arith::FastMathFlags::none);
    return getBits(from) < getBits(to) ? convert<arith::ExtFOp>(type, value)
                                       : convert<arith::TruncFOp>(type, value);
  }
  if (isFloat(from))
    return isSigned(to) ? convert<arith::FPToSIOp>(type, value)
                        : convert<arith::FPToUIOp>(type, value);
  if (isFloat(to))
    return isSigned(from) ? convert<arith::SIToFPOp>(type, value)
                          : convert<arith::UIToFPOp>(type, value);
  return resize(type, value, isSigned(from));
}

RValue ValueBuilder::convertValue(RValue value, TypePtr to) {
  TypePtr from = value.type;
  value.type = to;
  if (!to->isNumeric())
    return value;
  if (from->numLeaves == 1) {
    Value scalar = convertLanes(value.get(), from->scalar, to->scalar);
    return {to, SmallVector<Value, 4>(to->rows, spread(scalar, to->columns))};
  }
  bool keepsParts = from->rows >= to->rows && from->columns >= to->columns &&
                    (!value.isByColumns || to->is(SourceType::Matrix));
  if (keepsParts) {
    value.parts.truncate(value.isByColumns ? to->columns : to->rows);
    for (Value &part : value.parts)
      part = getLanes(part, 0, value.isByColumns ? to->rows : to->columns);
  } else {
    value.type = from;
    value = fromScalars(to, getScalars(value));
  }
  for (Value &part : value.parts)
    part = convertLanes(part, from->scalar, to->scalar);
  return value;
}

Value ValueBuilder::applyToLanes(Operator op, Scalar scalar, Value left,
                                 Value right) {
  bool isReal = isFloat(scalar), hasSign = isSigned(scalar);
  if (isComparison(op)) {
    // In the order of `Operator`.
    constexpr Reals reals[] = {Reals::OLT, Reals::OLE, Reals::OGT,
                               Reals::OGE, Reals::OEQ, Reals::UNE};
    constexpr Integers integers[2][6] = {
        {Integers::ult, Integers::ule, Integers::ugt, Integers::uge,
         Integers::eq, Integers::ne},
        {Integers::slt, Integers::sle, Integers::sgt, Integers::sge,
         Integers::eq, Integers::ne}};
    unsigned index = unsigned(op) - unsigned(Operator::Less);
    return isReal ? compare(reals[index], left, right)
                  : compare(integers[hasSign][index], left, right);
  }
  if (isShift(op)) {
    APInt count;
    right = matchPattern(right, m_ConstantInt(&count))
                ? integer(right, count.getZExtValue() % getBits(scalar))
                : both(right, integer(right, getBits(scalar) - 1));
  }
  switch (op) {
  case Operator::Add:
    return add(left, right);
  case Operator::Subtract:
    return sub(left, right);
  case Operator::Multiply:
    return mul(left, right);
  case Operator::Divide:
    return isReal    ? div(left, right)
           : hasSign ? make<arith::DivSIOp>(left, right)
                     : make<arith::DivUIOp>(left, right);
  case Operator::Remainder:
    return isReal    ? make<arith::RemFOp>(left, right)
           : hasSign ? make<arith::RemSIOp>(left, right)
                     : make<arith::RemUIOp>(left, right);
  case Operator::And:
    return both(left, right);
  case Operator::Or:
    return either(left, right);
  case Operator::Xor:
    return make<arith::XOrIOp>(left, right);
  case Operator::ShiftLeft:
    return make<arith::ShLIOp>(left, right);
  case Operator::ShiftRight:
    return hasSign ? make<arith::ShRSIOp>(left, right)
                   : make<arith::ShRUIOp>(left, right);
  case Operator::Negate:
    return isReal ? neg(left) : sub(integer(left, 0), left);
  default:
    return invert(left);
  }
}

RValue ValueBuilder::apply(Operator op, TypePtr result, RValue left,
                           RValue right) {
  align({&left, &right});
  for (auto [own, other] : llvm::zip_equal(left.parts, right.parts))
    own = applyToLanes(op, left.type->scalar, own, other);
  left.type = result;
  return left;
}

RValue ValueBuilder::choose(RValue condition, RValue ifTrue, RValue ifFalse) {
  align({&condition, &ifTrue, &ifFalse});
  for (auto [index, part] : llvm::enumerate(ifTrue.parts))
    part = select(condition.parts[condition.parts.size() == 1 ? 0 : index],
                  part, ifFalse.parts[index]);
  return ifTrue;
}

} // namespace mlir::hlslres::frontend
