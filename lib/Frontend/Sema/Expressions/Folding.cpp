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

static double saturate(double x) { return std::fmin(std::fmax(x, 0), 1); }
static double smoothen(double x) { return x * x * (3 - 2 * x); }

/// DXC computes these with literals, in double precision. Its `atan2` of any
/// constants is C's too, which differs from its formula at the origin.
static std::optional<double> foldLiteralCall(StringRef name,
                                             ArrayRef<double> arguments) {
  using Reals = ArrayRef<double>;
  using Function = double (*)(Reals);
  // clang-format off
  Function function = llvm::StringSwitch<Function>(name)
      .Case("abs", [](Reals x) { return std::fabs(x[0]); })
      .Case("acos", [](Reals x) { return std::acos(x[0]); })
      .Case("asin", [](Reals x) { return std::asin(x[0]); })
      .Case("atan", [](Reals x) { return std::atan(x[0]); })
      .Case("atan2", [](Reals x) { return std::atan2(x[0], x[1]); })
      .Case("ceil", [](Reals x) { return std::ceil(x[0]); })
      .Case("clamp", [](Reals x) { return std::fmin(std::fmax(x[0], x[1]), x[2]); })
      .Case("cos", [](Reals x) { return std::cos(x[0]); })
      .Case("cosh", [](Reals x) { return std::cosh(x[0]); })
      .Case("degrees", [](Reals x) { return x[0] * (180 / llvm::numbers::pi); })
      .Case("exp", [](Reals x) { return std::exp(x[0]); })
      .Case("exp2", [](Reals x) { return std::exp2(x[0]); })
      .Case("floor", [](Reals x) { return std::floor(x[0]); })
      .Case("fmod", [](Reals x) { return std::fmod(x[0], x[1]); })
      .Case("frac", [](Reals x) { return x[0] - std::floor(x[0]); })
      .Case("ldexp", [](Reals x) { return x[0] * std::exp2(x[1]); })
      .Case("lerp", [](Reals x) { return x[0] + x[2] * (x[1] - x[0]); })
      .Case("log", [](Reals x) { return std::log(x[0]); })
      .Case("log10", [](Reals x) { return std::log10(x[0]); })
      .Case("log2", [](Reals x) { return std::log2(x[0]); })
      .Case("mad", [](Reals x) { return x[0] * x[1] + x[2]; })
      .Case("max", [](Reals x) { return std::fmax(x[0], x[1]); })
      .Case("min", [](Reals x) { return std::fmin(x[0], x[1]); })
      .Case("pow", [](Reals x) { return std::pow(x[0], x[1]); })
      .Case("radians", [](Reals x) { return x[0] * (llvm::numbers::pi / 180); })
      .Case("rcp", [](Reals x) { return 1 / x[0]; })
      .Case("round", [](Reals x) { return std::nearbyint(x[0]); })
      .Case("rsqrt", [](Reals x) { return 1 / std::sqrt(x[0]); })
      .Case("saturate", [](Reals x) { return saturate(x[0]); })
      .Case("sin", [](Reals x) { return std::sin(x[0]); })
      .Case("sinh", [](Reals x) { return std::sinh(x[0]); })
      .Case("smoothstep", [](Reals x) { return smoothen(saturate((x[2] - x[0]) / (x[1] - x[0]))); })
      .Case("sqrt", [](Reals x) { return std::sqrt(x[0]); })
      .Case("step", [](Reals x) { return x[1] < x[0] ? 0.0 : 1.0; })
      .Case("tan", [](Reals x) { return std::tan(x[0]); })
      .Case("tanh", [](Reals x) { return std::tanh(x[0]); })
      .Case("trunc", [](Reals x) { return std::trunc(x[0]); })
      .Default(nullptr);
  // clang-format on
  return function ? std::optional(function(arguments)) : std::nullopt;
}

/// Literals must be folded here, while they still have 64 bits.
static std::optional<Constant> foldIntegerCall(const Expr &call,
                                               unsigned lane) {
  StringRef name = call.builtin->name;
  Scalar scalar = call.type->scalar;
  auto get = [&](unsigned index) {
    return call.operands[index]->constants[lane];
  };
  auto compute = [&](Operator op, Constant a, Constant b) {
    return apply(op, scalar, a, b).value_or(Constant{});
  };
  auto min = [&](Constant a, Constant b) {
    return compute(Operator::Less, a, b).bits ? a : b;
  };
  auto max = [&](Constant a, Constant b) {
    return compute(Operator::Less, a, b).bits ? b : a;
  };
  if (name == "min" || name == "max")
    return name == "min" ? min(get(0), get(1)) : max(get(0), get(1));
  if (scalar != Scalar::LiteralInt)
    return std::nullopt;
  if (name == "abs")
    return max(get(0), compute(Operator::Negate, get(0), get(0)));
  if (name == "clamp")
    return min(max(get(0), get(1)), get(2));
  if (name == "mad")
    return compute(Operator::Add, compute(Operator::Multiply, get(0), get(1)),
                   get(2));
  return std::nullopt;
}

static std::optional<Constant> foldCall(const Expr &call, unsigned lane) {
  StringRef name = call.builtin->name;
  Scalar scalar = call.type->scalar;
  if (isInteger(scalar))
    return foldIntegerCall(call, lane);
  SmallVector<double, 3> arguments;
  for (const Expr *operand : call.operands) {
    // `sqrt(2)` is a `float`.
    bool wasLiteral = operand->kind == Expr::Convert &&
                      scalar == Scalar::Float &&
                      operand->operands[0]->type->scalar == Scalar::LiteralInt;
    if (operand->type->numLeaves != call.type->numLeaves || !isFloat(scalar) ||
        (scalar != Scalar::LiteralFloat && !wasLiteral && name != "atan2"))
      return std::nullopt;
    arguments.push_back(operand->constants[lane].getReal());
  }
  std::optional<double> real = foldLiteralCall(name, arguments);
  return real ? std::optional(fit(Constant::ofReal(*real), scalar))
              : std::nullopt;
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
      value = foldCall(expr, lane);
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

} // namespace mlir::hlslres::frontend
