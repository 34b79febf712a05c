// Lowers the accesses to stage variables.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

using Variable = Signature::Variable;

static LogicalResult lowerStageVariable(StageVariableOp, Emitter &e) {
  return e.erase();
}

static const Variable *lookup(FlatSymbolRefAttr name, bool isInput,
                              Emitter &e) {
  if (const EntryInfo *entry = e.getEntry())
    for (const Signature &signature : entry->signatures)
      if (auto found = signature.variables.find(name.getAttr());
          found != signature.variables.end() &&
          found->second.isInput == isInput)
        return &found->second;
  e.error() << "'" << name.getValue() << "' is no "
            << (isInput ? "input" : "output") << " of the entry point";
  return nullptr;
}

static Value changeWidth(Value value, Type scalar, bool isSigned, Emitter &e) {
  if (value.getType() == scalar)
    return value;
  if (scalar.isF16())
    return LLVM::FPTruncOp::create(e.rewriter, e.loc, scalar, value);
  if (scalar.isF32())
    return LLVM::FPExtOp::create(e.rewriter, e.loc, scalar, value);
  return e.resize(value, scalar, isSigned);
}

/// Null for a semantic that is read from its element.
static Value readSystemValue(const Variable &variable, unsigned column,
                             Emitter &e) {
  switch (variable.semantic) {
  case Semantic::SampleIndex:
    return e.make<dxil::SampleIndexOp>(e.i32);
  case Semantic::Coverage:
    return e.make<dxil::CoverageOp>(e.i32);
  case Semantic::ViewId:
    return e.make<dxil::ViewIdOp>(e.i32);
  case Semantic::InnerCoverage:
    return e.make<dxil::InnerCoverageOp>(e.i32);
  case Semantic::StartVertexLocation:
    return e.make<dxil::StartVertexOp>(e.i32);
  case Semantic::StartInstanceLocation:
    return e.make<dxil::StartInstanceOp>(e.i32);
  case Semantic::GSInstanceId:
    return e.make<dxil::GSInstanceIdOp>(e.i32);
  case Semantic::OutputControlPointId:
    return e.make<dxil::ControlPointIdOp>(e.i32);
  case Semantic::DomainLocation:
    return e.make<dxil::DomainLocationOp>(e.f32, e.byte(column));
  case Semantic::CullPrimitive:
    // A primitive that is culled has no pixels.
    return e.word(0);
  case Semantic::PrimitiveId:
    return e.getEntry()->stage == Stage::Pixel
               ? Value()
               : e.make<dxil::PrimitiveIdOp>(e.i32);
  default:
    return {};
  }
}

/// Reads each lane with a call of `kind`, whose arguments end in `rest`.
template <typename OpT>
static LogicalResult readRow(OpT op, const Variable &variable, TypeID kind,
                             ValueRange rest, Emitter &e) {
  Type scalar = getElementTypeOrSelf(op.getType());
  Value row = op.getRow() ? e.index(op.getRow(), variable.rows) : e.word(0);
  Values lanes;
  for (unsigned column : llvm::seq(getNumLanes(op.getType()))) {
    Value value =
        variable.isInput ? readSystemValue(variable, column, e) : Value();
    if (!value) {
      Values arguments{e.word(variable.id), row, e.byte(column)};
      llvm::append_range(arguments, rest);
      value = e.make(kind, scalar == e.i1 ? e.i32 : variable.scalar, arguments);
    }
    lanes.push_back(scalar == e.i1
                        ? e.isNonZero(value)
                        : changeWidth(value, scalar, variable.isSigned, e));
  }
  return e.replace(lanes);
}

static LogicalResult lowerInputLoad(InputLoadOp op, Emitter &e) {
  const Variable *variable = lookup(op.getVariableAttr(), /*isInput=*/true, e);
  if (!variable)
    return failure();
  if (e.getEntry()->stage == Stage::Domain)
    return readRow(op, *variable, TypeID::get<dxil::LoadPatchConstantOp>(), {},
                   e);
  return readRow(op, *variable, TypeID::get<dxil::LoadInputOp>(),
                 e.undef(e.i32), e);
}

