// The SPIR-V that a shader spells out.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

/// `symbols` is null, or names the specialization constants among the words.
static LogicalResult declareMode(Lowering &l, DenseI32ArrayAttr words,
                                 bool byIds, ArrayAttr symbols = {}) {
  StringAttr function = l.getEntry().function;
  if (!words || words.empty() || !function ||
      !l.state.declared.try_emplace(l.builder.getArrayAttr({function, words}))
           .second)
    return l.erase();
  OpBuilder::InsertionGuard guard(l.builder);
  l.builder.setInsertionPoint(
      l.state.module.getBody()->findAncestorOpInBlock(*l.source));
  spirv_ext::ExecutionModeOp::create(l.builder, l.location, function, words,
                                     byIds, symbols);
  return l.erase();
}

static LogicalResult lowerSpecializedMode(Lowering &l, SPIRVInstructionOp op) {
  std::optional<uint32_t> mode = findWrittenMode(op);
  if (!mode || op.getResult())
    return l.refuse(
        "an execution mode starts with its number, and gives nothing");
  SmallVector<int32_t> words{int32_t(*mode)};
  SmallVector<Attribute> symbols{l.builder.getUnitAttr()};
  for (Value value : l.operands) {
    // A constant with a sign is cast.
    if (auto cast = value.getDefiningOp<spirv::BitcastOp>())
      value = cast.getOperand();
    auto specialized = value.getDefiningOp<spirv::ReferenceOfOp>();
    std::optional<uint64_t> known = getConstantBits(value);
    if (!specialized && !known)
      return l.refuse("an execution mode takes only constants and "
                      "specialization constants");
    words.push_back(known.value_or(0));
    symbols.push_back(specialized ? Attribute(specialized.getSpecConstAttr())
                                  : l.builder.getUnitAttr());
  }
  return declareMode(l, l.builder.getDenseI32ArrayAttr(words), /*byIds=*/true,
                     l.builder.getArrayAttr(symbols));
}

static bool isDescriptor(Value converted) {
  auto pointer = dyn_cast<spirv::PointerType>(converted.getType());
  return pointer &&
         pointer.getStorageClass() == spirv::StorageClass::UniformConstant;
}

static LogicalResult lowerInstruction(Lowering &l, SPIRVInstructionOp op) {
  if (op.is(SPIRVInstructionOp::executionModeId))
    return lowerSpecializedMode(l, op);
  Type type = l.resultType;
  if (op.getResult() &&
      isa<AccelerationStructureType>(op.getResult().getType()))
    type = cast<spirv::PointerType>(type).getPointeeType();
  else if (op.getResult() &&
           isa<ResourceType, RefType>(op.getResult().getType()))
    return l.refuse("its result cannot be this resource, or a reference");

  SmallVector<Attribute> layout(op.getLayout().getValue());
  for (Attribute &item : layout) {
    if (isa<ArrayAttr>(item)) {
      item = l.builder.getUnitAttr();
    } else if (auto named = dyn_cast<TypeAttr>(item)) {
      Type converted = l.converter.convertType(named.getValue());
      if (!converted)
        return l.refuse("SPIR-V cannot express a type in its layout");
      item = TypeAttr::get(converted);
    }
  }
  SmallVector<Value> values = l.get(op.getValues());
  bool pointsNonUniformly = false;
  for (auto [value, byPointer] :
       llvm::zip_equal(values, op.findPassedPointers())) {
    if (byPointer && value.getType().isInteger())
      value = pointAtQuery(l, value);
    else if (!byPointer && isDescriptor(value))
      value = loadDescriptor(l, value);
    else if (byPointer)
      pointsNonUniformly |= isNonUniform(value);
  }
  auto made = spirv_ext::InstructionOp::create(
      l.builder, l.location, type, op.getOpcodeAttr(), op.getSetAttr(),
      l.builder.getArrayAttr(layout), values);
  if (!type)
    return l.erase();
  if (Attribute written =
          op->getDiscardableAttr(HLSLResDialect::decorationsAttrName))
    made->setDiscardableAttr(spirv_ext::decorationsAttrName, written);
  return l.replace(setNonUniform(made.getResult(), pointsNonUniformly));
}

static LogicalResult lowerRequire(Lowering &l, SPIRVRequireOp op) {
  if (op.getCapabilities() || op.getExtensions())
    spirv_ext::RequireOp::create(
        l.builder, l.location,
        op.getCapabilities().value_or(ArrayRef<int32_t>()),
        op.getExtensions().value_or(l.builder.getArrayAttr({})));
  return declareMode(l, op.getModeAttr(), op.getByIds());
}

/// Only an instruction's operand is still a part by now.
static LogicalResult lowerPart(Lowering &l, PartOp op) {
  return l.replace(pointAtPath(l, op));
}

static LogicalResult lowerPointer(Lowering &l, SPIRVPointerOp op) {
  return l.replace(pointAtPath(l, op));
}

void addInlinePatterns(PatternTable &table) {
  table.setLabel("spirv-inline");
  table.add(lowerInstruction);
  table.add(lowerRequire);
  table.add(lowerPart);
  table.add(lowerPointer);
}

} // namespace mlir::hlslres::spirv_lowering
