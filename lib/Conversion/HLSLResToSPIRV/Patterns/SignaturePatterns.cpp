// The accesses to an entry point's inputs and outputs.

#include "Access.h"
#include "Slots.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::BuiltIn;

static const StageSlot *findSlot(const EntryState &entry, StringAttr symbol) {
  auto found = entry.signature.find(symbol);
  return found == entry.signature.end() ? nullptr : &found->second;
}

// An unread input is left out, so that the stage before need not supply it. The
// sample index stays, because it asks for one invocation per sample.
static LogicalResult lowerStageVariable(Lowering &l, StageVariableOp op) {
  for (EntryState &entry : l.state.entries)
    if (const StageSlot *slot = findSlot(entry, op.getSymNameAttr());
        slot && (!slot->isInput || slot->builtIn == BuiltIn::SampleId))
      declareSlot(l, entry, *slot);
  return l.erase();
}

static bool isTessFactor(const StageSlot &slot) {
  return slot.builtIn == BuiltIn::TessLevelOuter ||
         slot.builtIn == BuiltIn::TessLevelInner;
}

/// Whether the variable is an array of scalars that several semantics share.
static bool isShared(const StageSlot &slot) {
  return slot.builtIn == BuiltIn::ClipDistance ||
         slot.builtIn == BuiltIn::CullDistance || isTessFactor(slot);
}

/// One pointer to the row, or one to each lane if the variable's shape differs.
static SmallVector<Value, 4> pointAtRow(Lowering &l, const StageSlot &slot,
                                        Value instance, Value row) {
  unsigned lanes = slot.lanes;
  Value variable = pointAtSlot(l, l.getEntry(), slot);
  if (slot.instances)
    variable = pointInto(l, variable, instance ? instance : l.word(0));
  SmallVector<Value, 4> pointers;
  if (isShared(slot)) {
    Value start = row ? l.apply<spirv::IMulOp>({row, l.word(lanes)}) : Value();
    for (unsigned lane : llvm::seq(lanes)) {
      Value index = l.word(slot.firstElement + lane);
      if (start)
        index = l.apply<spirv::IAddOp>({start, index});
      pointers.push_back(pointInto(l, variable, index));
    }
  } else if (isa<spirv::ArrayType>(slot.type)) {
    pointers.push_back(pointInto(l, variable, row ? row : l.word(0)));
  } else if (lanes == getNumLanes(slot.type)) {
    pointers.push_back(variable);
  } else {
    for (unsigned lane : llvm::seq(lanes))
      pointers.push_back(pointInto(l, variable, l.word(lane)));
  }
  return pointers;
}

static Value convertTo(Emitter &e, Value value, Type scalar) {
  Type type = reshape(scalar, value.getType());
  if (isa<FloatType>(scalar))
    return e.convertFloat(value, type);
  if (isBool(type) && !isBool(value.getType()))
    return e.test<spirv::INotEqualOp>({value, e.integer(value.getType(), 0)});
  if (isBool(value.getType()))
    return e.convertInteger(value, type);
  Type signless = e.builder.getIntegerType(getScalarWidth(scalar));
  return e.bitcast(e.convertInteger(value, reshape(signless, type)), type);
}

/// Replaces the source by what `interpolate`, or a load, gives for its row.
template <typename Op>
static LogicalResult readRow(Lowering &l, Op op, bool isInput, Value instance,
                             function_ref<Value(Value)> interpolate = nullptr) {
  const StageSlot *slot =
      findSlot(l.getEntry(), op.getVariableAttr().getAttr());
  if (!slot || slot->isInput != isInput)
    return l.refuse(Twine("it is no ") + (isInput ? "input" : "output") +
                    " of the entry point");
  if (slot->builtIn == BuiltIn::PointSize && l.getEntry().stage == Stage::Pixel)
    return l.refuse("a pixel shader cannot read the point size");
  // A primitive that is culled has no pixels.
  if (slot->builtIn == BuiltIn::CullPrimitiveEXT)
    return l.replace(l.integer(l.resultType, 0));
  if (interpolate && (slot->instances || slot->builtIn == BuiltIn::FragCoord))
    return l.refuse("Vulkan cannot interpolate this input at another point");
  SmallVector<Value, 4> parts;
  for (Value pointer : pointAtRow(l, *slot, instance, l.get(op.getRow())))
    parts.push_back(interpolate ? interpolate(pointer) : l.load(pointer));
  return l.replace(
      convertTo(l, l.construct(parts), getElementTypeOrSelf(l.resultType)));
}

