// Local rewrites of spirv operations into fewer instructions.

#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "Simplify.h"
#include "mlir/IR/Matchers.h"

namespace mlir::hlslres::spirv_lowering {

namespace {
/// Where one lane of a vector comes from. With nothing set, it is undefined.
struct Lane {
  /// It is lane `index` of this vector.
  Value vector;
  unsigned index = 0;
  /// It also exists as this scalar.
  Value scalar;
  TypedAttr constant;

  bool isUndefined() const { return !vector && !scalar && !constant; }
};
using Lanes = SmallVector<Lane, 4>;
} // namespace

static unsigned getFirstIndex(ArrayAttr indices) {
  return cast<IntegerAttr>(indices[0]).getInt();
}

/// Looks at constants and extractions, but not into other vectors' makers.
static void appendOwnLanes(Value value, Lanes &lanes) {
  bool isVector = isa<VectorType>(value.getType());
  auto constant = value.getDefiningOp<spirv::ConstantOp>();
  auto extract = value.getDefiningOp<spirv::CompositeExtractOp>();
  for (unsigned index : llvm::seq(getNumLanes(value.getType()))) {
    Lane &lane = lanes.emplace_back();
    if (value.getDefiningOp<spirv::UndefOp>())
      continue;
    if (constant && !isVector) {
      lane.constant = cast<TypedAttr>(constant.getValue());
    } else if (auto dense =
                   constant ? dyn_cast<DenseElementsAttr>(constant.getValue())
                            : DenseElementsAttr()) {
      lane.constant = cast<TypedAttr>(dense.getValues<Attribute>()[index]);
    } else if (isVector) {
      lane = {value, index, {}, {}};
    } else if (extract && isa<VectorType>(extract.getComposite().getType())) {
      lane = {extract.getComposite(),
              getFirstIndex(extract.getIndices()),
              value,
              {}};
    } else {
      lane.scalar = value;
    }
  }
}

static bool makesVector(Operation *op) {
  return isa_and_nonnull<spirv::CompositeConstructOp, spirv::CompositeInsertOp,
                         spirv::VectorShuffleOp>(op) &&
         isa<VectorType>(op->getResult(0).getType());
}

/// Looks through `depth` levels of operations that only move lanes.
static Lanes getLanes(Value value, unsigned depth) {
  Lanes lanes;
  Operation *op = value.getDefiningOp();
  if (!depth || !makesVector(op)) {
    appendOwnLanes(value, lanes);
    return lanes;
  }
  for (Value operand : op->getOperands())
    llvm::append_range(lanes, getLanes(operand, depth - 1));
  if (auto insert = dyn_cast<spirv::CompositeInsertOp>(op)) {
    lanes[1 + getFirstIndex(insert.getIndices())] = lanes.front();
    lanes.erase(lanes.begin());
  } else if (auto shuffle = dyn_cast<spirv::VectorShuffleOp>(op)) {
    Lanes picked;
    for (auto index : shuffle.getComponents().getAsRange<IntegerAttr>())
      picked.push_back(index.getInt() < 0 ? Lane() : lanes[index.getInt()]);
    return picked;
  }
  return lanes;
}

static Value buildScalar(Emitter &e, const Lane &lane, Type type) {
  if (lane.scalar)
    return lane.scalar;
  if (lane.constant)
    return e.constant(lane.constant);
  return lane.vector ? e.extract(lane.vector, lane.index)
                     : e.emit<spirv::UndefOp>(type, {});
}

static Value forwardLane(Emitter &e, Operation *op) {
  auto extract = cast<spirv::CompositeExtractOp>(op);
  Value vector = extract.getComposite();
  if (!isa<VectorType>(vector.getType()))
    return {};
  Lane lane = getLanes(vector, 4)[getFirstIndex(extract.getIndices())];
  return lane.vector == vector ? Value()
                               : buildScalar(e, lane, extract.getType());
}

/// The constant lanes in their places, with zero in the others.
static Value buildConstant(Emitter &e, const Lanes &lanes, VectorType type) {
  SmallVector<Attribute, 4> values;
  for (const Lane &lane : lanes)
    values.push_back(lane.constant
                         ? lane.constant
                         : e.builder.getZeroAttr(type.getElementType()));
  return e.constant(DenseElementsAttr::get(type, values));
}

/// A vector that exists, a constant, or a shuffle of two of those.
static Value buildShuffle(Emitter &e, const Lanes &lanes, VectorType type) {
  llvm::SmallSetVector<Value, 2> vectors;
  bool hasConstant = false, isInPlace = true;
  for (auto [index, lane] : llvm::enumerate(lanes)) {
    if (lane.scalar && !lane.vector)
      return {};
    hasConstant |= !!lane.constant;
    isInPlace &= !lane.vector || lane.index == index;
    if (lane.vector)
      vectors.insert(lane.vector);
  }
  if (vectors.size() + hasConstant > 2)
    return {};
  if (vectors.empty())
    return buildConstant(e, lanes, type);
  Value first = vectors.front();
  if (vectors.size() + hasConstant == 1 && isInPlace && first.getType() == type)
    return first;

  Value second = hasConstant ? buildConstant(e, lanes, type) : vectors.back();
  unsigned offset = getNumLanes(first.getType());
  SmallVector<int32_t, 4> mask;
  for (auto [index, lane] : llvm::enumerate(lanes))
    mask.push_back(lane.constant                         ? offset + index
                   : lane.vector && lane.vector != first ? offset + lane.index
                                                         : lane.index);
  return e.shuffle(first, second, mask);
}

/// How many of the first lanes are the whole of one vector; 0 if none.
static unsigned countWholeVector(ArrayRef<Lane> lanes) {
  Value vector = lanes.front().vector;
  unsigned count = vector ? getNumLanes(vector.getType()) : 0;
  for (unsigned index : llvm::seq(count))
    if (index >= lanes.size() || lanes[index].vector != vector ||
        lanes[index].index != index)
      return 0;
  return count;
}

/// One construction from whole vectors and scalars that exist.
static Value buildConstruction(Emitter &e, ArrayRef<Lane> lanes,
                               VectorType type) {
  SmallVector<std::pair<const Lane *, bool>, 4> parts;
  while (!lanes.empty()) {
    unsigned whole = countWholeVector(lanes);
    if (!whole && lanes.front().vector && !lanes.front().scalar)
      return {};
    parts.emplace_back(&lanes.front(), whole);
    lanes = lanes.drop_front(std::max(whole, 1u));
  }
  SmallVector<Value, 4> operands;
  for (auto [lane, isWhole] : parts)
    operands.push_back(isWhole ? lane->vector
                               : buildScalar(e, *lane, type.getElementType()));
  return e.emit<spirv::CompositeConstructOp>(type, operands);
}

/// Whether rebuilding could leave an operand's maker unused, or drop `op`.
static bool mayShorten(Operation *op, const Lanes &lanes) {
  if (llvm::none_of(
          lanes, [](const Lane &lane) { return lane.vector || lane.scalar; }) ||
      countWholeVector(lanes) == lanes.size())
    return true;
  if (isa<spirv::CompositeInsertOp>(op) &&
      makesVector(op->getOperand(1).getDefiningOp()))
    return true;
  if (isa<spirv::VectorShuffleOp>(op))
    return llvm::any_of(op->getOperands(), [&](Value operand) {
      return makesVector(operand.getDefiningOp()) &&
             llvm::none_of(lanes, [&](const Lane &lane) {
               return lane.vector == operand;
             });
    });
  return llvm::any_of(op->getOperands(), [](Value operand) {
    return operand.getDefiningOp<spirv::CompositeExtractOp>();
  });
}

static Value rebuildVector(Emitter &e, Operation *op) {
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  if (!type)
    return {};
  for (unsigned depth : {4, 2, 1}) {
    Lanes lanes = getLanes(op->getResult(0), depth);
    if (!mayShorten(op, lanes))
      continue;
    if (Value shuffle = buildShuffle(e, lanes, type))
      return shuffle;
    // A construction from the same scalars would be no progress.
    bool joinsLanes = llvm::any_of(llvm::seq(lanes.size()), [&](size_t start) {
      return lanes[start].scalar &&
             countWholeVector(ArrayRef(lanes).drop_front(start));
    });
    if (joinsLanes || !isa<spirv::CompositeConstructOp>(op))
      if (Value construction = buildConstruction(e, lanes, type))
        return construction;
  }
  return {};
}

static Value getSplatScalar(Value vector) {
  auto construct = vector.getDefiningOp<spirv::CompositeConstructOp>();
  if (!construct || !isa<VectorType>(vector.getType()) ||
      !llvm::all_equal(construct.getConstituents()) ||
      isa<VectorType>(construct.getConstituents().front().getType()))
    return {};
  return construct.getConstituents().front();
}

static Value scaleVector(Emitter &e, Operation *op) {
  for (unsigned index : {1, 0}) {
    if (Value scalar = getSplatScalar(op->getOperand(index)))
      return e.emit<spirv::VectorTimesScalarOp>(
          op->getResult(0).getType(), {op->getOperand(1 - index), scalar},
          op->getRawDictionaryAttrs().getValue());
  }
  return {};
}

/// A chain of `op`'s kind over every lane of one vector becomes `Reduction`.
template <typename Reduction>
static Value reduceLanes(Emitter &e, Operation *op) {
  if (isa<VectorType>(op->getResult(0).getType()))
    return {};
  Lanes lanes;
  SmallVector<Value> terms(op->getOperands());
  for (size_t i = 0; i < terms.size() && i < 8; ++i) {
    Operation *inner = terms[i].getDefiningOp();
    if (inner && inner->getName() == op->getName())
      llvm::append_range(terms, inner->getOperands());
    else
      appendOwnLanes(terms[i], lanes);
  }
  llvm::sort(lanes,
             [](const Lane &a, const Lane &b) { return a.index < b.index; });
  if (terms.size() > 8 || lanes.empty() ||
      countWholeVector(lanes) != lanes.size())
    return {};
  return e.emit<Reduction>(op->getResult(0).getType(), lanes.front().vector);
}

SmallVector<Combiner> getCombiners() {
  return {{"spirv-forward-lane", TypeID::get<spirv::CompositeExtractOp>(),
           forwardLane},
          {"spirv-rebuild-vector", TypeID::get<spirv::CompositeConstructOp>(),
           rebuildVector},
          {"spirv-rebuild-vector", TypeID::get<spirv::CompositeInsertOp>(),
           rebuildVector},
          {"spirv-rebuild-vector", TypeID::get<spirv::VectorShuffleOp>(),
           rebuildVector},
          {"spirv-scale-vector", TypeID::get<spirv::FMulOp>(), scaleVector},
          {"spirv-reduce-lanes", TypeID::get<spirv::LogicalOrOp>(),
           reduceLanes<spirv_ext::AnyOp>},
          {"spirv-reduce-lanes", TypeID::get<spirv::LogicalAndOp>(),
           reduceLanes<spirv_ext::AllOp>}};
}

} // namespace mlir::hlslres::spirv_lowering
