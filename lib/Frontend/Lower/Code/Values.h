// What expressions become: values, and places that hold them.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_CODE_VALUES_H
#define HLSLRES_LIB_FRONTEND_LOWER_CODE_VALUES_H

#include "Frontend/AST/Tree.h"
#include "Utils/Math/MathBuilder.h"

namespace mlir::hlslres::frontend {

/// A scalar, a vector, a matrix or a handle. A vector of one lane is a scalar.
struct RValue {
  TypePtr type = nullptr;
  /// A matrix has one for each row or column, whichever came to hand. A texture
  /// with a sampler has both handles.
  SmallVector<Value, 4> parts;
  bool isByColumns = false;

  Value get() const { return parts.front(); }
};

/// The declarations of the resources in a global, or in one of its fields.
struct ResourceTree {
  struct Declared {
    ResourceOp resource, sampler;
  };
  /// One for each element of the split arrays that lead here.
  std::vector<Declared> declarations;
  /// Whether each element of this array is declared by itself, as those of an
  /// array of structs are.
  bool isSplit = false;
  /// For each field of a struct.
  std::vector<ResourceTree> fields;
};

/// Which members a struct has in memory, and where.
enum class Flavor {
  Variable,
  /// Without resources.
  Buffer,
  /// The same, with every matrix by rows.
  RowBuffer,
  /// As `Buffer`, under the rules of a constant buffer.
  Constants,
};

struct Place {
  enum Kind {
    /// `value` itself.
    Immediate,
    /// A path into a variable, or into a structured or constant buffer.
    Memory,
    /// In a raw buffer; the path is a byte offset.
    Bytes,
    /// Of a texture or a typed buffer: coordinates, and any mip or sample.
    Texel,
  } kind = Immediate;
  TypePtr type = nullptr;
  RValue value;
  /// Null if only resources are here, or nothing.
  Value root;
  SmallVector<OpFoldResult, 4> path;
  Flavor flavor = Flavor::Variable;

  /// If there are any, the place is these elements of the vector or matrix of
  /// the type `whole` that the path leads to.
  struct Cell {
    OpFoldResult row, column;
  };
  SmallVector<Cell, 4> cells;
  TypePtr whole = nullptr;
  const Variable *bitField = nullptr;

  /// Set in a global that holds resources, with the indices into its arrays.
  const ResourceTree *resources = nullptr;
  Value splitIndex, resourceIndex;

  /// Nothing writes it any more.
  bool isFixed = false;
  /// Nothing else knows of it, so whoever takes it may write it.
  bool isTemporary = false;
  bool isPrecise = false;

  static Place of(RValue value) {
    Place place{Immediate, value.type, std::move(value)};
    place.isFixed = true;
    return place;
  }
  bool isInVariable() const { return root && isa<RefType>(root.getType()); }
};

/// Computes with the values of HLSL's numeric types.
class ValueBuilder : public MathBuilder {
public:
  ValueBuilder(MLIRContext *context, arith::FastMathFlags flags)
      : MathBuilder(UnknownLoc::get(context), OpBuilder(context), {}, flags) {}

  /// A `bool` is `i1`.
  Type getLanesType(Scalar scalar, unsigned lanes = 1);
  /// Those of a value that is kept by rows.
  SmallVector<Type, 4> getPartTypes(TypePtr type);
  /// From now on, equal constants are one operation at the start of `entry`.
  void shareConstantsIn(Block *entry);
  Value share(TypedAttr value);
  Value word(uint32_t number);
  Value word(OpFoldResult index);
  TypedAttr getLanesAttr(Type type, ArrayRef<Constant> lanes);
  RValue constants(TypePtr type, ArrayRef<Constant> scalars);

  Value getLane(Value vector, unsigned lane);
  Value getLanes(Value vector, unsigned first, unsigned count);
  Value spread(Value scalar, unsigned lanes) {
    return join(Lanes(lanes, scalar));
  }
  /// Row by row.
  SmallVector<Value, 16> getScalars(const RValue &value);
  RValue fromScalars(TypePtr type, ArrayRef<Value> scalars,
                     bool byColumns = false);
  RValue orient(RValue value, bool byColumns);
  /// Gives all the matrices one orientation.
  void align(ArrayRef<RValue *> values);

  Value convertLanes(Value value, Scalar from, Scalar to);
  RValue convertValue(RValue value, TypePtr to);
  Value applyToLanes(Operator op, Scalar scalar, Value left, Value right);
  /// A unary operator ignores `right`.
  RValue apply(Operator op, TypePtr result, RValue left, RValue right);
  RValue choose(RValue condition, RValue ifTrue, RValue ifFalse);

private:
  Block *constantsBlock = nullptr;
  arith::ConstantOp lastConstant;
  DenseMap<Attribute, Value> sharedConstants;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_CODE_VALUES_H
