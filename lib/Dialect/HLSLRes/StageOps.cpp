// Entry points and what a stage exchanges with the pipeline.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult EntryPointOp::verify() {
  std::optional<ArrayRef<int32_t>> threads = getThreads();
  if (threads ? threads->size() != 3 || *llvm::min_element(*threads) < 1
              : getStage() == Stage::Compute)
    return emitOpError("needs 'threads' with three positive numbers");
  if (auto sizes = getWaveSize();
      sizes && sizes->size() != 1 && sizes->size() != 3)
    return emitOpError("'wave_size' has one or three numbers");
  return success();
}

LogicalResult EntryPointOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto function = lookUpOrReport<FunctionOpInterface>(
      symbols, *this, getFunctionAttr(), "a function");
  if (!function)
    return failure();
  if (function.isExternal() || function.getNumArguments() != 0 ||
      function.getNumResults() != 0)
    return noteDeclaration(
        emitOpError("needs a function with a body, no parameter and no result"),
        function);

  llvm::SmallDenseSet<Attribute> listed;
  for (ArrayAttr list : {getInputsAttr(), getOutputsAttr()}) {
    if (!list)
      continue;
    for (auto name : list.getAsRange<FlatSymbolRefAttr>()) {
      if (!lookUpOrReport<StageVariableOp>(symbols, *this, name,
                                           "a stage variable"))
        return failure();
      if (!listed.insert(name).second)
        return emitOpError("lists ") << name << " twice";
    }
  }
  return success();
}

/// The semantic that HLSL spells `name`, in any letter case.
static std::optional<Semantic> findSemantic(StringRef name) {
  if (!name.consume_front_insensitive("SV_"))
    return Semantic::User;
  for (uint32_t number = 1; number <= getMaxEnumValForSemantic(); ++number) {
    std::string spelling = stringifyEnum(Semantic(number)).str();
    llvm::erase(spelling, '_');
    if (name.equals_insensitive(spelling))
      return Semantic(number);
  }
  return std::nullopt;
}

Semantic StageVariableOp::getSemantic() {
  return findSemantic(getSemanticName()).value_or(Semantic::User);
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
  return success();
}

template <typename OpT>
static LogicalResult verifyRow(OpT op, Type type,
                               SymbolTableCollection &symbols) {
  auto variable = lookUpOrReport<StageVariableOp>(
      symbols, op, op.getVariableAttr(), "a stage variable");
  if (!variable)
    return failure();
  if (isa<ArrayType>(variable.getType()) != bool(op.getRow()))
    return noteDeclaration(op.emitOpError("takes a row exactly for an array"),
                           variable);
  if (type != variable.getRowType())
    return noteDeclaration(op.emitOpError("the value must be ")
                               << variable.getRowType(),
                           variable);
  return success();
}

LogicalResult InputLoadOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRow(*this, getType(), symbols);
}

LogicalResult OutputStoreOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyRow(*this, getValue().getType(), symbols);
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
    return emitOpError("must return ") << expected;
  return success();
}

void SystemValueOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), stringifyEnum(getKind()));
}

LogicalResult SpecConstantOp::verify() {
  if (!isa<IntegerAttr, FloatAttr>(getDefaultValue()))
    return emitOpError("the default must be an integer or a float");
  return success();
}
