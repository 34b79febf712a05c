// Computes what is known while compiling.

#include "Folding.h"

#include "Frontend/Builtins/Builtin.h"
#include "Rules.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace mlir::hlslres::frontend {

using Constants = SmallVector<Constant, 16>;

static SmallVector<Scalar> listScalars(TypePtr type) {
  SmallVector<Scalar> scalars;
  visitLeaves(type, [&](TypePtr leaf) {
    scalars.append(leaf->numLeaves, leaf->scalar);
    return true;
  });
  return scalars;
}

static Constants foldFlatten(const Expr &expr) {
  // `(Huge)0` must not cost what its type's size is.
  constexpr uint64_t maxFilled = 1024, maxListed = 1 << 22;
  if (expr.type->numLeaves > (expr.kind == Expr::Fill ? maxFilled : maxListed))
    return {};
  SmallVector<Scalar> wanted = listScalars(expr.type);
  Constants result;
  while (result.size() < wanted.size())
    for (const Expr *operand : expr.operands)
      for (auto [value, scalar] :
           llvm::zip_equal(operand->constants, listScalars(operand->type)))
        if (result.size() < wanted.size())
          result.push_back(convert(value, scalar, wanted[result.size()]));
  return result;
}

/// DXC computes these with literals, in double precision. Its `atan2` of any
/// constants is C's too, which differs from its formula at the origin.
static std::optional<double> foldLiteralCall(StringRef name, double x,
                                             double y) {
  using Function = double (*)(double, double);
  // clang-format off
  Function function = llvm::StringSwitch<Function>(name)
      .Case("abs", [](double x, double) { return std::fabs(x); })
      .Case("acos", [](double x, double) { return std::acos(x); })
      .Case("asin", [](double x, double) { return std::asin(x); })
      .Case("atan", [](double x, double) { return std::atan(x); })
      .Case("atan2", [](double y, double x) { return std::atan2(y, x); })
      .Case("ceil", [](double x, double) { return std::ceil(x); })
      .Case("cos", [](double x, double) { return std::cos(x); })
      .Case("exp", [](double x, double) { return std::exp(x); })
      .Case("exp2", [](double x, double) { return std::exp2(x); })
      .Case("floor", [](double x, double) { return std::floor(x); })
      .Case("log", [](double x, double) { return std::log(x); })
      .Case("log2", [](double x, double) { return std::log2(x); })
      .Case("max", [](double x, double y) { return std::fmax(x, y); })
      .Case("min", [](double x, double y) { return std::fmin(x, y); })
      .Case("rcp", [](double x, double) { return 1 / x; })
      .Case("sin", [](double x, double) { return std::sin(x); })
      .Case("sqrt", [](double x, double) { return std::sqrt(x); })
      .Case("tan", [](double x, double) { return std::tan(x); })
      .Default(nullptr);
  // clang-format on
  return function ? std::optional(function(x, y)) : std::nullopt;
}

static Constants foldLanes(const Expr &expr) {
  const Expr &first = *expr.operands.front(), &last = *expr.operands.back();
  Constants result;
  for (unsigned lane : llvm::seq(expr.type->getNumScalars())) {
    std::optional<Constant> value;
    switch (expr.kind) {
    case Expr::Convert:
      value =
          convert(first.constants[getSourceIndex(first.type, expr.type, lane)],
                  first.type->scalar, expr.type->scalar);
      break;
    case Expr::Swizzle:
      value = first.constants[expr.lanes[lane].row * first.type->columns +
                              expr.lanes[lane].column];
      break;
    case Expr::Select:
      value =
          expr.operands
              [first.constants[first.type->numLeaves == 1 ? 0 : lane].bits ? 1
                                                                           : 2]
                  ->constants[lane];
      break;
    case Expr::BuiltinCall:
      if (first.type == expr.type && last.type == expr.type &&
          (expr.type->scalar == Scalar::LiteralFloat ||
           expr.builtin->name == "atan2"))
        if (std::optional<double> real = foldLiteralCall(
                expr.builtin->name, first.constants[lane].getReal(),
                last.constants[lane].getReal()))
          value = fit(Constant::ofReal(*real), expr.type->scalar);
      if (StringRef name = expr.builtin->name;
          isInteger(expr.type->scalar) && (name == "min" || name == "max")) {
        bool isLess = apply(Operator::Less, expr.type->scalar,
                            first.constants[lane], last.constants[lane])
                          ->bits;
        value = (isLess == (name == "min") ? first : last).constants[lane];
      }
      break;
    default:
      value = apply(expr.op, first.type->scalar, first.constants[lane],
                    last.constants[lane]);
    }
    if (!value)
      return {};
    result.push_back(*value);
  }
  return result;
}

