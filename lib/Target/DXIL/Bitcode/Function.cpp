// Translates a function's operations to instructions.

#include "Operators.h"
#include "Pointers.h"
#include "Symbols.h"
#include "Target/DXIL/Translate.h"

#include "HLSLRes/Dialect/HLSLRes/Hints.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Bitcode/LLVMBitCodes.h"

namespace mlir::hlslres::dxil {
namespace {

using typed::Instruction;
using Operands = SmallVector<const typed::Value *, 16>;

class FunctionTranslator {
public:
  FunctionTranslator(Translation &translation, Symbols &symbols)
      : translation(translation), shader(translation.shader),
        program(translation.program), symbols(symbols),
        constants(translation.constants),
        pointers(program, constants, [this](unsigned first, unsigned second) {
          return dominance.dominates(order[first], order[second]);
        }) {}
  LogicalResult translateBody(LLVM::LLVMFuncOp function);

private:
  LogicalResult translate(Operation *op);
  LogicalResult translateValue(Operation *op, Instruction::Opcode opcode,
                               typed::Operator spelling = {});
  LogicalResult translateNegation(LLVM::FNegOp op);
  LogicalResult translateAccess(Operation *op, Instruction::Opcode opcode,
                                Value pointer, ValueRange stored,
                                bool isVolatile, typed::Operator spelling = {});
  LogicalResult translateAtomic(LLVM::AtomicRMWOp op);
  LogicalResult translateStep(LLVM::GEPOp op);
  LogicalResult translateCall(IntrinsicOpInterface op);
  LogicalResult translateLibraryCall(LLVM::CallOp op);
  const typed::Value *loadResource(CreateHandleForLibOp op);
  /// For the instructions that may also take or give a struct.
  LogicalResult translateAny(Operation *op, Instruction::Opcode opcode,
                             Operands operands = {}, unsigned code = 0);
  LogicalResult translateBranch(Operation *op, ValueRange selector);
  LogicalResult addPhis(Block *block);

  const typed::Type *getResultType(Operation *op);
  LogicalResult appendOperands(ValueRange range, Operands &operands,
                               Location location);
  Instruction &emit(Operation *op, Instruction::Opcode opcode,
                    const typed::Type *type,
                    ArrayRef<const typed::Value *> operands,
                    typed::Operator spelling = {});

