// Turns the accesses to a view into those to stage variables.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

static bool isPosition(StageVariableOp element) {
  auto vector = dyn_cast<VectorType>(element.getType());
  return element.getSemantic() == Semantic::Position && vector &&
         vector.getNumElements() == 4 &&
         isa<FloatType>(vector.getElementType());
}

static Value changeLane(ValueBuilder &b, Value vector, unsigned lane,
                        function_ref<Value(Value)> change) {
  MathBuilder::Lanes lanes = b.split(vector);
  lanes[lane] = change(lanes[lane]);
  return b.join(lanes);
}

Value Lowering::loadInput(StageVariableOp element, Value vertex, Value row) {
  Type type = element.getRowType();
  if (vertex)
    return InputLoadAtOp::create(b, type, element.getSymName(), vertex, row);
  Value value = InputLoadOp::create(b, type, element.getSymName(), row);
  if (options.invertsW && root->stage == Stage::Pixel && isPosition(element) &&
      source.isForVulkan())
    return changeLane(b, value, 3,
                      [&](Value w) { return b.div(b.real(w, 1), w); });
  return value;
}

void Lowering::storeOutput(StageVariableOp element, Value vertex, Value row,
                           Value value, std::optional<unsigned> lane) {
  // The stream of a lone bool does not hold it widened.
  if (value.getType().isInteger(1))
    value = b.resize(b.getI32Type(), value);
  // What a hull shader gives is no position on the screen yet.
  if (options.invertsY && root->stage != Stage::Hull && isPosition(element) &&
      lane.value_or(1) == 1 && source.isForVulkan())
    value =
        changeLane(b, value, lane ? 0 : 1, [&](Value y) { return b.neg(y); });
  if (vertex)
    OutputStoreAtOp::create(b, value, element.getSymName(), vertex, row,
                            lane ? b.getI32IntegerAttr(*lane) : nullptr);
  else
    OutputStoreOp::create(b, value, element.getSymName(), row);
}

StageView &Lowering::makeView(StageView::Kind kind, TypePtr type,
                              bool isArrayed) {
  StageView &view =
      viewStorage.emplace_back(StageView{kind, isArrayed, makeVariable(type)});
  view.place.isFixed = kind < StageView::Output;
  // A stream of an empty struct must be told from the others too.
  views[view.place.root ? view.place.root
                        : makeVariable(types.get(Scalar::UInt)).root] = &view;
  return view;
}

Place Lowering::getViewObject(TypePtr type) {
  return Place::of({type, {views.back().first}});
}

const StageView *Lowering::findView(Value object, TypePtr type) {
  const StageView *view = views.lookup(object);
  if (!view)
    error(position, "'" + type->object->name +
                        "' must come straight from a "
                        "parameter of the entry point");
  return view;
}

/// One load or store of a scalar or a stored vector.
class Lowering::ViewAccess {
public:
  /// `stored` is null for a load.
  ViewAccess(Lowering &lowering, const StageView &view, Value stored)
      : lowering(lowering), b(lowering.b), view(view), stored(stored) {}

  Value run(ArrayRef<OpFoldResult> whole) {
    type = cast<RefType>(view.place.root.getType()).getPointeeType();
    if (view.isArrayed) {
      vertex = b.word(whole.consume_front());
      type = getPartType(type);
    }
    if (view.kind != StageView::Indices)
      return access(SmallVector<OpFoldResult, 4>(whole));
    if (whole.empty())
      MeshStoreIndicesOp::create(b, stored, vertex);
    else
      lowering.error(lowering.position,
                     "the indices of a primitive are written all at once");
    return {};
  }

private:
  using Path = SmallVector<OpFoldResult, 4>;

  /// Runs the access with each number that a step can be.
  Value forEachCase(Path path, size_t step, uint32_t count) {
    Value index = cast<Value>(path[step]), chosen;
    for (uint32_t number = 0; number < count && !lowering.hasFailed; ++number) {
      auto level = lowering.nest(lowering.position);
      path[step] = b.getIndexAttr(number);
      Value isThis =
          b.compare(MathBuilder::Integers::eq, index, b.word(number));
      if (!stored) {
        Value own = access(path);
        chosen = chosen && own ? b.select(isThis, own, chosen) : own;
        continue;
      }
      Block *body = lowering.makeBlock(), *after = lowering.makeBlock();
      lowering.branch(isThis, body, after);
      lowering.enterBlock(body);
      access(path);
      lowering.jump(after);
      lowering.enterBlock(after);
    }
    return chosen;
  }

  Value advance(Value row, OpFoldResult index, uint32_t stride) {
    return b.createOrFold<arith::AddIOp>(
        row, b.createOrFold<arith::MulIOp>(b.word(index), b.word(stride)));
  }

