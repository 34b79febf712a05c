// Translates calls: of `dx.op` functions, and between libraries.

#include "FunctionTranslator.h"

#include "mlir/IR/Matchers.h"

namespace mlir::hlslres::dxil {

const typed::Value *FunctionTranslator::loadResource(CreateHandleForLibOp op) {
  ResourceOp resource = shader.findResource(op);
  APInt isNonUniform;
  if (!resource ||
      !matchPattern(op.getNonUniform(), m_ConstantInt(&isNonUniform))) {
    emitError(op.getLoc(), "the handle names no resource of a library");
    return nullptr;
  }
  const typed::Value *pointer = translation.resources.getGlobal(resource);
  const typed::Type *type = pointer->type->getElement();
  if (APInt index; type->kind == typed::Type::Array &&
                   matchPattern(op.getIndex(), m_ConstantInt(&index))) {
    // As an instruction, the validator would hold it against the length, which
    // is 0 for an unbounded array.
    pointer = program.getElementPointer(pointer, index.getZExtValue());
    type = type->getElement();
  } else if (type->kind == typed::Type::Array) {
    Operands operands{pointer, program.getI32(0)};
    if (failed(appendOperands(op.getIndex(), operands, op.getLoc())))
      return nullptr;
    type = type->getElement();
    Instruction &step =
        program.addInstruction(currentBlock, Instruction::GetElementPtr,
                               program.getPointer(type), operands);
    if (!isNonUniform.isZero())
      program.attach(step, typed::Attachment::NonUniform,
                     program.getTuple(program.getWord(1)));
    pointer = &step;
  }
  Instruction &load =
      program.addInstruction(currentBlock, Instruction::Load, type, pointer);
  load.alignment = 4;
  return &load;
}

LogicalResult FunctionTranslator::translateCall(IntrinsicOpInterface op) {
  auto payload = dyn_cast<GetMeshPayloadOp>(*op);
  const typed::Type *result =
      op->getNumResults()
          ? constants.getOperandType(payload ? payload.getPointee()
                                             : op->getResult(0).getType(),
                                     op.getLoc())
          : program.getVoid();
  if (!result)
    return failure();
  if (payload)
    result = program.getPointer(result);
  Operands operands{nullptr, program.getI32(op.getInfo().opcode)};
  if (auto handle = dyn_cast<CreateHandleForLibOp>(*op)) {
    if (!operands.emplace_back(loadResource(handle)))
      return failure();
  } else if (failed(appendOperands(op->getOperands(), operands, op.getLoc()))) {
    return failure();
  }
  auto arguments = ArrayRef(operands).drop_front();
  const typed::Function &callee =
      symbols.declareIntrinsic(op, result, arguments);
  ArrayRef<const typed::Type *> types = callee.type->getElement()->elements;
  if (types.front() != result ||
      !llvm::equal(types.drop_front(), arguments,
                   [](auto *type, auto *value) { return type == value->type; }))
    return emitError(op.getLoc()) << "this call of '" << callee.name
                                  << "' has other types than the first";
  operands.front() = &callee;
  Instruction &call = emit(op, Instruction::Call, result, operands);
  if (payload)
    pointers.addTyped(payload, &call);
  return success();
}

LogicalResult FunctionTranslator::translateLibraryCall(LLVM::CallOp op) {
  const typed::Function *callee =
      translation.functions.lookup(op.getCallee().value_or(""));
  if (!callee || !shader.isLibrary)
    return refuse(op);
  if (failed(translateAny(op, Instruction::Call, {callee})))
    return failure();
  if (!llvm::equal(
          llvm::drop_begin(program.blocks[currentBlock].back()->operands),
          callee->parameters, [](auto *value, auto &parameter) {
            return value->type == parameter.type;
          }))
    return emitError(op.getLoc())
           << "DXIL cannot pass this variable to '" << *op.getCallee()
           << "', which takes another type";
  return success();
}

} // namespace mlir::hlslres::dxil