static LogicalResult lowerInputLoad(Lowering &l, InputLoadOp op) {
  return readRow(l, op, /*isInput=*/true, {});
}

static LogicalResult lowerInputLoadAt(Lowering &l, InputLoadAtOp op) {
  return readRow(l, op, /*isInput=*/true, l.get(op.getVertex()));
}

static LogicalResult lowerOutputLoadAt(Lowering &l, OutputLoadAtOp op) {
  return readRow(l, op, /*isInput=*/false, l.get(op.getVertex()));
}

static LogicalResult lowerInputEvaluate(Lowering &l, InputEvaluateOp op) {
  if (getScalarWidth(l.resultType) != 32)
    return l.refuse("Vulkan interpolates only 32-bit floats at another point");
  Value at = l.get(op.getAt());
  return readRow(l, op, /*isInput=*/true, {}, [&](Value pointer) {
    Type type = getPointee(pointer);
    if (op.getPoint() == EvaluationPoint::Centroid)
      return l.emit<spirv_ext::InterpolateAtCentroidOp>(type, pointer);
    if (op.getPoint() == EvaluationPoint::Sample)
      return l.emit<spirv_ext::InterpolateAtSampleOp>(type, {pointer, at});
    // Four bits with a sign count the sixteenths.
    Value steps =
        l.apply<spirv::BitFieldSExtractOp>({at, l.word(0), l.word(4)});
    Type pair = getVectorOf(l.builder.getF32Type(), 2);
    Value offset = l.apply<spirv::FMulOp>(
        {l.emit<spirv::ConvertSToFOp>(pair, steps), l.real(pair, 1.0 / 16)});
    return l.emit<spirv_ext::InterpolateAtOffsetOp>(type, {pointer, offset});
  });
}

/// Vulkan has no limit but the device's. A NaN stays, since it culls the patch.
static Value limitFactors(Lowering &l, Value factors) {
  FloatAttr most = l.getEntry().state.getMaxTessFactor();
  if (!most)
    return factors;
  Value limit = l.real(factors.getType(), most.getValueAsDouble());
  return l.select(l.test<spirv::FOrdGreaterThanOp>({factors, limit}), limit,
                  factors);
}

template <typename Op>
static LogicalResult writeRow(Lowering &l, Op op, Value instance,
                              std::optional<uint32_t> lane) {
  EntryState &entry = l.getEntry();
  const StageSlot *slot = findSlot(entry, op.getVariableAttr().getAttr());
  if (!slot || slot->isInput)
    return l.refuse("it is no output of the entry point");
  if (entry.stage == Stage::Hull && slot->instances)
    instance = loadBuiltIn(l, BuiltIn::InvocationId, l.builder.getI32Type());
  SmallVector<Value, 4> pointers =
      pointAtRow(l, *slot, instance, l.get(op.getRow()));
  if (lane)
    pointers = {pointers.size() > 1 ? pointers[*lane]
                                    : pointInto(l, pointers[0], l.word(*lane))};
  Value value = convertTo(l, l.get(op.getValue()),
                          getElementTypeOrSelf(getPointee(pointers[0])));
  if (isTessFactor(*slot))
    value = limitFactors(l, value);
  for (auto [index, pointer] : llvm::enumerate(pointers))
    l.store(pointer, pointers.size() == 1 ? value : l.extract(value, index));
  return l.erase();
}

static LogicalResult lowerOutputStore(Lowering &l, OutputStoreOp op) {
  return writeRow(l, op, {}, std::nullopt);
}

static LogicalResult lowerOutputStoreAt(Lowering &l, OutputStoreAtOp op) {
  return writeRow(l, op, l.get(op.getIndex()), op.getLane());
}

void addSignaturePatterns(PatternTable &table) {
  table.setLabel("spirv-signature");
  table.add(lowerStageVariable);
  table.add(lowerInputLoad);
  table.add(lowerInputLoadAt);
  table.add(lowerInputEvaluate);
  table.add(lowerOutputLoadAt);
  table.add(lowerOutputStore);
  table.add(lowerOutputStoreAt);
}

} // namespace mlir::hlslres::spirv_lowering
