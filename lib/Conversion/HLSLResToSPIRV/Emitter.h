// Short ways to build spirv operations.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_EMITTER_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_EMITTER_H

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::spirv_lowering {

/// 1 for a scalar.
unsigned getNumLanes(Type type);
unsigned getScalarWidth(Type type);
bool isBool(Type type);
/// The scalar itself for one lane.
Type getVectorOf(Type scalar, unsigned lanes);
/// `scalar` in the shape of `type`.
Type reshape(Type scalar, Type type);
Type getPointee(Value pointer);

/// The bits of an integer constant whose lanes are all equal.
std::optional<uint64_t> getConstantBits(Value value);

/// Whether the operation's result is an id of the module, usable anywhere.
bool isGlobalValue(Operation *op);

class Emitter {
public:
  Emitter(OpBuilder &builder, Location location)
      : builder(builder), location(location) {}

  /// Builds an operation with one result, or none for a null type.
  Value emit(TypeID kind, Type type, ValueRange operands,
             ArrayRef<NamedAttribute> attributes = {});
  template <typename Op>
  Value emit(Type type, ValueRange operands,
             ArrayRef<NamedAttribute> attributes = {}) {
    return emit(TypeID::get<Op>(), type, operands, attributes);
  }
  /// The result has the type of the first operand.
  template <typename Op>
  Value apply(ValueRange operands) {
    return emit<Op>(operands.front().getType(), operands);
  }
  /// The result is a bool for each lane of the first operand.
  template <typename Op>
  Value test(ValueRange operands) {
    return emit<Op>(reshape(builder.getI1Type(), operands.front().getType()),
                    operands);
  }

  /// An instruction that no operation stands for.
  Value instruction(uint32_t opcode, Type type, ValueRange operands);
  void require(spirv::Capability capability);

  Value constant(TypedAttr value);
  /// Every lane gets the value.
  Value integer(Type type, int64_t value);
  Value real(Type type, double value);
  Value word(uint32_t value) { return integer(builder.getI32Type(), value); }
  /// i32 in the shape of `type`.
  Type getWordsLike(Type type) { return reshape(builder.getI32Type(), type); }

  // These take a scalar for a vector of one lane.
  Value extract(Value vector, unsigned lane);
  SmallVector<Value, 4> extractAll(Value vector);
  Value construct(ValueRange lanes);
  Value splat(Value scalar, unsigned lanes);
  Value shuffle(Value first, Value second, ArrayRef<int32_t> lanes);
  Value takeFirst(Value vector, unsigned lanes);
  Value mapLanes(Value vector, function_ref<Value(Value)> map);

  // These return the value itself if it has the type.
  Value bitcast(Value value, Type type);
  Value convertFloat(Value value, Type type);
  /// Extends or truncates; either side may be a bool.
  Value convertInteger(Value value, Type type, bool isSigned = false);

  Value select(Value condition, Value ifTrue, Value ifFalse);
  Value load(Value pointer, bool isVolatile = false);
  Operation *store(Value pointer, Value value, bool isVolatile = false);
  Value addressOf(StringAttr symbol, Type pointerType);
  /// A `Function` variable, at the start of the function's entry block.
  Value variable(Type type);
  /// Returns from `function`, with an undefined value if it has a result.
  void returnUndefined(spirv::FuncOp function);
  /// Runs what `build` makes if the condition holds. That may end the shader.
  void when(Value condition, function_ref<void()> build);
  /// Runs what `build` makes, and again while the value that it returns holds.
  void repeat(function_ref<Value()> build);

  NamedAttribute scope(StringRef name, spirv::Scope value);
  NamedAttribute semantics(StringRef name, spirv::MemorySemantics value);

  OpBuilder &builder;
  Location location;
};

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_EMITTER_H
