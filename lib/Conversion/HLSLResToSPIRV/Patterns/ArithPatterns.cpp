// The arith and ub dialects.

#include "Lowering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::hlslres::spirv_lowering {

static LogicalResult lowerConstant(Lowering &l, arith::ConstantOp op) {
  TypedAttr value = op.getValue();
  if (!isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(value) ||
      !convertValueType(l.resultType))
    return l.refuse("it is no scalar or vector");
  if (value.getType().isIndex())
    return l.replace(
        l.integer(l.resultType, cast<IntegerAttr>(value).getInt()));
  if (getElementTypeOrSelf(value.getType()) !=
      getElementTypeOrSelf(l.resultType))
    return l.refuse("SPIR-V cannot express its type");
  if (value.getType() != l.resultType)
    value = cast<TypedAttr>(
        cast<DenseElementsAttr>(value).getSplatValue<Attribute>());
  return l.replace(l.constant(value));
}

using Binary = Value (*)(Emitter &, Value, Value);

template <typename Op>
static Value binary(Emitter &e, Value a, Value b) {
  return e.apply<Op>({a, b});
}

// Vulkan leaves OpSRem undefined for negative operands.
static Value signedRemainder(Emitter &e, Value a, Value b) {
  Value quotient = e.apply<spirv::SDivOp>({a, b});
  return e.apply<spirv::ISubOp>({a, e.apply<spirv::IMulOp>({quotient, b})});
}

/// Moves an inexact quotient by `step` if it has that sign.
template <bool isSigned, int step>
static Value roundedDivision(Emitter &e, Value a, Value b) {
  Type type = a.getType();
  Value quotient = isSigned ? e.apply<spirv::SDivOp>({a, b})
                            : e.apply<spirv::UDivOp>({a, b});
  Value moves =
      e.test<spirv::INotEqualOp>({e.apply<spirv::IMulOp>({quotient, b}), a});
  if (isSigned) {
    Value signs[] = {e.apply<spirv::BitwiseXorOp>({a, b}), e.integer(type, 0)};
    moves = e.apply<spirv::LogicalAndOp>(
        {moves, step < 0 ? e.test<spirv::SLessThanOp>(signs)
                         : e.test<spirv::SGreaterThanEqualOp>(signs)});
  }
  Value moved = e.apply<spirv::IAddOp>({quotient, e.integer(type, step)});
  return e.select(moves, moved, quotient);
}

/// SPIR-V has no arithmetic on bools, so it is done on words.
static SmallVector<Value, 2> getIntegerOperands(Lowering &l, bool isSigned) {
  SmallVector<Value, 2> operands(l.operands);
  for (Value &operand : operands)
    if (isBool(operand.getType()))
      operand = l.convertInteger(operand, l.getWordsLike(operand.getType()),
                                 isSigned);
  return operands;
}

static void addIntegerPatterns(PatternTable &table) {
  struct Row {
    StringLiteral name;
    Binary lower;
    bool isSigned;
  };
  static constexpr Row rows[] = {
      {"arith.addi", binary<spirv::IAddOp>, false},
      {"arith.subi", binary<spirv::ISubOp>, false},
      {"arith.muli", binary<spirv::IMulOp>, false},
      {"arith.divui", binary<spirv::UDivOp>, false},
      {"arith.divsi", binary<spirv::SDivOp>, true},
      {"arith.remui", binary<spirv::UModOp>, false},
      {"arith.remsi", signedRemainder, true},
      {"arith.ceildivui", roundedDivision<false, 1>, false},
      {"arith.ceildivsi", roundedDivision<true, 1>, true},
      {"arith.floordivsi", roundedDivision<true, -1>, true},
      {"arith.shli", binary<spirv::ShiftLeftLogicalOp>, false},
      {"arith.shrui", binary<spirv::ShiftRightLogicalOp>, false},
      {"arith.shrsi", binary<spirv::ShiftRightArithmeticOp>, true},
      {"arith.minui", binary<spirv::GLUMinOp>, false},
      {"arith.maxui", binary<spirv::GLUMaxOp>, false},
      {"arith.minsi", binary<spirv::GLSMinOp>, true},
      {"arith.maxsi", binary<spirv::GLSMaxOp>, true}};
  for (const Row &row : rows)
    table.add(row.name, [&row](Lowering &l) {
      SmallVector<Value, 2> operands = getIntegerOperands(l, row.isSigned);
      return l.replace(l.convertInteger(row.lower(l, operands[0], operands[1]),
                                        l.resultType));
    });
}

template <typename Logical, typename Bitwise>
static Value bitwise(Lowering &l) {
  return isBool(l.resultType) ? l.apply<Logical>(l.operands)
                              : l.apply<Bitwise>(l.operands);
}

static Value exclusiveOr(Lowering &l) {
  if (isBool(l.resultType) && getConstantBits(l.operands[1]) == 1u)
    return l.apply<spirv::LogicalNotOp>(l.operands[0]);
  return bitwise<spirv::LogicalNotEqualOp, spirv::BitwiseXorOp>(l);
}

