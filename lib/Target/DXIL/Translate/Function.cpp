// Translates a function's operations to instructions.

#include "FunctionTranslator.h"
#include "Operators.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Bitcode/LLVMBitCodes.h"

namespace mlir::hlslres::dxil {

LogicalResult FunctionTranslator::refuse(Operation *op, StringRef adjective) {
  return emitError(op->getLoc())
         << "cannot write " << adjective << "'" << op->getName() << "' as DXIL";
}

const typed::Type *FunctionTranslator::getResultType(Operation *op) {
  return op->getNumResults() ? constants.getOperandType(
                                   op->getResult(0).getType(), op->getLoc())
                             : program.getVoid();
}

LogicalResult FunctionTranslator::appendOperands(ValueRange range,
                                                 Operands &operands,
                                                 Location location) {
  for (Value value : range) {
    const typed::Value *&known = values[value];
    if (!known && isa<LLVM::LLVMPointerType>(value.getType()) &&
        !(known = pointers.getWhole(value, location)))
      return failure();
    if (!known) {
      // What has no value yet is a constant.
      const typed::Type *type =
          constants.getOperandType(value.getType(), location);
      if (!type ||
          !(known = constants.getConstant(value.getDefiningOp(), type)))
        return failure();
    }
    operands.push_back(known);
  }
  return success();
}

typed::Instruction &FunctionTranslator::emit(
    Operation *op, Instruction::Opcode opcode, const typed::Type *type,
    ArrayRef<const typed::Value *> operands, typed::Operator spelling) {
  Instruction &instruction =
      program.addInstruction(currentBlock, opcode, type, operands, spelling);
  if (instruction.hasResult())
    values[op->getResult(0)] = &instruction;
  if (op->hasAttr(DXILDialect::preciseAttrName))
    program.attach(instruction, typed::Attachment::Precise,
                   program.getTuple(program.getWord(1)));
  // DXIL knows fast and precise arithmetic, and nothing between them.
  else if (auto math = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    instruction.isFast = bitEnumContainsAny(math.getFastmathAttr().getValue(),
                                            LLVM::FastmathFlags::reassoc);
  return instruction;
}

LogicalResult FunctionTranslator::translateValue(Operation *op,
                                                 Instruction::Opcode opcode,
                                                 typed::Operator spelling) {
  const typed::Type *type =
      constants.getScalarType(op->getResult(0).getType(), op->getLoc());
  Operands operands;
  if (!type ||
      failed(appendOperands(op->getOperands(), operands, op->getLoc())))
    return failure();
  emit(op, opcode, type, operands, spelling);
  return success();
}

LogicalResult FunctionTranslator::translateNegation(LLVM::FNegOp op) {
  const typed::Type *type = constants.getScalarType(op.getType(), op.getLoc());
  if (!type)
    return failure();
  Operands operands{program.getScalar(type, uint64_t(1) << (type->number - 1))};
  if (failed(appendOperands(op.getOperand(), operands, op.getLoc())))
    return failure();
  emit(op, Instruction::Binary, type, operands,
       {"fsub", llvm::bitc::BINOP_SUB});
  return success();
}

LogicalResult
FunctionTranslator::translateAccess(Operation *op, Instruction::Opcode opcode,
                                    Value pointer, ValueRange stored,
                                    bool isVolatile, typed::Operator spelling) {
  Location location = op->getLoc();
  Value data = stored.empty() ? op->getResult(0) : stored.front();
  const typed::Type *accessed =
      shader.isLibrary ? constants.getOperandType(data.getType(), location)
                       : constants.getScalarType(data.getType(), location);
  if (!accessed)
    return failure();
  bool isAtomic = opcode != Instruction::Load && opcode != Instruction::Store;
  if (isAtomic && accessed->kind != typed::Type::Integer)
    return refuse(op, "a floating-point ");
  Operands operands{
      pointers.getPointer(pointer, accessed, currentBlock, location)};
  if (!operands.front() || failed(appendOperands(stored, operands, location)))
    return failure();
  const typed::Type *type = getResultType(op);
  Instruction &access = emit(op, opcode, type, operands, spelling);
  access.isVolatile = isVolatile;
  access.alignment = isAtomic ? 0 : accessed->getAlignment();
  return success();
}

LogicalResult FunctionTranslator::translateAtomic(LLVM::AtomicRMWOp op) {
  const typed::Operator *spelling = findAtomicOperator(op.getBinOp());
  if (!spelling)
    return emitError(op.getLoc())
           << "DXIL has no atomic " << stringifyAtomicBinOp(op.getBinOp());
  return translateAccess(op, Instruction::AtomicRMW, op.getPtr(), op.getVal(),
                         op.getVolatile_(), *spelling);
}

LogicalResult FunctionTranslator::translateStep(LLVM::GEPOp op) {
  Operands indices;
  if (failed(appendOperands(op.getDynamicIndices(), indices, op.getLoc())))
    return failure();
  return pointers.addStep(op, indices, currentBlock);
}

LogicalResult FunctionTranslator::translateAny(Operation *op,
                                               Instruction::Opcode opcode,
                                               Operands operands,
                                               unsigned code) {
  const typed::Type *type = getResultType(op);
  if (!type ||
      failed(appendOperands(op->getOperands(), operands, op->getLoc())))
    return failure();
  emit(op, opcode, type, operands, {"", code});
  return success();
}

LogicalResult FunctionTranslator::translate(Operation *op) {
  if (ConstantTranslator::isConstant(op))
    return success();
  if (auto call = dyn_cast<IntrinsicOpInterface>(op))
    return translateCall(call);
  if (const typed::Operator *binary = findBinaryOperator(op->getName()))
    return translateValue(op, Instruction::Binary, *binary);
  constexpr auto plain = LLVM::AtomicOrdering::not_atomic;
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](LLVM::ExtractValueOp extract) {
        unsigned member = extract.getPosition().front();
        return translateValue(op, Instruction::ExtractValue, {"", member});
      })
      .Case([&](LLVM::InsertValueOp insert) {
        return shader.isLibrary ? translateAny(op, Instruction::InsertValue, {},
                                               insert.getPosition().front())
                                : refuse(op);
      })
      .Case<LLVM::ExtractElementOp, LLVM::InsertElementOp>([&](Operation *) {
        return !shader.isLibrary ? refuse(op)
               : isa<LLVM::ExtractElementOp>(op)
                   ? translateAny(op, Instruction::ExtractElement)
                   : translateAny(op, Instruction::InsertElement);
      })
      .Case([&](LLVM::CallOp call) { return translateLibraryCall(call); })
      .Case<LLVM::ICmpOp, LLVM::FCmpOp>([&](auto compare) {
        return translateValue(op, Instruction::Compare,
                              getPredicate(compare.getPredicate()));
      })
      .Case([&](LLVM::SelectOp) {
        return translateValue(op, Instruction::Select);
      })
      .Case([&](LLVM::FNegOp negation) { return translateNegation(negation); })
      .Case([&](LLVM::AddressOfOp address) {
        return pointers.addGlobal(
            address,
            shader.globals.lookup(address.getGlobalNameAttr().getAttr()));
      })
      .Case([&](LLVM::AllocaOp local) {
        return pointers.addLocal(local, currentBlock);
      })
      .Case([&](LLVM::GEPOp step) { return translateStep(step); })
      .Case([&](LLVM::LoadOp load) {
        if (load.getOrdering() != plain)
          return refuse(op, "an atomic ");
        return translateAccess(op, Instruction::Load, load.getAddr(), {},
                               load.getVolatile_());
      })
      .Case([&](LLVM::StoreOp store) {
        if (store.getOrdering() != plain)
          return refuse(op, "an atomic ");
        return translateAccess(op, Instruction::Store, store.getAddr(),
                               store.getValue(), store.getVolatile_());
      })
      .Case([&](LLVM::AtomicRMWOp atomic) { return translateAtomic(atomic); })
      .Case([&](LLVM::AtomicCmpXchgOp atomic) {
        return translateAccess(op, Instruction::CompareExchange,
                               atomic.getPtr(), op->getOperands().drop_front(),
                               atomic.getVolatile_());
      })
      .Case([&](LLVM::BrOp) { return translateBranch(op, {}); })
      .Case<LLVM::CondBrOp, LLVM::SwitchOp>([&](Operation *) {
        return translateBranch(op, op->getOperands().take_front());
      })
      .Case(
          [&](LLVM::ReturnOp) { return translateAny(op, Instruction::Return); })
      .Default([&](Operation *) {
        const typed::Operator *cast = findCastOperator(op->getName());
        if (!cast)
          return refuse(op);
        if (!isa<LLVM::LLVMPointerType>(op->getResult(0).getType()))
          return translateValue(op, Instruction::Cast, *cast);
        pointers.addAlias(op->getResult(0), op->getOperand(0));
        return success();
      });
}

