#include "Signature.h"

#include "Analysis/Decorations.h"
#include "Analysis/StageLocations.h"
#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "Types.h"

#include <map>

namespace mlir::hlslres::spirv_lowering {

using Point = SignaturePoint;

static uint64_t countScalars(StageVariableOp variable) {
  return uint64_t(variable.getNumRows()) * getNumLanes(variable.getRowType());
}

/// Null if the declared type cannot stand for the built-in.
static Type getBuiltInType(SemanticInfo::Shape shape,
                           StageVariableOp variable) {
  Builder builder(variable.getContext());
  Type row = variable.getRowType();
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(row));
  if (shape == SemanticInfo::Distances)
    return isFloat ? builder.getF32Type() : Type();
  if (shape == SemanticInfo::Edges || shape == SemanticInfo::Insides) {
    uint64_t size = shape == SemanticInfo::Edges ? 4 : 2;
    return isFloat &&
                   variable.getSemanticIndex() + countScalars(variable) <= size
               ? spirv::ArrayType::get(builder.getF32Type(), size)
               : Type();
  }
  if (isa<ArrayType>(variable.getType()) ||
      isFloat != (shape >= SemanticInfo::Float))
    return {};
  if (shape == SemanticInfo::Float4)
    return VectorType::get(4, builder.getF32Type());
  if (shape == SemanticInfo::Float3)
    return getNumLanes(row) <= 3 &&
                   getNumLanes(row) >=
                       getSemanticInfo(variable.getSemantic()).minColumns
               ? VectorType::get(3, builder.getF32Type())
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

static ArrayRef<Attribute> getDecorations(StageVariableOp variable) {
  auto written =
      variable->getAttrOfType<ArrayAttr>(HLSLResDialect::decorationsAttrName);
  return written ? written.getValue() : ArrayRef<Attribute>();
}

namespace {
/// Places the inputs or the outputs.
class SignaturePlacer {
public:
  SignaturePlacer(EntryPointOp entry, bool isInput,
                  const DenseSet<StringAttr> &readAtVertices,
                  Signature &signature)
      : stage(entry.getStage()), state(entry.getStateOrEmpty()),
        isInput(isInput), readAtVertices(readAtVertices), signature(signature) {
  }

  LogicalResult add(StageVariableOp variable,
                    std::optional<LocationRange> range);
  LogicalResult packDistances(Semantic semantic);

private:
  LogicalResult occupy(LocationRange range, uint32_t component,
                       StageVariableOp variable);
  LogicalResult occupyComponents(LocationRange range, uint32_t first,
                                 StageVariableOp variable);
  LogicalResult setRate(StageSlot &slot, StageVariableOp variable, Point point);