static LogicalResult lowerAddWithCarry(Lowering &l, arith::AddUIExtendedOp) {
  if (isBool(l.resultType))
    return l.replace({l.apply<spirv::LogicalNotEqualOp>(l.operands),
                      l.apply<spirv::LogicalAndOp>(l.operands)});
  Value sum = l.apply<spirv::IAddOp>(l.operands);
  return l.replace({sum, l.test<spirv::ULessThanOp>({sum, l.operands[0]})});
}

template <typename To, typename Op>
static LogicalResult lowerWideProduct(Lowering &l, Op) {
  if (isBool(l.resultType))
    return l.replace(
        {l.apply<spirv::LogicalAndOp>(l.operands), l.integer(l.resultType, 0)});
  Value pair = l.emit<To>(spirv::StructType::get({l.resultType, l.resultType}),
                          l.operands);
  auto half = [&](int32_t index) -> Value {
    return spirv::CompositeExtractOp::create(l.builder, l.location, pair,
                                             index);
  };
  return l.replace({half(0), half(1)});
}

static LogicalResult lowerIntegerComparison(Lowering &l, arith::CmpIOp op) {
  using Predicate = arith::CmpIPredicate;
  Predicate predicate = op.getPredicate();
  if (isBool(l.operands[0].getType()) && predicate <= Predicate::ne)
    return l.replace(predicate == Predicate::eq
                         ? l.test<spirv::LogicalEqualOp>(l.operands)
                         : l.test<spirv::LogicalNotEqualOp>(l.operands));
  // In the order of the predicates.
  TypeID kinds[] = {TypeID::get<spirv::IEqualOp>(),
                    TypeID::get<spirv::INotEqualOp>(),
                    TypeID::get<spirv::SLessThanOp>(),
                    TypeID::get<spirv::SLessThanEqualOp>(),
                    TypeID::get<spirv::SGreaterThanOp>(),
                    TypeID::get<spirv::SGreaterThanEqualOp>(),
                    TypeID::get<spirv::ULessThanOp>(),
                    TypeID::get<spirv::ULessThanEqualOp>(),
                    TypeID::get<spirv::UGreaterThanOp>(),
                    TypeID::get<spirv::UGreaterThanEqualOp>()};
  return l.replace(l.emit(kinds[unsigned(predicate)], l.resultType,
                          getIntegerOperands(l, predicate < Predicate::ult)));
}

// OpUnordered is for kernels only.
static Value isEitherNaN(Lowering &l) {
  return l.apply<spirv::LogicalOrOp>({l.test<spirv::IsNanOp>(l.operands[0]),
                                      l.test<spirv::IsNanOp>(l.operands[1])});
}

static Value compareFloats(Lowering &l) {
  using Predicate = arith::CmpFPredicate;
  switch (cast<arith::CmpFOp>(l.source).getPredicate()) {
  case Predicate::AlwaysFalse:
    return l.integer(l.resultType, 0);
  case Predicate::AlwaysTrue:
    return l.integer(l.resultType, 1);
  case Predicate::ORD:
    return l.apply<spirv::LogicalNotOp>(isEitherNaN(l));
  case Predicate::UNO:
    return isEitherNaN(l);
  case Predicate::OEQ:
    return l.test<spirv::FOrdEqualOp>(l.operands);
  case Predicate::ONE:
    return l.test<spirv::FOrdNotEqualOp>(l.operands);
  case Predicate::OLT:
    return l.test<spirv::FOrdLessThanOp>(l.operands);
  case Predicate::OLE:
    return l.test<spirv::FOrdLessThanEqualOp>(l.operands);
  case Predicate::OGT:
    return l.test<spirv::FOrdGreaterThanOp>(l.operands);
  case Predicate::OGE:
    return l.test<spirv::FOrdGreaterThanEqualOp>(l.operands);
  case Predicate::UEQ:
    return l.test<spirv::FUnordEqualOp>(l.operands);
  case Predicate::UNE:
    return l.test<spirv::FUnordNotEqualOp>(l.operands);
  case Predicate::ULT:
    return l.test<spirv::FUnordLessThanOp>(l.operands);
  case Predicate::ULE:
    return l.test<spirv::FUnordLessThanEqualOp>(l.operands);
  case Predicate::UGT:
    return l.test<spirv::FUnordGreaterThanOp>(l.operands);
  case Predicate::UGE:
    return l.test<spirv::FUnordGreaterThanEqualOp>(l.operands);
  }
  llvm_unreachable("unknown predicate");
}

/// Arithmetic without fast-math flags is `precise`.
template <typename To, typename Op>
static LogicalResult lowerFloatArithmetic(Lowering &l, Op op) {
  Value result = l.apply<To>(l.operands);
  if (op.getFastmath() == arith::FastMathFlags::none)
    result.getDefiningOp()->setDiscardableAttr("no_contraction",
                                               l.builder.getUnitAttr());
  return l.replace(result);
}

