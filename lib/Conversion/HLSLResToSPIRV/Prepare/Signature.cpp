#include "Signature.h"

#include "Analysis/StageLocations.h"
#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "Types.h"

#include <map>

namespace mlir::hlslres::spirv_lowering {

using Point = SignaturePoint;

/// Null if the declared type cannot stand for the built-in.
static Type getBuiltInType(SemanticInfo::Shape shape,
                           StageVariableOp variable) {
  Builder builder(variable.getContext());
  Type row = variable.getRowType();
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(row));
  if (shape == SemanticInfo::Distances)
    return isFloat ? builder.getF32Type() : Type();
  if (isa<ArrayType>(variable.getType()) ||
      isFloat != (shape >= SemanticInfo::Float))
    return {};
  if (shape == SemanticInfo::Float4)
    return VectorType::get(4, builder.getF32Type());
  if (shape == SemanticInfo::Float3)
    return getNumLanes(row) == 3 ? VectorType::get(3, builder.getF32Type())
                                 : Type();
  if (getNumLanes(row) != 1)
    return {};
  if (shape == SemanticInfo::WordArray)
    return spirv::ArrayType::get(builder.getI32Type(), 1);
  if (shape == SemanticInfo::Float)
    return builder.getF32Type();
  return builder.getIntegerType(shape == SemanticInfo::Bool ? 1 : 32);
}

static Type getLocationType(StageVariableOp variable) {
  Type row = convertValueType(variable.getRowType());
  if (!row)
    return {};
  if (auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(row))) {
    unsigned width = integer.getWidth() < 16 ? 32 : integer.getWidth();
    row = reshape(IntegerType::get(row.getContext(), width,
                                   variable.getIsSigned()
                                       ? IntegerType::Signed
                                       : IntegerType::Signless),
                  row);
  }
  if (!isa<ArrayType>(variable.getType()))
    return row;
  return spirv::ArrayType::get(row, variable.getNumRows());
}

static Interpolation getInterpolation(StageVariableOp variable, Point point,
                                      const StageSlot &slot) {
  if (point == Point::VertexIn || point == Point::PixelOut)
    return Interpolation::None;
  Type scalar = getElementTypeOrSelf(variable.getRowType());
  if (point == Point::PixelIn && !isBool(slot.type) && !scalar.isF32() &&
      !scalar.isF16())
    return Interpolation::NoInterpolation;
  if (slot.semantic == Semantic::Barycentrics)
    return variable.getInterpolation().value_or(Interpolation::None) &
           (Interpolation::Centroid | Interpolation::Sample);
  if (slot.builtIn)
    return Interpolation::None;
  return variable.getInterpolation().value_or(Interpolation::None);
}

namespace {
/// Places the inputs or the outputs.
class SignaturePlacer {
public:
  SignaturePlacer(Stage stage, bool isInput, Signature &signature)
      : stage(stage), isInput(isInput),
        point(*getSignaturePoint(stage, isInput)), locations(stage, isInput),
        signature(signature) {}

  LogicalResult add(StageVariableOp variable);
  LogicalResult packDistances(Semantic semantic);

private:
  LogicalResult occupy(StageLocations::Range range, StageVariableOp variable);

  Stage stage;
  bool isInput;
  Point point;
  StageLocations locations;
  Signature &signature;
  /// By the end of each occupied range: its start and its variable.
  std::map<uint64_t, std::pair<uint64_t, StageVariableOp>> occupiedByIndex[2];
  SmallVector<StageVariableOp> builtIns;
};
} // namespace

LogicalResult SignaturePlacer::occupy(StageLocations::Range range,
                                      StageVariableOp variable) {
  auto [start, count] = range;
  if (start + count > UINT32_MAX)
    return emitError(variable.getLoc()) << "the location does not fit 32 bits";

  auto &occupied = occupiedByIndex[variable.getBlendIndex().value_or(0)];
  auto next = occupied.upper_bound(start);
  if (next != occupied.end() && next->second.first < start + count) {
    InFlightDiagnostic error = emitError(variable.getLoc())
                               << "location "
                               << std::max(start, next->second.first)
                               << " is taken twice";
    error.attachNote(next->second.second.getLoc()) << "also taken here";
    return error;
  }
  occupied.try_emplace(start + count, start, variable);
  return success();
}

