// One call of a builtin, as its record's lowering sees it.

#ifndef HLSLRES_LIB_FRONTEND_BUILTINS_INVOCATION_H
#define HLSLRES_LIB_FRONTEND_BUILTINS_INVOCATION_H

#include "Builtin.h"
#include "Frontend/Lower/Lowering.h"

namespace mlir::hlslres::frontend {

/// A lowering runs once for each row or column of its matrices, unless its
/// record is `Whole`.
class Invocation {
public:
  Invocation(Lowering &lowering, const Expr &expr)
      : lowering(lowering), b(lowering.b), expr(expr) {}

  /// The argument with this name, or null.
  Value operator[](StringRef name) const;
  const Place *find(StringRef name) const;
  /// The argument at `index` if it is a constant; otherwise an error.
  std::optional<uint32_t> getConstant(unsigned index);
  const RValue &getWhole(unsigned index) const {
    return arguments[index].place.value;
  }
  /// Sets an `out` argument, if the call has it.
  void give(StringRef name, Value value);
  /// Sets `status`, if the call has it, from what `isMapped` makes.
  void giveStatus(function_ref<Value()> isMapped);
  /// For a result that is no single value. Returns null.
  Value setResult(Place place);
  /// Reports why the call cannot be lowered. Returns null.
  Value refuse(const Twine &reason);

  template <typename OpT>
  Value unary() {
    return b.make<OpT>(x);
  }
  /// The operation for floats, or for signed or unsigned integers.
  template <typename Real, typename Signed, typename Unsigned>
  Value binary(Value left, Value right) {
    return isFloat(scalar)    ? b.make<Real>(left, right)
           : isSigned(scalar) ? b.make<Signed>(left, right)
                              : b.make<Unsigned>(left, right);
  }
  /// The result's type, if that is a scalar or a vector.
  Type getResultType() {
    return b.getLanesType(expr.type->scalar, expr.type->columns);
  }

  Lowering &lowering;
  ValueBuilder &b;
  const Expr &expr;
  /// The first arguments, and the scalar that `T` stands for.
  Value x, y, z;
  Scalar scalar = Scalar::Bool;
  /// Of a method.
  const ObjectClass *object = nullptr;
  TypePtr objectType = nullptr;
  Value handle, ownSampler;

private:
  friend class Lowering;
  struct Argument {
    BuiltinParameter parameter;
    Place place;
    SmallVector<Value, 4> given;
  };
  void setObject(const RValue &value);
  Place run();

  SmallVector<Argument, 0> arguments;
  unsigned part = 0;
  std::optional<Place> result;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_BUILTINS_INVOCATION_H