template <typename Op>
static Value propagateNaN(Lowering &l) {
  Value isNaN = isEitherNaN(l);
  Value nan = l.real(l.resultType, std::numeric_limits<double>::quiet_NaN());
  return l.select(isNaN, nan, l.apply<Op>(l.operands));
}

template <bool isSigned>
static Value resizeInteger(Lowering &l) {
  return l.convertInteger(l.operands[0], l.resultType, isSigned);
}

template <typename Op, bool isSigned>
static Value integerToFloat(Lowering &l) {
  if (!isBool(l.operands[0].getType()))
    return l.emit<Op>(l.resultType, l.operands);
  Value one = l.real(l.resultType, isSigned ? -1 : 1);
  return l.select(l.operands[0], one, l.real(l.resultType, 0));
}

template <typename Op>
static Value floatToInteger(Lowering &l) {
  Type type =
      isBool(l.resultType) ? l.getWordsLike(l.resultType) : l.resultType;
  return l.convertInteger(l.emit<Op>(type, l.operands), l.resultType);
}

static LogicalResult lowerTruncateFloat(Lowering &l, arith::TruncFOp op) {
  if (op.getRoundingmode())
    return l.refuse("a shader cannot choose a rounding mode");
  return l.replace(l.convertFloat(l.operands[0], l.resultType));
}

static LogicalResult lowerSelect(Lowering &l, arith::SelectOp) {
  if (!convertValueType(l.resultType))
    return l.refuse("a choice between handles or references must be resolved");
  Value condition = l.operands[0];
  if (!isa<VectorType>(condition.getType()) &&
      l.state.version < spirv::Version::V_1_4)
    condition = l.splat(condition, getNumLanes(l.resultType));
  return l.replace(l.select(condition, l.operands[1], l.operands[2]));
}

static LogicalResult lowerPoison(Lowering &l, ub::PoisonOp op) {
  if (!convertValueType(l.resultType) && !isa<SPIRVType>(op.getType()))
    return l.refuse("a handle or reference may be undefined here");
  return l.replace(l.emit<spirv::UndefOp>(l.resultType, {}));
}

void addArithPatterns(PatternTable &table) {
  table.setLabel("spirv-arith");
  table.add(lowerConstant);
  table.add(lowerPoison);
  table.add(lowerSelect);

  addIntegerPatterns(table);
  table.addValue<arith::AndIOp>(
      bitwise<spirv::LogicalAndOp, spirv::BitwiseAndOp>);
  table.addValue<arith::OrIOp>(bitwise<spirv::LogicalOrOp, spirv::BitwiseOrOp>);
  table.addValue<arith::XOrIOp>(exclusiveOr);
  table.add(lowerAddWithCarry);
  table.add(lowerWideProduct<spirv::UMulExtendedOp, arith::MulUIExtendedOp>);
  table.add(lowerWideProduct<spirv::SMulExtendedOp, arith::MulSIExtendedOp>);
  table.add(lowerIntegerComparison);

  table.add(lowerFloatArithmetic<spirv::FAddOp, arith::AddFOp>);
  table.add(lowerFloatArithmetic<spirv::FSubOp, arith::SubFOp>);
  table.add(lowerFloatArithmetic<spirv::FMulOp, arith::MulFOp>);
  table.add(lowerFloatArithmetic<spirv::FDivOp, arith::DivFOp>);
  table.add(lowerFloatArithmetic<spirv::FRemOp, arith::RemFOp>);
  table.addDirect<arith::NegFOp, spirv::FNegateOp>();
  table.addDirect<arith::MinNumFOp, spirv_ext::GLNMinOp>();
  table.addDirect<arith::MaxNumFOp, spirv_ext::GLNMaxOp>();
  table.addValue<arith::MinimumFOp>(propagateNaN<spirv::GLFMinOp>);
  table.addValue<arith::MaximumFOp>(propagateNaN<spirv::GLFMaxOp>);
  table.addValue<arith::CmpFOp>(compareFloats);

  table.addValue<arith::ExtUIOp>(resizeInteger<false>);
  table.addValue<arith::ExtSIOp>(resizeInteger<true>);
  table.addValue<arith::TruncIOp>(resizeInteger<false>);
  table.addValue<arith::IndexCastUIOp>(resizeInteger<false>);
  table.addValue<arith::IndexCastOp>(resizeInteger<true>);
  table.addValue<arith::UIToFPOp>(integerToFloat<spirv::ConvertUToFOp, false>);
  table.addValue<arith::SIToFPOp>(integerToFloat<spirv::ConvertSToFOp, true>);
  table.addValue<arith::FPToUIOp>(floatToInteger<spirv::ConvertFToUOp>);
  table.addValue<arith::FPToSIOp>(floatToInteger<spirv::ConvertFToSOp>);
  table.addDirect<arith::ExtFOp, spirv::FConvertOp>();
  table.add(lowerTruncateFloat);
  table.addValue<arith::BitcastOp>(
      [](Lowering &l) { return l.bitcast(l.operands[0], l.resultType); });
}

} // namespace mlir::hlslres::spirv_lowering
