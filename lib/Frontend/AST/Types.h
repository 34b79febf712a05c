// The types of HLSL. Each exists once.

#ifndef HLSLRES_LIB_FRONTEND_AST_TYPES_H
#define HLSLRES_LIB_FRONTEND_AST_TYPES_H

#include "Arena.h"
#include "Frontend/Lex/Source.h"

#include <map>

namespace mlir::hlslres::frontend {

struct Enumeration;
struct ObjectClass;
struct Record;

// clang-format off
enum class Scalar : uint8_t {
  Bool,
  /// A literal without a suffix has no width until it meets another type.
  LiteralInt, Min12Int, Min16Int,
  /// With 16-bit types, minimum precision has just 16 bits. Only overloads tell
  /// these from `int16_t`, and the like below from `uint16_t`, `uint` and `half`.
  Min12Int16, Min16Int16, Int16, Int, Int64,
  Min16UInt, Min16UInt16, UInt16, PackedInt8, PackedUInt8, UInt, UInt64,
  LiteralFloat, Min10Float, Min16Float, Min10Half, Min16Half, Half,
  /// `half` without 16-bit types: a `float` that overloads can tell apart.
  WideHalf, Float, Double,
};
// clang-format on

inline bool isFloat(Scalar s) { return s >= Scalar::LiteralFloat; }
inline bool isInteger(Scalar s) { return s != Scalar::Bool && !isFloat(s); }
inline bool isUnsigned(Scalar s) {
  return s >= Scalar::Min16UInt && !isFloat(s);
}
inline bool isSigned(Scalar s) { return isInteger(s) && !isUnsigned(s); }
inline bool isLiteral(Scalar s) {
  return s == Scalar::LiteralInt || s == Scalar::LiteralFloat;
}
inline bool isMinimum(Scalar s) {
  return s == Scalar::Min12Int || s == Scalar::Min16Int ||
         s == Scalar::Min16UInt || s == Scalar::Min10Float ||
         s == Scalar::Min16Float;
}
inline bool isNarrowMinimum(Scalar s) {
  return s == Scalar::Min12Int16 || s == Scalar::Min16Int16 ||
         s == Scalar::Min16UInt16 || s == Scalar::Min10Half ||
         s == Scalar::Min16Half;
}
/// The bits that it is computed and stored with; 32 for a `bool`.
unsigned getBits(Scalar scalar);

enum class Normalization : uint8_t { None, Unorm, Snorm };

struct SourceType;
using TypePtr = const SourceType *;

struct SourceType {
  enum Kind : uint8_t {
    /// Of what has been reported. It fits everywhere, so that one fault gives
    /// one message.
    Error,
    Void,
    String,
    Number,
    Vector,
    Matrix,
    Enum,
    Array,
    Struct,
    Object,
  } kind;
  /// A vector has one row.
  Scalar scalar = Scalar::Bool;
  uint8_t rows = 1, columns = 1;
  Orientation orientation = Orientation::Unset;
  Normalization normalization = Normalization::None;
  bool isCoherent = false;
  /// An array's elements, or 0 if unbounded; an object's second argument.
  uint32_t size = 0;
  /// Of an array or an object.
  TypePtr element = nullptr;
  Record *record = nullptr;
  Enumeration *enumeration = nullptr;
  const ObjectClass *object = nullptr;

  /// Without the orientation, normalization and coherence, which conversions
  /// do not heed.
  TypePtr plain = nullptr;
  /// The scalars and objects in it.
  uint64_t numLeaves = 0;
  unsigned depth = 0;
  bool holdsData = false, holdsObjects = false, holdsBitFields = false;
  /// A `vk::SpirvType` with a size, which counts as data but is no number.
  bool holdsInlineData = false;

  bool holdsOnlyNumbers() const { return !holdsObjects && !holdsInlineData; }
  bool is(Kind wanted) const { return kind == wanted; }
  bool isNumeric() const { return kind >= Number && kind <= Enum; }
  bool isAggregate() const { return kind == Array || kind == Struct; }
  bool hasLiterals() const { return isNumeric() && isLiteral(scalar); }
  bool isUnbounded() const { return kind == Array && size == 0; }
  unsigned getNumScalars() const { return rows * columns; }
  /// What is below all its array dimensions.
  TypePtr getInnermost() const {
    return kind == Array ? element->getInnermost() : this;
  }

  /// The fields or elements of an aggregate; bases come first.
  uint32_t getNumParts() const;
  TypePtr getPart(uint32_t index) const;

  std::string str() const;
};

inline bool isSame(TypePtr a, TypePtr b) { return a->plain == b->plain; }

/// Calls `visit` with each number, vector, matrix and object in a type, until
/// it returns false. Returns whether it never did.
bool visitLeaves(TypePtr type, function_ref<bool(TypePtr)> visit);

/// Whether the type is a `RayQuery`, or has one among its parts.
bool holdsQueries(TypePtr type);

class TypeTable {
public:
  explicit TypeTable(Arena &arena) : arena(arena) {}

  /// Fills in the fields from `plain` on.
  TypePtr get(SourceType wanted);
  TypePtr get(SourceType::Kind kind) { return get(SourceType{kind}); }
  TypePtr get(Scalar scalar) {
    return getNumeric(SourceType::Number, scalar, 1, 1);
  }
  TypePtr getVector(Scalar scalar, unsigned lanes) {
    return getNumeric(SourceType::Vector, scalar, 1, lanes);
  }
  /// A number for one lane.
  TypePtr getLanes(Scalar scalar, unsigned lanes) {
    return lanes == 1 ? get(scalar) : getVector(scalar, lanes);
  }
  TypePtr getMatrix(Scalar scalar, unsigned rows, unsigned columns) {
    return getNumeric(SourceType::Matrix, scalar, rows, columns);
  }
  /// The plain type with the shape of `shape`.
  TypePtr withScalar(TypePtr shape, Scalar scalar);
  TypePtr getArray(TypePtr element, uint32_t size);
  TypePtr getObject(const ObjectClass *object, TypePtr element,
                    uint32_t count = 0);
  /// Changes what is below the arrays of `type`.
  TypePtr changeInnermost(TypePtr type,
                          function_ref<void(SourceType &)> change);

  /// The type of a new struct or enumeration.
  SourceType *createUnique(SourceType::Kind kind);
  /// Counts the leaves of a struct that has all its fields.
  static void complete(SourceType &record);

private:
  /// The plain numbers, vectors and matrices are asked for all the time.
  TypePtr getNumeric(SourceType::Kind kind, Scalar scalar, uint8_t rows,
                     uint8_t columns) {
    if (rows < 1 || rows > 4 || columns < 1 || columns > 4)
      return get({kind, scalar, rows, columns});
    TypePtr &type = numerics[kind - SourceType::Number][unsigned(scalar)]
                            [rows - 1][columns - 1];
    return type ? type : type = get({kind, scalar, rows, columns});
  }

  Arena &arena;
  TypePtr numerics[3][unsigned(Scalar::Double) + 1][4][4] = {};
  DenseMap<std::tuple<uint64_t, uint32_t, const void *, const void *>, TypePtr>
      known;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_AST_TYPES_H
