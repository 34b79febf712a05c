// Entry points and what a stage exchanges with the pipeline.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::hlslres;

static LogicalResult verifyState(EntryPointOp op, StageStateAttr state) {
  struct Field {
    StringLiteral name;
    bool isSet;
    SmallVector<Stage> stages;
  };
  const Field fields[] = {
      {"input",
       state.getInput() != Primitive::None,
       {Stage::Geometry, Stage::Hull, Stage::Domain}},
      {"output",
       state.getOutput() != Primitive::None,
       {Stage::Geometry, Stage::Hull, Stage::Mesh}},
      {"input_vertices",
       state.getInputVertices() != 0,
       {Stage::Geometry, Stage::Hull, Stage::Domain}},
      {"output_vertices",
       state.getOutputVertices() != 0,
       {Stage::Geometry, Stage::Hull, Stage::Mesh}},
      {"output_primitives", state.getOutputPrimitives() != 0, {Stage::Mesh}},
      {"instances", state.getInstances() != 0, {Stage::Geometry}},
      {"partitioning",
       state.getPartitioning() != Partitioning::None,
       {Stage::Hull}},
      {"max_tess_factor", !!state.getMaxTessFactor(), {Stage::Hull}},
      {"patch_function", !!state.getPatchFunction(), {Stage::Hull}},
      {"payload",
       !!state.getPayload(),
       {Stage::Mesh, Stage::Amplification, Stage::AnyHit, Stage::ClosestHit,
        Stage::Miss, Stage::Callable}},
      {"hit_attributes",
       !!state.getHitAttributes(),
       {Stage::Intersection, Stage::AnyHit, Stage::ClosestHit}}};
  for (const Field &field : fields)
    if (field.isSet && !llvm::is_contained(field.stages, op.getStage()))
      return op.emitOpError("a ")
             << stringifyEnum(op.getStage()) << " shader has no '" << field.name
             << "', which is for "
             << llvm::join(llvm::map_range(field.stages, stringifyStage), ", ");
  if (op.getStage() == Stage::Geometry && state.getInputVertices() != 0 &&
      state.getInput() != Primitive::None)
    return op.emitOpError(
        "a geometry shader has 'input' or 'input_vertices', not both");
  return success();
}

LogicalResult EntryPointOp::verify() {
  std::optional<ArrayRef<int32_t>> threads = getThreads();
  if (threads ? threads->size() != 3 || *llvm::min_element(*threads) < 1
              : hasThreadGroups(getStage()))
    return emitOpError("needs 'threads' with three positive numbers, but has ")
           << describeNumbers(threads);
  if (auto sizes = getWaveSize();
      sizes && sizes->size() != 1 && sizes->size() != 3)
    return emitOpError("'wave_size' has one or three numbers, not ")
           << sizes->size();
  StageModes denormals = StageModes::None;
  for (StageModes mode : {StageModes::DenormAny, StageModes::DenormPreserve,
                          StageModes::DenormFlush})
    if (has(mode))
      denormals = denormals | mode;
  if (llvm::popcount(llvm::to_underlying(denormals)) > 1)
    return emitOpError("takes one mode for denormal numbers, not '")
           << stringifyEnum(denormals) << "'";
  return getState() ? verifyState(*this, *getState()) : success();
}

SmallVector<StringAttr, 2> EntryPointOp::getFunctionNames() {
  SmallVector<StringAttr, 2> names{getFunctionAttr().getAttr()};
  if (getState() && getState()->getPatchFunction())
    names.push_back(getState()->getPatchFunction().getAttr());
  return names;
}

static LogicalResult verifyStageFunction(EntryPointOp op,
                                         FlatSymbolRefAttr name,
                                         SymbolTableCollection &symbols) {
  auto function =
      lookUpOrReport<FunctionOpInterface>(symbols, op, name, "a function");
  if (!function)
    return failure();
  StringRef rule =
      "needs a function with a body, no parameter and no result, but ";
  if (function.getNumArguments() != 0 || function.getNumResults() != 0)
    return noteDeclaration(op.emitOpError(rule)
                               << name << " is " << function.getFunctionType(),
                           function);
  if (function.isExternal())
    return noteDeclaration(op.emitOpError(rule) << name << " has no body",
                           function);
  return success();
}

LogicalResult EntryPointOp::verifySymbolUses(SymbolTableCollection &symbols) {
  FlatSymbolRefAttr patch =
      getState() ? getState()->getPatchFunction() : nullptr;
  if (failed(verifyStageFunction(*this, getFunctionAttr(), symbols)) ||
      (patch && failed(verifyStageFunction(*this, patch, symbols))))
    return failure();

  llvm::SmallDenseSet<Attribute> listed;
  for (bool isInput : {true, false}) {
    ArrayAttr list = isInput ? getInputsAttr() : getOutputsAttr();
    if (!list)
      continue;
    for (auto name : list.getAsRange<FlatSymbolRefAttr>()) {
      auto variable = lookUpOrReport<StageVariableOp>(symbols, *this, name,
                                                      "a stage variable");
      if (!variable)
        return failure();
      if (!listed.insert(name).second)
        return emitOpError("lists ") << name << " twice";
      auto lacksSignature = [&](const Twine &what) {
        return noteDeclaration(
            emitOpError("a ") << stringifyEnum(getStage()) << " shader has no "
                              << (isInput ? "input" : "output") << " with "
                              << what << ", which " << name << " has",
            variable);
      };
      if (variable.getRate() &&
          !getSignaturePoint(getStage(), isInput, variable.getRate()))
        return lacksSignature("the rate '" +
                              stringifyEnum(*variable.getRate()) + "'");
      if (variable.getStream() && (isInput || getStage() != Stage::Geometry))
        return lacksSignature("the stream " + Twine(*variable.getStream()));
    }
  }
  return success();
}