static LogicalResult lowerInputLoadAt(InputLoadAtOp op, Emitter &e) {
  const Variable *variable = lookup(op.getVariableAttr(), /*isInput=*/true, e);
  if (!variable)
    return failure();
  const EntryInfo &entry = *e.getEntry();
  if (entry.stage != Stage::Pixel)
    return readRow(op, *variable, TypeID::get<dxil::LoadInputOp>(),
                   e.index(op.getVertex(), entry.state.getNumInputVertices()),
                   e);
  std::optional<uint64_t> vertex = getConstant(e.scalar(op.getVertex()));
  if (vertex.value_or(3) > 2)
    return e.error() << "DXIL needs the vertex of an attribute to be the "
                        "constant 0, 1 or 2";
  return readRow(op, *variable, TypeID::get<dxil::AttributeAtVertexOp>(),
                 e.byte(*vertex), e);
}

static LogicalResult lowerInputEvaluate(InputEvaluateOp op, Emitter &e) {
  const Variable *variable = lookup(op.getVariableAttr(), /*isInput=*/true, e);
  if (!variable)
    return failure();
  const TypeID kinds[] = {TypeID::get<dxil::EvalCentroidOp>(),
                          TypeID::get<dxil::EvalSampleOp>(),
                          TypeID::get<dxil::EvalSnappedOp>()};
  return readRow(op, *variable, kinds[unsigned(op.getPoint())],
                 e.lanes(op.getAt()), e);
}

static LogicalResult lowerOutputLoadAt(OutputLoadAtOp op, Emitter &e) {
  const Variable *variable = lookup(op.getVariableAttr(), /*isInput=*/false, e);
  if (!variable)
    return failure();
  return readRow(
      op, *variable, TypeID::get<dxil::LoadControlPointOp>(),
      e.index(op.getVertex(), e.getEntry()->state.getOutputVertices()), e);
}

template <typename OpT>
static LogicalResult writeRow(OpT op, const Variable &variable, TypeID kind,
                              unsigned firstColumn, Value index, Emitter &e) {
  Value row = op.getRow() ? e.index(op.getRow(), variable.rows) : e.word(0);
  if (e.isOutOfRange)
    return e.erase();
  uint32_t id = variable.id;
  if (variable.semantic == Semantic::Target) {
    std::optional<uint64_t> target = getConstant(row);
    if (!target)
      return e.error() << "DXIL cannot choose a render target by a variable";
    id += *target;
    row = e.word(0);
  }
  for (auto [column, lane] : llvm::enumerate(e.operands[0])) {
    Value value =
        changeWidth(lane, lane.getType() == e.i1 ? e.i32 : variable.scalar,
                    /*isSigned=*/false, e);
    Values arguments{e.word(id), row, e.byte(firstColumn + column), value};
    if (index)
      arguments.push_back(index);
    e.make(kind, {}, arguments);
  }
  return e.erase();
}

static LogicalResult lowerOutputStore(OutputStoreOp op, Emitter &e) {
  const Variable *variable = lookup(op.getVariableAttr(), /*isInput=*/false, e);
  if (!variable)
    return failure();
  return writeRow(op, *variable,
                  variable->rate == Rate::Patch
                      ? TypeID::get<dxil::StorePatchConstantOp>()
                      : TypeID::get<dxil::StoreOutputOp>(),
                  0, {}, e);
}

static LogicalResult lowerOutputStoreAt(OutputStoreAtOp op, Emitter &e) {
  const Variable *variable = lookup(op.getVariableAttr(), /*isInput=*/false, e);
  if (!variable)
    return failure();
  StageStateAttr state = e.getEntry()->state;
  bool isVertex = variable->rate == Rate::Vertex;
  Value index = e.index(op.getIndex(), isVertex ? state.getOutputVertices()
                                                : state.getOutputPrimitives());
  return writeRow(op, *variable,
                  isVertex ? TypeID::get<dxil::StoreVertexOutputOp>()
                           : TypeID::get<dxil::StorePrimitiveOutputOp>(),
                  op.getLane().value_or(0), index, e);
}

void populateSignaturePatterns(const DXILTypeConverter &converter,
                               RewritePatternSet &patterns) {
  PatternFamily("dxil-stage", converter, patterns)
      .add(lowerStageVariable, lowerInputLoad, lowerInputLoadAt,
           lowerInputEvaluate, lowerOutputLoadAt, lowerOutputStore,
           lowerOutputStoreAt);
}

} // namespace mlir::hlslres::to_dxil
