// Quick answers to what the optimiser asks of every operation. MLIR's own
// search an operation's traits and interfaces each time, which would be most of
// a sweep's work.

#ifndef HLSLRES_LIB_UTILS_SIMPLIFY_OPFACTS_H
#define HLSLRES_LIB_UTILS_SIMPLIFY_OPFACTS_H

#include "Analysis/Walk.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::hlslres {

/// Null unless the value is a constant, which poison is too.
inline Attribute getConstantValue(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() != 0)
    return {};
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return constant.getProperties().value;
  Attribute known;
  return matchPattern(op, m_Constant(&known)) ? known : Attribute();
}

/// False only if no operand is a constant.
inline bool mayReadConstant(Operation *op) {
  // `any_of` is made for longer ranges, and takes twice as long.
  for (OpOperand &use : op->getOpOperands())
    if (Operation *source = use.get().getDefiningOp();
        source && source->getNumOperands() == 0)
      return true;
  return false;
}

inline bool isUnused(Operation *op) {
  return op->getNumResults() == 1 ? op->getResult(0).use_empty()
                                  : op->use_empty();
}

/// The lane of a constant whose lanes are all equal, if it is an `AttrT`.
template <typename AttrT>
AttrT getUniformConstant(Value value) {
  Attribute known = getConstantValue(value);
  if (auto lanes = dyn_cast_if_present<SplatElementsAttr>(known))
    known = lanes.getSplatValue<Attribute>();
  return dyn_cast_if_present<AttrT>(known);
}

/// Remembers the kinds of operation that never have an effect.
class PureKinds {
public:
  bool contains(Operation *op) { return known(op); }

  /// Whether the op may go once nothing uses it.
  bool isRemovable(Operation *op) { return isRemovable(op, contains(op)); }
  /// For a caller that has looked up the kind in a table of its own.
  static bool isRemovable(Operation *op, bool isKindPure) {
    return isKindPure || wouldOpBeTriviallyDead(op);
  }

  /// `op` stands for its kind. Not inline: g++ would hide it, and so the type
  /// of `known`, and then warn that this class is more visible than its field.
  static bool isAlwaysPure(Operation *op);

private:
  KindCache<&PureKinds::isAlwaysPure> known;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_SIMPLIFY_OPFACTS_H