LogicalResult SignaturePlacer::add(StageVariableOp variable) {
  uint32_t index = variable.getSemanticIndex();
  std::string name = (isInput ? "in.var." : "out.var.") +
                     variable.getSemanticName().str() +
                     (index ? llvm::utostr(index) : "");
  StageSlot slot{variable.getLoc(), variable.getSemantic(), name, isInput, {},
                 std::nullopt};

  const SemanticInfo &info = getSemanticInfo(slot.semantic);
  if (std::optional<uint32_t> builtIn = info.getBuiltIn(point)) {
    if (!info.isLowered)
      return emitError(slot.source)
             << "the semantic '" << variable.getSemanticName()
             << "' is not supported";
    slot.builtIn = spirv::BuiltIn(*builtIn);
    if (slot.semantic == Semantic::Barycentrics &&
        bitEnumContainsAny(
            variable.getInterpolation().value_or(Interpolation::None),
            Interpolation::NoPerspective))
      slot.builtIn = spirv::BuiltIn::BaryCoordNoPerspKHR;
    slot.type = getBuiltInType(info.shape, variable);
    builtIns.push_back(variable);
  } else if (std::optional<StageLocations::Range> range =
                 locations.place(variable)) {
    slot.location = range->start;
    slot.type = getLocationType(variable);
    slot.blendIndex = variable.getBlendIndex();
    if (failed(occupy(*range, variable)))
      return failure();
  } else {
    return emitError(slot.source)
           << "semantic '" << variable.getSemanticName() << "' cannot be an "
           << (isInput ? "input" : "output") << " of a " << stringifyEnum(stage)
           << " shader";
  }
  if (!slot.type)
    return emitError(slot.source)
           << "semantic '" << variable.getSemanticName()
           << "' cannot have type " << variable.getType();
  slot.interpolation = getInterpolation(variable, point, slot);
  signature.try_emplace(variable.getSymNameAttr(), std::move(slot));
  return success();
}

LogicalResult SignaturePlacer::packDistances(Semantic semantic) {
  auto distances = llvm::filter_to_vector(builtIns, [&](StageVariableOp op) {
    return op.getSemantic() == semantic;
  });
  llvm::stable_sort(distances, [](StageVariableOp a, StageVariableOp b) {
    return a.getSemanticIndex() < b.getSemanticIndex();
  });
  uint64_t count = 0;
  for (StageVariableOp op : distances) {
    signature.find(op.getSymNameAttr())->second.firstElement = count;
    count += uint64_t(op.getNumRows()) * getNumLanes(op.getRowType());
    if (count > 8)
      return emitError(op.getLoc())
             << "'" << op.getSemanticName() << "' has more than 8 components";
  }
  for (StageVariableOp op : distances) {
    Type &type = signature.find(op.getSymNameAttr())->second.type;
    type = spirv::ArrayType::get(type, count);
  }
  return success();
}

FailureOr<Signature> placeSignature(EntryPointOp entry,
                                    ArrayRef<StageVariableOp> variables) {
  DenseMap<StringAttr, StageVariableOp> bySymbol;
  for (StageVariableOp variable : variables)
    bySymbol[variable.getSymNameAttr()] = variable;

  Signature signature;
  auto placeAll = [&](ArrayAttr symbols, bool isInput) -> LogicalResult {
    if (!symbols || symbols.empty())
      return success();
    if (entry.getStage() == Stage::Compute)
      return emitError(entry.getLoc(), "a compute shader has no signature");
    SignaturePlacer placer(entry.getStage(), isInput, signature);
    for (auto symbol : symbols.getAsRange<FlatSymbolRefAttr>())
      if (failed(placer.add(bySymbol.lookup(symbol.getAttr()))))
        return failure();
    return success(succeeded(placer.packDistances(Semantic::ClipDistance)) &&
                   succeeded(placer.packDistances(Semantic::CullDistance)));
  };
  if (failed(placeAll(entry.getInputsAttr(), /*isInput=*/true)) ||
      failed(placeAll(entry.getOutputsAttr(), /*isInput=*/false)))
    return failure();
  return signature;
}

} // namespace mlir::hlslres::spirv_lowering
