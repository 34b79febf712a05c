// What a conversion pattern writes its replacement with.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_EMITTER_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_EMITTER_H

#include "Conversion/HLSLResToDXIL/Interface/ModuleInfo.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/HLSLResToDXIL.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::hlslres::to_dxil {

using Values = SmallVector<Value, 8>;

/// The value of an integer constant, read as unsigned.
std::optional<uint64_t> getConstant(Value value);

/// The lanes of a vector; 1 for a scalar.
inline unsigned getNumLanes(Type type) {
  return std::max(1u, getNumParts(type));
}

/// Lowers one operation. A lowering may fail only before it has made anything
/// but constants, since the conversion has no rollback.
class Emitter {
public:
  Emitter(Operation *source, ArrayRef<ValueRange> operands,
          const DXILTypeConverter &converter, PatternRewriter &rewriter);

  /// The converted lanes of an operand; none if `operand` is null.
  ValueRange lanes(Value operand) const;
  /// The converted scalar operand, or `absent` if it is null.
  Value scalar(Value operand, Value absent = {}) const;
  /// The converted handle, annotated if its origin does not tell its shape.
  Value handle(Value operand);
  Value annotate(Value handle, const dxil::ResourceShape &shape);
  /// The lanes of `count` operands from `first` on, one after the other.
  Values flatten(unsigned first, unsigned count) const;
  Values flatten() const { return flatten(0, operands.size()); }

  /// Constants lie at the start of the function, each once.
  Value constant(Type type, Attribute value);
  Value undef(Type type) { return constant(type, {}); }
  Value zero(Type type) { return constant(type, rewriter.getZeroAttr(type)); }
  Value integer(Type type, int64_t value);
  Value word(uint32_t value) { return integer(i32, value); }
  Value byte(int value) { return integer(rewriter.getI8Type(), value); }
  Value bit(bool value) { return integer(i1, value); }

  /// Makes an operation without attributes. `type` is null for no result.
  template <typename OpT>
  Value make(Type type, ValueRange arguments = {}) {
    return make(TypeID::get<OpT>(), type, arguments);
  }
  Value make(TypeID kind, Type type, ValueRange arguments);

  /// These fold constants.
  Value add(Value lhs, Value rhs);
  Value multiply(Value value, uint32_t factor);
  Value select(Value condition, Value ifTrue, Value ifFalse);
  Value isEqual(Value lhs, Value rhs);

  Value isNonZero(Value value);
  Value resize(Value value, Type type, bool isSigned = false);
  /// The same bits as `type`, or as an integer.
  Value reinterpret(Value value, Type type) {
    return value.getType() == type ? value : make<LLVM::BitcastOp>(type, value);
  }
  Value getBits(Value value) {
    return reinterpret(value, rewriter.getIntegerType(
                                  value.getType().getIntOrFloatBitWidth()));
  }
  Value extract(Value aggregate, unsigned index);
  Values extractFirst(Value aggregate, unsigned count);
  /// The choice at a variable position.
  Value choose(ValueRange choices, Value position);
  /// Between 64-bit scalars and pairs of words, the low one first.
  Values joinWords(ValueRange words, Type scalar);
  Values splitWords(ValueRange scalars);
  /// Between lanes and the vectors that a library may have.
  Value joinVector(Type type, ValueRange lanes);
  Values splitVector(Value vector);
  /// Appends `values`, then `filler` until `count` have been appended.
  static void appendPadded(Values &list, ValueRange values, unsigned count,
                           Value filler);

  /// An index into `count` parts. The validator refuses a constant one that is
  /// out of range, so that becomes 0, with a warning, and sets `isOutOfRange`.
  Value index(OpFoldResult step, uint32_t count);
  Value index(OpFoldResult step);

  /// The entry point that the operation serves; null in an exported function.
  const EntryInfo *getEntry() const;
  /// What a reference points to.
  Type getMemoryType(RefType reference);
  /// A local variable, in the entry block.
  Value allocate(Type type);

  /// Replaces the operation's one result by these lanes.
  LogicalResult replace(ValueRange lanes);
  LogicalResult erase();
  InFlightDiagnostic error();

  Operation *source;
  ArrayRef<ValueRange> operands;
  const DXILTypeConverter &converter;
  ModuleInfo &info;
  PatternRewriter &rewriter;
  /// The same, under the conversion driver. Only plain arithmetic goes without.
  ConversionPatternRewriter *conversion = nullptr;
  MLIRContext *context;
  Location loc;
  Type i1, i32, f32;
  /// Whether the access must write nothing.
  bool isOutOfRange = false;
};

/// Adds one pattern for each lowering, named `label/OPERATION`.
class PatternFamily {
public:
  using Lowering = std::function<LogicalResult(Emitter &)>;

  PatternFamily(StringLiteral label, const DXILTypeConverter &converter,
                RewritePatternSet &patterns)
      : label(label), converter(converter), patterns(patterns) {}

  void add(StringRef opName, Lowering lower);

  template <typename... OpTs>
  void add(LogicalResult (*...lower)(OpTs, Emitter &)) {
    (add(OpTs::getOperationName(),
         [lower](Emitter &e) { return lower(cast<OpTs>(e.source), e); }),
     ...);
  }

private:
  StringLiteral label;
  const DXILTypeConverter &converter;
  RewritePatternSet &patterns;
};

using PopulateFn = void(const DXILTypeConverter &, RewritePatternSet &);
PopulateFn populateArithmeticPatterns, populateBufferPatterns,
    populateControlFlowPatterns, populateFunctionPatterns,
    populateHandlePatterns, populateRayPatterns, populateSignaturePatterns,
    populateStagePatterns, populateTexturePatterns, populateVariablePatterns,
    populateVectorPatterns, populateWavePatterns;

/// What buffers and textures share. A texel of 64-bit scalars is moved as
/// words.
Type getTexelOverload(Type texel);
Values unpackTexel(Emitter &e, Value loaded, Type texel);
/// Appends four values and the mask: a typed store writes every component.
void appendTexel(Emitter &e, Values &arguments, ValueRange lanes);
Value emitAtomic(Emitter &e, AtomicKind kind, Value handle,
                 ValueRange coordinates, Value value, Value compare);

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_EMITTER_H