  Translation &translation;
  const Shader &shader;
  typed::Program &program;
  Symbols &symbols;
  ConstantTranslator &constants;
  PointerTyper pointers;
  DenseMap<Value, const typed::Value *> values;
  SmallVector<Block *> order;
  DominanceInfo dominance;
  DenseMap<Block *, unsigned> blockNumbers;
  unsigned currentBlock = 0;
};

} // namespace

static LogicalResult refuse(Operation *op, StringRef adjective = "") {
  return emitError(op->getLoc())
         << "cannot write " << adjective << "'" << op->getName() << "' as DXIL";
}

/// The reachable blocks in reverse post-order, which has each definition before
/// its uses. Where it can, it has a first successor before a second.
static SmallVector<Block *> orderBlocks(Block *entry) {
  SmallVector<Block *> order;
  DenseSet<Block *> seen{entry};
  SmallVector<std::pair<Block *, unsigned>> stack{
      {entry, entry->getNumSuccessors()}};
  while (!stack.empty()) {
    auto &[block, unvisited] = stack.back();
    if (unvisited == 0) {
      order.push_back(stack.pop_back_val().first);
      continue;
    }
    Block *successor = block->getSuccessor(--unvisited);
    if (seen.insert(successor).second)
      stack.emplace_back(successor, successor->getNumSuccessors());
  }
  std::reverse(order.begin(), order.end());
  return order;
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

Instruction &FunctionTranslator::emit(Operation *op, Instruction::Opcode opcode,
                                      const typed::Type *type,
                                      ArrayRef<const typed::Value *> operands,
                                      typed::Operator spelling) {
  Instruction &instruction =
      program.addInstruction(currentBlock, opcode, type, operands, spelling);
  if (instruction.hasResult())
    values[op->getResult(0)] = &instruction;
  if (op->hasAttr(DXILDialect::preciseAttrName))
    program.attach(instruction, typed::Attachment::Precise,
                   program.getTuple(program.wrap(program.getI32(1))));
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

const typed::Value *FunctionTranslator::loadResource(CreateHandleForLibOp op) {
  APInt kind, id, isNonUniform;
  if (!matchPattern(op.getRegisterClass(), m_ConstantInt(&kind)) ||
      !matchPattern(op.getId(), m_ConstantInt(&id)) ||
      !matchPattern(op.getNonUniform(), m_ConstantInt(&isNonUniform)) ||
      !shader.isLibrary || kind.uge(shader.resources.size()) ||
      id.uge(shader.resources[kind.getZExtValue()].size())) {
    emitError(op.getLoc(), "the handle names no resource of a library");
    return nullptr;
  }
  const typed::Value *pointer = translation.resources.getGlobal(
      shader.resources[kind.getZExtValue()][id.getZExtValue()]);
  const typed::Type *type = pointer->type->getElement();
  if (type->kind == typed::Type::Array) {
    Operands operands{pointer, program.getI32(0)};
    if (failed(appendOperands(op.getIndex(), operands, op.getLoc())))
      return nullptr;
    type = type->getElement();
    Instruction &step =
        program.addInstruction(currentBlock, Instruction::GetElementPtr,
                               program.getPointer(type), operands);
    if (!isNonUniform.isZero())
      program.attach(step, typed::Attachment::NonUniform,
                     program.getTuple(program.wrap(program.getI32(1))));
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

static void attachHint(Operation *op, Instruction &branch,
                       typed::Program &program) {
  auto number = [&](uint32_t value) {
    return program.wrap(program.getI32(value));
  };
  if (std::optional<BranchHint> hint = getBranchHint(op);
      hint && op->getNumSuccessors() > 1) {
    program.attach(
        branch, typed::Attachment::ControlFlowHint,
        program.addDistinct({program.getString("dx.controlflow.hints"),
                             number(hint == BranchHint::Branch ? 1 : 2)}));
  } else if (LoopHintAttr loop = getLoopHint(op)) {
    SmallVector<const typed::Metadata *> request{program.getString(
        loop.getKind() == LoopHint::Loop ? "llvm.loop.unroll.disable"
        : loop.getCount()                ? "llvm.loop.unroll.count"
                                         : "llvm.loop.unroll.full")};
    if (loop.getCount())
      request.push_back(number(loop.getCount()));
    program.attach(branch, typed::Attachment::Loop,
                   program.addDistinct(program.getTuple(request)));
  }
}

// A terminator's operands are its selector, then each successor's in turn.
LogicalResult FunctionTranslator::translateBranch(Operation *op,
                                                  ValueRange selector) {
  Operands operands;
  if (failed(appendOperands(selector, operands, op->getLoc())))
    return failure();
  auto switchOp = dyn_cast<LLVM::SwitchOp>(op);
  if (switchOp && switchOp.getCaseValues())
    for (const APInt &value : switchOp.getCaseValuesAttr())
      operands.push_back(
          program.getScalar(operands.front()->type, value.getZExtValue()));
  Instruction &branch =
      emit(op, switchOp ? Instruction::Switch : Instruction::Branch,
           program.getVoid(), operands);
  attachHint(op, branch, program);

  ValueRange rest = op->getOperands().drop_front(selector.size());
  llvm::SmallDenseMap<Block *, ValueRange> firstEdges;
  for (Block *successor : op->getSuccessors()) {
    ValueRange passed = rest.take_front(successor->getNumArguments());
    rest = rest.drop_front(passed.size());
    unsigned source = currentBlock;
    unsigned target = blockNumbers.lookup(successor);
    // A phi cannot tell two edges from one block apart: give one its own block.
    if (llvm::equal(firstEdges.try_emplace(successor, passed).first->second,
                    passed)) {
      branch.blocks.push_back(target);
    } else {
      source = program.blocks.size();
      program.blocks.emplace_back();
      program.addInstruction(source, Instruction::Branch, program.getVoid(), {})
          .blocks.push_back(target);
      branch.blocks.push_back(source);
    }
    Operands incoming;
    if (failed(appendOperands(passed, incoming, op->getLoc())))
      return failure();
    for (auto [value, phi] : llvm::zip(incoming, program.blocks[target])) {
      phi->operands.push_back(value);
      phi->blocks.push_back(source);
    }
  }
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

LogicalResult FunctionTranslator::addPhis(Block *block) {
  for (BlockArgument argument : block->getArguments()) {
    const typed::Type *type =
        constants.getScalarType(argument.getType(), argument.getLoc());
    if (!type)
      return failure();
    values[argument] = &program.addInstruction(blockNumbers.lookup(block),
                                               Instruction::Phi, type, {});
  }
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
  order = orderBlocks(&function.front());
  program.blocks.resize(order.size());
  for (auto [number, block] : llvm::enumerate(order)) {
    blockNumbers[block] = number;
    if (number && failed(addPhis(block)))
      return failure();
  }
  for (Block *block : order) {
    currentBlock = blockNumbers.lookup(block);
    for (Operation &op : *block)
      if (failed(translate(&op)))
        return failure();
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