  Value access(const Path &path) {
    // The path to the first leaf that the access may mean.
    SmallVector<int64_t, 4> first;
    SmallVector<uint32_t, 4> counts;
    Type leaf = type;
    while (isa<StructType, ArrayType>(leaf)) {
      OpFoldResult step = path[first.size()];
      first.push_back(isa<Value>(step) ? 0 : *getConstantIntValue(step));
      counts.push_back(getNumParts(leaf));
      leaf = getPartType(leaf, first.back());
    }
    const StageView::Rows &rows = view.leaves.at(first);
    Value row = b.word(rows.first);
    for (size_t step : llvm::seq(first.size())) {
      if (!isa<Value>(path[step]) || counts[step] == 1)
        continue;
      SmallVector<int64_t, 4> second = first;
      second[step] = 1;
      const StageView::Rows &next = view.leaves.at(second);
      if (next.element != rows.element)
        return forEachCase(path, step, counts[step]);
      row = advance(row, path[step], next.first - rows.first);
    }
    // A lane of the signature's row must be known.
    size_t step = first.size();
    bool isMatrix = isa<MatrixType>(leaf);
    size_t laneStep = rows.isTransposed ? step : step + isMatrix;
    if (laneStep < path.size() && isa<Value>(path[laneStep]))
      return forEachCase(
          path, laneStep,
          getNumParts(laneStep == step ? leaf : getPartType(leaf)));
    std::optional<unsigned> lane;
    if (laneStep < path.size())
      lane = *getConstantIntValue(path[laneStep]);
    if (!rows.isTransposed)
      return exchange(rows.element,
                      isMatrix ? advance(row, path[step], 1) : row, lane,
                      stored);
    if (path.size() > step + 1)
      return exchange(rows.element, advance(row, path.back(), 1), lane, stored);
    MathBuilder::Lanes lanes;
    for (unsigned index :
         llvm::seq(std::max(getNumParts(getPartType(leaf)), 1U)))
      lanes.push_back(exchange(rows.element,
                               advance(row, b.getIndexAttr(index), 1), lane,
                               stored ? b.getLane(stored, index) : Value()));
    return stored ? Value() : b.join(lanes);
  }

  Value exchange(StageVariableOp element, Value row,
                 std::optional<unsigned> lane, Value value) {
    if (!isa<ArrayType>(element.getType()))
      row = {};
    if (!isa<VectorType>(element.getRowType()))
      lane.reset();
    if (value)
      return lowering.storeOutput(element, vertex, row, value, lane), Value();
    Value whole =
        view.kind == StageView::Input
            ? lowering.loadInput(element, vertex, row)
            : OutputLoadAtOp::create(b, element.getRowType(),
                                     element.getSymName(), vertex, row)
                  .getResult();
    return lane ? b.getLane(whole, *lane) : whole;
  }

  Lowering &lowering;
  ValueBuilder &b;
  const StageView &view;
  Value stored, vertex;
  /// Of one vertex.
  Type type;
};

Value Lowering::readView(const StageView &view, ArrayRef<OpFoldResult> path,
                         Type type) {
  if (view.kind >= StageView::Output)
    error(position, "the outputs of a mesh cannot be read");
  Value value = hasFailed ? Value() : ViewAccess(*this, view, {}).run(path);
  return value ? value : ub::PoisonOp::create(b, type).getResult();
}

void Lowering::writeView(const StageView &view, ArrayRef<OpFoldResult> path,
                         Value value) {
  if (view.kind < StageView::Output)
    return error(position, "this input cannot be written");
  ViewAccess(*this, view, value).run(path);
}

void Lowering::emitVertex(const StageView &stream, const Place &vertex) {
  // Its rows are stored whole, however its matrices lie in memory.
  Place kept = makeVariable(stream.place.type);
  copy(vertex, kept);
  for (const auto &[steps, rows] : stream.leaves) {
    SmallVector<OpFoldResult, 4> path =
        getAsIndexOpFoldResult(b.getContext(), steps);
    Type leaf = cast<RefType>(kept.root.getType()).getPointeeType();
    for (int64_t step : steps)
      leaf = getPartType(leaf, step);
    SmallVector<MathBuilder::Lanes, 4> vectors;
    if (!isa<MatrixType>(leaf))
      vectors.push_back({read(kept, path, leaf)});
    for (unsigned part = 0; isa<MatrixType>(leaf) && part < getNumParts(leaf);
         ++part) {
      path.push_back(b.getIndexAttr(part));
      MathBuilder::Lanes lanes{read(kept, path, getPartType(leaf))};
      path.pop_back();
      if (!rows.isTransposed) {
        vectors.push_back(lanes);
        continue;
      }
      lanes = b.split(lanes.front());
      vectors.resize(lanes.size());
      for (auto [vector, lane] : llvm::zip_equal(vectors, lanes))
        vector.push_back(lane);
    }
    StageVariableOp element = rows.element;
    for (auto [index, lanes] : llvm::enumerate(vectors))
      storeOutput(element, {},
                  isa<ArrayType>(element.getType()) ? b.word(rows.first + index)
                                                    : Value(),
                  b.join(lanes));
  }
  StreamEmitOp::create(b, stream.stream);
}

} // namespace mlir::hlslres::frontend