Semantic StageVariableOp::getSemantic() {
  const SemanticInfo *info = findSemantic(getSemanticName());
  return info ? info->semantic : Semantic::User;
}

ScalarFlags StageVariableOp::getScalarFlags() {
  ScalarFlags flags = getScalar().value_or(ScalarFlags::None);
  if (getIsSigned())
    return flags | ScalarFlags::Signed;
  return isa_and_present<IntegerType>(getInnermostScalar(getType())) &&
                 bitEnumClear(flags, ScalarFlags::Min16) == ScalarFlags::None
             ? flags | ScalarFlags::Unsigned
             : flags;
}

uint32_t StageVariableOp::getNumRows() {
  auto array = dyn_cast<ArrayType>(getType());
  return array ? array.getSize() : 1;
}

Type StageVariableOp::getRowType() {
  auto array = dyn_cast<ArrayType>(getType());
  return array ? array.getElementType() : getType();
}

LogicalResult StageVariableOp::verify() {
  Type row = getRowType();
  if (!detail::isNumeric(row) || getNumParts(row) == 1 || getNumParts(row) > 4)
    return emitOpError("must be a scalar, a vector of 2 to 4 or an array of "
                       "those, not ")
           << getType();
  if (!findSemantic(getSemanticName()))
    return emitError("the semantic '")
           << getSemanticName() << "' is not supported";
  if (auto indices = getIndices();
      indices &&
      (indices->size() != getNumRows() || getRowIndex(0) != getSemanticIndex()))
    return emitOpError(
               "needs an index for each row, the first of them its own: ")
           << getNumRows() << " from " << getSemanticIndex() << ", not "
           << describeNumbers(indices);
  if (!getScalar())
    return success();
  return verifyScalarFlags([&] { return emitOpError(); }, getType(),
                           getScalarFlags());
}

StageVariableOp hlslres::findStageRow(Operation *op, FlatSymbolRefAttr name,
                                      Value row, Type type,
                                      SymbolTableCollection &symbols) {
  auto variable =
      lookUpOrReport<StageVariableOp>(symbols, op, name, "a stage variable");
  auto refuse = [&](auto... fault) {
    (void)noteDeclaration((op->emitOpError() << ... << fault), variable);
    return StageVariableOp();
  };
  if (variable && isa<ArrayType>(variable.getType()) != bool(row))
    return refuse("takes a row exactly for an array, but has ",
                  row ? "one" : "none", " for ", variable.getType());
  if (variable && type && type != variable.getRowType())
    return refuse("the value must be ", variable.getRowType(), ", not ", type);
  return variable;
}

template <typename OpT>
static LogicalResult verifyRow(OpT op, Type type,
                               SymbolTableCollection &symbols) {
  StageVariableOp variable =
      findStageRow(op, op.getVariableAttr(), op.getRow(), type, symbols);
  if (!variable)
    return failure();
  if (Rate rate = variable.getRate().value_or(Rate::Patch); rate != Rate::Patch)
    return noteDeclaration(op.emitOpError("names no ")
                               << stringifyEnum(rate) << ", but "
                               << op.getVariableAttr()
                               << " has a value for each",
                           variable);
  return success();
}

LogicalResult InputLoadOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRow(*this, getType(), symbols);
}

LogicalResult OutputStoreOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRow(*this, getValue().getType(), symbols);
}

static LogicalResult verifyPoint(Operation *op, EvaluationPoint point,
                                 Value at) {
  unsigned wanted = point == EvaluationPoint::Centroid ? 0
                    : point == EvaluationPoint::Offset ? 2
                                                       : 1;
  unsigned found = at ? std::max(getNumParts(at.getType()), 1U) : 0;
  if (found != wanted)
    return op->emitOpError("'") << stringifyEnum(point) << "' takes " << wanted
                                << " numbers, not " << found;
  return success();
}

LogicalResult EvaluateOp::verify() {
  return verifyPoint(*this, getPoint(), getAt());
}

LogicalResult InputEvaluateOp::verify() {
  if (getPoint() == EvaluationPoint::Vertex)
    return emitOpError("takes no 'vertex'; 'hlslres.input.load_at' reads one");
  return verifyPoint(*this, getPoint(), getAt());
}

LogicalResult
InputEvaluateOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRow(*this, getType(), symbols);
}

static Type getSystemValueType(SystemValue kind, MLIRContext *context) {
  Type word = IntegerType::get(context, 32);
  if (kind == SystemValue::DispatchThreadId || kind == SystemValue::GroupId ||
      kind == SystemValue::GroupThreadId)
    return VectorType::get(3, word);
  return word;
}

void SystemValueOp::build(OpBuilder &builder, OperationState &state,
                          SystemValue kind) {
  build(builder, state, getSystemValueType(kind, builder.getContext()), kind);
}

LogicalResult SystemValueOp::verify() {
  Type expected = getSystemValueType(getKind(), getContext());
  if (getType() != expected)
    return emitOpError("must return ") << expected << ", not " << getType();
  return success();
}

void SystemValueOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), stringifyEnum(getKind()));
}

LogicalResult SpecConstantOp::verify() {
  if (!isa<IntegerAttr, FloatAttr>(getDefaultValue()))
    return emitOpError("the default must be an integer or a float, not ")
           << getDefaultValue();
  return success();
}
