// The SPIR-V that a shader spells out.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

static LogicalResult lowerInstruction(Lowering &l, SPIRVInstructionOp op) {
  if (op.getResult() && isa<ResourceType, RefType>(op.getResult().getType()))
    return l.refuse("its result cannot be a resource or a reference");
  SmallVector<Value> values = l.get(op.getValues());
  for (auto [source, value] : llvm::zip_equal(op.getValues(), values))
    if (isa<ResourceType>(source.getType()) &&
        cast<spirv::PointerType>(value.getType()).getStorageClass() ==
            spirv::StorageClass::UniformConstant)
      value = loadDescriptor(l, value);
  return l.replace(spirv_ext::InstructionOp::create(
                       l.builder, l.location, l.resultType, op.getOpcodeAttr(),
                       op.getSetAttr(), op.getLayout(), values)
                       ->getResults());
}

static LogicalResult lowerRequire(Lowering &l, SPIRVRequireOp op) {
  if (op.getCapabilities() || op.getExtensions())
    spirv_ext::RequireOp::create(
        l.builder, l.location,
        op.getCapabilities().value_or(ArrayRef<int32_t>()),
        op.getExtensions().value_or(l.builder.getArrayAttr({})));
  DenseI32ArrayAttr mode = op.getModeAttr();
  StringAttr function = l.getEntry().function;
  if (!mode || mode.empty() || !function ||
      !l.state.declared.try_emplace(l.builder.getArrayAttr({function, mode}))
           .second)
    return l.erase();
  OpBuilder::InsertionGuard guard(l.builder);
  l.builder.setInsertionPoint(
      l.state.module.getBody()->findAncestorOpInBlock(*op));
  spirv_ext::ExecutionModeOp::create(l.builder, l.location,
                                     FlatSymbolRefAttr::get(function), mode,
                                     op.getByIdsAttr());
  return l.erase();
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