LogicalResult FunctionTranslator::noteDebugValue(DebugValueOp op,
                                                 typed::Function &function) {
  Operands value;
  if (failed(appendOperands(op->getOperands(), value, op.getLoc())))
    return failure();
  function.debugValues.push_back({currentBlock,
                                  unsigned(program.blocks[currentBlock].size()),
                                  value.empty() ? nullptr : value.front(),
                                  op.getVariable(), op.getPath(), op.getLoc()});
  return success();
}

LogicalResult FunctionTranslator::translateBody(LLVM::LLVMFuncOp function) {
  typed::Function &result = *translation.functions.lookup(function.getName());
  for (auto [argument, parameter] :
       llvm::zip_equal(function.getArguments(), result.parameters)) {
    values[argument] = &parameter;
    if (parameter.type->kind == typed::Type::Pointer)
      pointers.addTyped(argument, &parameter);
  }
  program.source = {};
  if (failed(addBlocks(&function.front())))
    return failure();
  for (Block *block : order) {
    currentBlock = blockNumbers.lookup(block);
    for (Operation &op : *block) {
      program.source = op.getLoc();
      auto described = dyn_cast<DebugValueOp>(op);
      if (failed(described ? noteDebugValue(described, result)
                           : translate(&op)))
        return failure();
    }
  }
  program.finishBody(result);
  return success();
}

LogicalResult translateFunctions(Translation &translation) {
  const Shader &shader = translation.shader;
  Symbols symbols(translation);
  for (LLVM::LLVMFuncOp function : shader.functions)
    if (failed(symbols.declareFunction(function)))
      return failure();
  if (translation.purpose == Purpose::Reflection)
    return success();
  for (const Entry &entry : shader.entries) {
    EntryPointOp op = entry.op;
    auto &attributes =
        translation.functions.lookup(op.getFunction())->attributes;
    if (op.getDenorm())
      attributes.emplace_back("fp32-denorm-mode", *op.getDenorm());
    if (op.getHelpersInWaves())
      attributes.emplace_back("waveops-include-helper-lanes", "");
    if (LLVM::LLVMFuncOp patch = entry.patchFunction)
      translation.functions.lookup(patch.getName())->attributes = attributes;
  }
  for (LLVM::LLVMFuncOp function : shader.functions)
    if (!function.isExternal() &&
        failed(
            FunctionTranslator(translation, symbols).translateBody(function)))
      return failure();
  return success();
}

} // namespace mlir::hlslres::dxil