void fold(Expr &expr, Arena &arena) {
  if (expr.operands.empty() || !expr.type->holdsData ||
      !expr.type->holdsOnlyNumbers() || expr.type->holdsBitFields)
    return;
  const Expr &first = *expr.operands.front();
  if (expr.kind == Expr::Branch && first.isConstant()) {
    expr.constants = expr.operands[first.constants[0].bits ? 1 : 2]->constants;
    return;
  }
  if (!llvm::all_of(expr.operands, std::mem_fn(&Expr::isConstant)))
    return;
  uint64_t size = expr.type->numLeaves, start = 0;
  switch (expr.kind) {
  case Expr::Field:
    for (uint32_t index : llvm::seq(expr.variable->index))
      start += first.type->getPart(index)->numLeaves;
    expr.constants = first.constants.slice(start, size);
    return;
  case Expr::Index:
    start = expr.operands[1]->constants[0].bits;
    if (start < first.constants.size() / size)
      expr.constants = first.constants.slice(start * size, size);
    return;
  case Expr::Flatten:
  case Expr::Fill:
    expr.constants = arena.copy(foldFlatten(expr));
    return;
  case Expr::Convert:
  case Expr::Swizzle:
  case Expr::Unary:
  case Expr::Binary:
  case Expr::Select:
  case Expr::BuiltinCall:
    expr.constants = arena.copy(foldLanes(expr));
    return;
  default:
    return;
  }
}

/// Visits what has the literal type of `expr` and makes its value.
static void visitLiterals(Expr &expr, function_ref<void(Expr &)> visit) {
  if (!expr.isConstant())
    for (Expr *operand : expr.operands)
      if (operand->type->hasLiterals() &&
          operand->type->scalar == expr.type->scalar)
        visitLiterals(*operand, visit);
  visit(expr);
}

static Scalar chooseInteger(ArrayRef<Expr *> exprs, Scalar wanted) {
  int64_t least = 0, most = 0;
  for (Expr *expr : exprs)
    visitLiterals(*expr, [&](Expr &part) {
      for (Constant value : part.constants) {
        least = std::min(least, value.getInteger());
        most = std::max(most, value.getInteger());
      }
    });
  bool isWord = isInteger(wanted) && getBits(wanted) <= 32;
  if ((isInteger(wanted) && !isWord && !isLiteral(wanted)) ||
      !llvm::isInt<32>(least) || !llvm::isUInt<32>(most))
    return Scalar::Int64;
  if (llvm::isInt<32>(most))
    return Scalar::Int;
  return least == 0 || isWord ? Scalar::UInt : Scalar::Int64;
}

void settleLiterals(MutableArrayRef<Expr *> exprs, Scalar wanted,
                    TypeTable &types, Arena &arena) {
  Scalar literal = exprs.front()->type->scalar;
  Scalar chosen = literal == Scalar::LiteralInt ? chooseInteger(exprs, wanted)
                  : isFloat(wanted) && !isLiteral(wanted) ? wanted
                                                          : Scalar::Float;
  for (Expr *expr : exprs)
    visitLiterals(*expr, [&](Expr &part) {
      part.type = types.withScalar(part.type, chosen);
      part.constants =
          arena.copy(llvm::map_to_vector(part.constants, [&](Constant value) {
            return convert(value, literal, chosen);
          }));
    });
}

} // namespace mlir::hlslres::frontend
