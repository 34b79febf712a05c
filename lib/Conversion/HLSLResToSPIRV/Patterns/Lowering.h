// The frame of every conversion pattern. A pattern is a function and a label.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_LOWERING_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_LOWERING_H

#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "Conversion/HLSLResToSPIRV/Prepare/ModuleState.h"
#include "HLSLRes/Conversion/HLSLResToSPIRV/HLSLResToSPIRV.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

namespace mlir::hlslres::spirv_lowering {

/// The lowering of one operation.
class Lowering : public Emitter {
public:
  Lowering(Operation *source, ArrayRef<Value> operands,
           PatternRewriter &rewriter,
           const HLSLResToSPIRVTypeConverter &converter);

  /// The converted form of one of the source's operands; null for null.
  Value get(Value operand) const;
  SmallVector<Value> get(OperandRange range) const;

  LogicalResult replace(ValueRange results);
  LogicalResult erase() { return replace({}); }
  /// Declines, before anything is built. The reason ends up in the error.
  LogicalResult refuse(const Twine &reason);

  /// Adds a variable to the module, named `name` in the binary.
  spirv::GlobalVariableOp declare(StringAttr symbol, StringRef name,
                                  Type pointerType);
  /// A variable that the entry point has once for each storage class and type.
  Value pointAtOwn(StringRef name, Type pointee, spirv::StorageClass storage);
  EntryState &getEntry() const { return state.getEntry(source); }

  Operation *source;
  ArrayRef<Value> operands;
  /// The converted type of the first result, if there is one.
  Type resultType;
  PatternRewriter &rewriter;
  /// The same, under the conversion driver. Only plain arithmetic goes without.
  ConversionPatternRewriter *conversion = nullptr;
  const HLSLResToSPIRVTypeConverter &converter;
  ModuleState &state;
};

class PatternTable {
public:
  using Function = std::function<LogicalResult(Lowering &)>;

  PatternTable(const HLSLResToSPIRVTypeConverter &converter,
               RewritePatternSet &patterns)
      : converter(converter), patterns(patterns) {}

  /// Names the patterns that are added from now on.
  void setLabel(StringLiteral name) { label = name; }

  void add(StringRef opName, Function lower);
  template <typename Op>
  void add(LogicalResult (*lower)(Lowering &, Op)) {
    add(Op::getOperationName(),
        [lower](Lowering &l) { return lower(l, cast<Op>(l.source)); });
  }
  /// For a lowering that cannot fail and needs only operands and result type.
  template <typename Op>
  void addValue(std::function<Value(Lowering &)> lower) {
    addValue(Op::getOperationName(), std::move(lower));
  }
  /// `To` takes the same operands.
  template <typename Op, typename To>
  void addDirect() {
    addDirect(Op::getOperationName(), TypeID::get<To>());
  }

private:
  void addValue(StringRef opName, std::function<Value(Lowering &)> lower);
  void addDirect(StringRef opName, TypeID kind);

  const HLSLResToSPIRVTypeConverter &converter;
  RewritePatternSet &patterns;
  StringRef label;
};

/// Operations that no pattern takes stay as they are.
LogicalResult applyLowerings(ModuleOp module, RewritePatternSet patterns);

/// Moves each groupshared variable that `DispatchMesh` passes to the memory
/// that the mesh shaders read.
void sharePayloads(ModuleState &state);

/// Makes the function that runs a hull shader for each control point, and then
/// its patch function once. Returns the name left for the former.
StringAttr addHullWrapper(Lowering &l, EntryState &entry);

void addResourcePatterns(PatternTable &table);
void addBufferPatterns(PatternTable &table);
void addImagePatterns(PatternTable &table);
void addMemoryPatterns(PatternTable &table);
void addEntryPointPatterns(PatternTable &table);
void addSignaturePatterns(PatternTable &table);
void addStagePatterns(PatternTable &table);
void addPrimitivePatterns(PatternTable &table);
void addRayPatterns(PatternTable &table);
void addInlinePatterns(PatternTable &table);
void addWavePatterns(PatternTable &table);
void addWaveMatrixPatterns(PatternTable &table);
void addIntrinsicPatterns(PatternTable &table);
void addArithPatterns(PatternTable &table);
void addMathPatterns(PatternTable &table);
void addVectorPatterns(PatternTable &table);
void addControlFlowPatterns(PatternTable &table);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_LOWERING_H
