// An intrinsic or a method of an object, as one record of a table.

#ifndef HLSLRES_LIB_FRONTEND_BUILTINS_BUILTIN_H
#define HLSLRES_LIB_FRONTEND_BUILTINS_BUILTIN_H

#include "Objects.h"

namespace mlir::hlslres::frontend {

class Invocation;

/// What the `T` of a signature may be. Other arguments are converted, except
/// where their bits are meant.
enum class Scalars : uint8_t {
  Any,
  Numbers,
  /// `half` and `float`.
  Floats,
  /// Also `double`.
  AllFloats,
  Integers,
  /// `int` and `uint`.
  Words,
  Longs,
  Bits16,
  Bits32,
};

enum class Traits : uint16_t {
  None = 0,
  /// It writes something, so it must run even if its result is not used.
  Effects = 1 << 0,
  /// It takes a matrix whole, and not one vector at a time.
  Whole = 1 << 1,
  /// Its result depends on the lanes that run it.
  Wave = 1 << 2,
  /// It needs neighbouring pixels, or from shader model 6.6 threads.
  Derivative = 1 << 3,
  PixelOnly = 1 << 4,
  /// Its shapes follow a rule that no signature can say.
  MatrixRule = 1 << 5,
  StepsCounter = 1 << 6,
  /// Its argument must come straight from an input of the stage.
  EvaluatesInput = 1 << 7,
  /// Minimum precision would let the device decide its result, so that is
  /// widened to `int`.
  ExactWidth = 1 << 8,
  LLVM_MARK_AS_BITMASK_ENUM(ExactWidth)
};

/// A result or a parameter, such as `out T* sine`.
struct BuiltinParameter {
  /// A scalar's name or one of these. `T`: the scalar that the arguments have
  /// in common. `E`: the object's element, and `S` its scalar. `A`: any data,
  /// which may be named in angle brackets. `void`; a sampler's class, or
  /// `Sampler` for both. `Texture`: one of the object's kind. `Struct`: a
  /// struct of data.
  StringRef base;
  /// A number of lanes, 0 for none, or one of these. `*`: the shape that the
  /// arguments have in common; `N`: the same but no matrix. `C`: the object's
  /// coordinates; `L`: those and any mip; `D`: its dimensions.
  char shape = 0;
  StringRef name;
  bool isOut = false;
  /// The memory itself, which an atomic operation needs.
  bool isReference = false;
  bool isOptional = false;
};

struct BuiltinSignature {
  BuiltinParameter result;
  SmallVector<BuiltinParameter, 6> parameters;

  bool takes(size_t numArguments) const;
};

struct Builtin {
  StringLiteral name;
  /// Such as "T* (T* x[, uint lane])".
  StringLiteral signature;
  Scalars scalars;
  /// Null if no target has it yet. Returns null unless the result is one value.
  Value (*lower)(Invocation &);
  Traits traits = Traits::None;
  /// The 5 of shader model 6.5.
  uint8_t minorModel = 0;
  /// Null for an intrinsic.
  bool (*isMethodOf)(const ObjectClass &) = nullptr;

  bool has(Traits wanted) const { return (traits & wanted) != Traits::None; }
  /// Without the parameters that `object` has no use for, such as a cube's
  /// offset.
  BuiltinSignature getSignature(const ObjectClass *object) const;
};

/// The records of one chapter of the reference.
struct BuiltinFamily {
  StringLiteral title;
  ArrayRef<Builtin> records;
};
BuiltinFamily getArithmeticBuiltins();
BuiltinFamily getBitBuiltins();
BuiltinFamily getGeometryBuiltins();
BuiltinFamily getStageBuiltins();
BuiltinFamily getAtomicBuiltins();
BuiltinFamily getWaveBuiltins();
BuiltinFamily getBufferBuiltins();
BuiltinFamily getTextureBuiltins();
BuiltinFamily getPrimitiveBuiltins();
BuiltinFamily getRayBuiltins();
BuiltinFamily getVulkanBuiltins();
BuiltinFamily getUnloweredBuiltins();
SmallVector<BuiltinFamily> getBuiltinFamilies();

/// The overloads of an intrinsic, or of a method of `object`.
SmallVector<const Builtin *, 2> findBuiltins(StringRef name,
                                             const ObjectClass *object);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_BUILTINS_BUILTIN_H
