// Tells debuggers what locals and parameters hold after each statement.

#include "Frontend/Lower/Lowering.h"

namespace mlir::hlslres::frontend {

static bool hasOnlyNumbers(TypePtr type) {
  type = type->getInnermost();
  if (!type->record)
    return type->isNumeric();
  return llvm::all_of(type->record->fields, [](const Variable *field) {
    return !field->bitWidth && hasOnlyNumbers(field->type);
  });
}

void Lowering::noteWrites(Operation *op) {
  if (isa<LoadOp, PartOp>(op))
    return;
  for (OpOperand &operand : op->getOpOperands().drop_front(isa<CopyOp>(op))) {
    Value root = operand.get();
    if (!isa<RefType>(root.getType()))
      continue;
    SmallVector<int32_t, 4> path;
    auto prepend = [&](ArrayRef<int64_t> steps) {
      ArrayRef<int64_t> known = steps.take_until(ShapedType::isDynamic);
      if (known.size() != steps.size())
        path.clear();
      path.insert(path.begin(), known.begin(), known.end());
    };
    if (auto store = dyn_cast<StoreOp>(op))
      prepend(store.getStaticPath());
    while (auto part = root.getDefiningOp<PartOp>()) {
      prepend(part.getStaticPath());
      root = part.getRoot();
    }
    writes.push_back({root, std::move(path)});
  }
}

void Lowering::describePart(LocalAttr local, const Place &place,
                            SmallVectorImpl<int32_t> &path,
                            ArrayRef<int32_t> wanted) {
  TypePtr type = place.type;
  auto withStep = [&](int32_t step, function_ref<void()> visit) {
    path.push_back(step);
    visit();
    path.pop_back();
  };
  if (type->isAggregate()) {
    for (uint32_t index : llvm::seq(type->getNumParts())) {
      int32_t step =
          type->record
              ? memory.getMember(*type->record->fields[index], Flavor::Variable)
              : int32_t(index);
      if (step >= 0 && (wanted.empty() || wanted.front() == step))
        withStep(step, [&] {
          describePart(local, getPart(place, b.getI32IntegerAttr(index)), path,
                       wanted.drop_front(!wanted.empty()));
        });
    }
    return;
  }
  for (auto [index, scalar] : llvm::enumerate(b.getScalars(load(place)))) {
    SmallVector<int32_t, 8> own(path.begin(), path.end());
    if (type->is(SourceType::Matrix))
      own.push_back(index / type->columns);
    if (type->is(SourceType::Matrix) || type->columns > 1)
      own.push_back(index % type->columns);
    DebugValueOp::create(b, scalar, local, own);
  }
}

void Lowering::trackLocal(const Variable &variable, uint32_t argument) {
  if (!options.tracksLocals || !variable.name || !isReachable())
    return;
  Place place = places.lookup(&variable);
  TypePtr type = variable.type;
  // Reading anything else again could be an error, or a use of a resource.
  bool isOwn = place.root ? place.root.getDefiningOp<VariableOp>() &&
                                !views.contains(place.root)
                          : place.kind == Place::Immediate;
  if (!isOwn || !place.type || type->isUnbounded() || type->numLeaves == 0 ||
      type->numLeaves > LocalAttr::maxScalars || !hasOnlyNumbers(type))
    return;
  auto line = dyn_cast<FileLineColLoc>(source.getLocation(variable.at));
  auto local = LocalAttr::get(
      b.getContext(), b.getStringAttr(variable.getName()),
      memory.get(type, Flavor::Variable), MemoryTypes::getScalarFlags(type),
      line ? line.getLine() : 0, argument);
  llvm::SaveAndRestore quiet(isDescribing, true);
  locate(variable.at);
  SmallVector<int32_t, 8> path;
  describePart(local, place, path, {});
  if (place.root && !place.isFixed)
    locals.push_back({local, std::move(place)});
}

void Lowering::describeWrites(Position at, DebugMark since) {
  if (writes.size() == since.writes || !isReachable())
    return;
  DenseSet<std::pair<Value, ArrayRef<int32_t>>> seen;
  llvm::SaveAndRestore quiet(isDescribing, true);
  locate(at);
  SmallVector<int32_t, 8> path;
  for (const auto &[root, written] : llvm::drop_begin(writes, since.writes))
    if (seen.insert({root, written}).second)
      for (size_t index : llvm::seq(frame.firstLocal, since.locals))
        if (const auto &[local, place] = locals[index]; place.root == root)
          describePart(local, place, path,
                       place.path.empty() ? written : ArrayRef<int32_t>());
}

} // namespace mlir::hlslres::frontend