  Stage stage;
  StageStateAttr state;
  bool isInput;
  const DenseSet<StringAttr> &readAtVertices;
  Signature &signature;
  static constexpr uint32_t numComponents = 4;
  /// By blend index, component and the end of each occupied range: its start
  /// and its variable.
  std::map<uint64_t, std::pair<uint64_t, StageVariableOp>>
      occupiedRanges[2][numComponents];
  SmallVector<StageVariableOp> builtIns;
};
} // namespace

LogicalResult SignaturePlacer::occupy(LocationRange range, uint32_t component,
                                      StageVariableOp variable) {
  auto [start, count] = range;
  if (start + count > UINT32_MAX)
    return emitError(variable.getLoc()) << "the location does not fit 32 bits";

  auto &occupied =
      occupiedRanges[variable.getBlendIndex().value_or(0)][component];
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

LogicalResult SignaturePlacer::occupyComponents(LocationRange range,
                                                uint32_t first,
                                                StageVariableOp variable) {
  Type row = variable.getRowType(), scalar = getElementTypeOrSelf(row);
  uint32_t width = scalar.isF64() || scalar.isInteger(64) ? 2 : 1;
  uint32_t count = std::min<uint32_t>(width * getNumLanes(row), numComponents);
  if (first > numComponents - count || first % width != 0)
    return emitError(variable.getLoc())
           << "'" << variable.getSemanticName()
           << "' cannot start at component " << first << " of a location";
  for (uint32_t component : llvm::seq(first, first + count))
    if (failed(occupy(range, component, variable)))
      return failure();
  return success();
}

LogicalResult SignaturePlacer::setRate(StageSlot &slot,
                                       StageVariableOp variable, Point point) {
  auto decorate = [&](spirv::Decoration decoration) {
    slot.decorations.push_back(
        DenseI32ArrayAttr::get(variable.getContext(), int32_t(decoration)));
  };
  slot.lanes = getNumLanes(variable.getRowType());
  slot.stream = variable.getStream().value_or(0);
  slot.isOfPatch = point == Point::HullPatchOut ||
                   (point == Point::DomainIn &&
                    (!slot.builtIn || slot.semantic == Semantic::TessFactor ||
                     slot.semantic == Semantic::InsideTessFactor));
  if (point == Point::PixelIn &&
      readAtVertices.contains(variable.getSymNameAttr())) {
    if (slot.builtIn)
      return emitError(slot.source)
             << "Vulkan cannot read '" << variable.getSemanticName()
             << "' at a vertex";
    slot.instances = 3;
    decorate(spirv::Decoration::PerVertexKHR);
    return success();
  }
  if (point == Point::MeshPrimitiveOut) {
    slot.instances = state.getOutputPrimitives();
    decorate(spirv::Decoration::PerPrimitiveEXT);
  } else if (point == Point::MeshVertexOut || point == Point::HullVertexOut) {
    slot.instances = state.getOutputVertices();
  } else if (variable.getRate() == Rate::Vertex) {
    slot.instances = state.getNumInputVertices();
  } else {
    return success();
  }
  if (slot.instances == 0)
    return emitError(slot.source)
           << "the entry point's state does not say how "
              "many of '"
           << variable.getSemanticName() << "' there are";
  return success();
}

LogicalResult SignaturePlacer::add(StageVariableOp variable,
                                   std::optional<LocationRange> range) {
  uint32_t index = variable.getSemanticIndex();
  auto written =
      variable->getAttrOfType<StringAttr>(HLSLResDialect::sourceNameAttrName);
  std::string name = (isInput ? "in.var." : "out.var.") +
                     (written ? written.str()
                              : variable.getSemanticName().str() +
                                    (index ? llvm::utostr(index) : ""));
  StageSlot slot{variable.getLoc(), variable.getSemantic(), name, isInput, {},
                 std::nullopt};
  const SemanticInfo &info = getSemanticInfo(slot.semantic);
  std::optional<Point> point =
      getSignaturePoint(stage, isInput, variable.getRate());
  if (slot.semantic == Semantic::ShadingRate && point == Point::DomainOut)
    return emitError(slot.source)
           << "on Vulkan, a domain shader cannot set 'SV_ShadingRate'";
  if (std::optional<uint32_t> builtIn =
          point ? info.getBuiltIn(*point) : std::nullopt) {
    slot.builtIn = spirv::BuiltIn(*builtIn);
    if (slot.semantic == Semantic::Barycentrics &&
        bitEnumContainsAny(
            variable.getInterpolation().value_or(Interpolation::None),
            Interpolation::NoPerspective))
      slot.builtIn = spirv::BuiltIn::BaryCoordNoPerspKHR;
    slot.type = getBuiltInType(info.shape, variable);
    if (info.shape == SemanticInfo::Edges ||
        info.shape == SemanticInfo::Insides)
      slot.firstElement = index;
    builtIns.push_back(variable);
  } else if (range) {
    slot.location = range->start;
    slot.type = getLocationType(variable);
    slot.blendIndex = variable.getBlendIndex();
    if (DenseI32ArrayAttr component = findDecoration(
            getDecorations(variable), int32_t(spirv::Decoration::Component)))
      slot.component = component[1];
    if (failed(occupyComponents(*range, slot.component, variable)))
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
  slot.interpolation = getInterpolation(variable, *point, slot);
  if (failed(setRate(slot, variable, *point)))
    return failure();
  // Two stages share a struct, and only one may need its decoration written.
  for (Attribute decoration : getDecorations(variable))
    if (!llvm::is_contained(slot.decorations, decoration))
      slot.decorations.push_back(decoration);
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
    count += countScalars(op);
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

FailureOr<Signature>
placeSignature(EntryPointOp entry, const SymbolTable &symbols,
               const DenseSet<StringAttr> &readAtVertices) {
  Signature signature;
  for (bool isInput : {true, false}) {
    SmallVector<StageVariableOp> variables =
        getSignature(entry, isInput, symbols);
    if (!variables.empty() &&
        (entry.getStage() == Stage::Compute || isRayStage(entry.getStage())))
      return emitError(entry.getLoc())
             << describeShader(entry.getStage()) << " has no signature";
    SignaturePlacer placer(entry, isInput, readAtVertices, signature);
    for (auto [variable, range] : llvm::zip_equal(
             variables, assignLocations(entry.getStage(), isInput, variables)))
      if (failed(placer.add(variable, range)))
        return failure();
    if (failed(placer.packDistances(Semantic::ClipDistance)) ||
        failed(placer.packDistances(Semantic::CullDistance)))
      return failure();
  }
  return signature;
}

} // namespace mlir::hlslres::spirv_lowering
