#include "FunctionWriter.h"

namespace mlir::hlslres::spirv_writer {

static constexpr unsigned maxNesting = 1023;

namespace {
/// A region operation's first block goes on in the SPIR-V block that holds the
/// operation, and the code after it in its merge block. So one MLIR block may
/// be many SPIR-V blocks.
class FunctionWriter {
public:
  FunctionWriter(ModuleWriter &module, InstructionWriter &instructions,
                 DebugWriter &debug)
      : module(module), instructions(instructions), debug(debug) {}

  void write(spirv::FuncOp function);

private:
  void write(Opcode opcode, ArrayRef<uint32_t> operands = {}) {
    module.write(module.functions, opcode, operands);
  }
  Id getId(Value value);
  Id getLabel(Block *block);
  void startLabel(Id label);

  void writeVariables(spirv::FuncOp function);
  void startBlock(Block &block);
  void fillPhis();
  void writeBlock(Block &block, function_ref<void()> writeMerge = nullptr);
  void writeSelection(spirv::SelectionOp selection);
  void writeLoop(spirv::LoopOp loop);
  void writeFlatSelection(spirv_ext::SelectionMergeOp op);
  void writeBranch(Operation *op);
  void writeOperation(Operation *op);
  void enterConstruct(Block *merge);

  ModuleWriter &module;
  InstructionWriter &instructions;
  DebugWriter &debug;
  DenseMap<Value, Id> ids;
  DenseMap<Block *, Id> labels;
  /// The label of the SPIR-V block in which an MLIR block ends.
  DenseMap<Block *, Id> lastLabels;
  /// The blocks with arguments, and where their phis start.
  SmallVector<std::pair<Block *, size_t>> phis;
  /// The merge blocks and continue targets of the constructs so far.
  DenseSet<Block *> exits;
  Id currentLabel = 0;
  unsigned nesting = 0;
  bool hasMerge = false;
};
} // namespace

Id FunctionWriter::getId(Value value) {
  if (Id known = ids.lookup(value))
    return known;
  Value source = value;
  while (isa_and_nonnull<spirv::SelectionOp, spirv::LoopOp>(
      source.getDefiningOp()))
    source = source.getDefiningOp()->getRegion(0).back().back().getOperand(
        cast<OpResult>(source).getResultNumber());

  Id id = ids.lookup(source);
  Operation *op = source.getDefiningOp();
  if (id)
    return ids[value] = id;
  if (auto constant = dyn_cast_or_null<spirv::ConstantOp>(op))
    id = module.getConstant(source.getType(), constant.getValue());
  else if (auto address = dyn_cast_or_null<spirv::AddressOfOp>(op))
    id = module.getSymbol(address.getVariableAttr().getAttr());
  else if (auto reference = dyn_cast_or_null<spirv::ReferenceOfOp>(op))
    id = module.getSymbol(reference.getSpecConstAttr().getAttr());
  else if (isa_and_nonnull<spirv::UndefOp>(op))
    id = module.getUndefined(source.getType());
  else
    id = module.makeId();
  ids[source] = id;
  return ids[value] = id;
}

Id FunctionWriter::getLabel(Block *block) {
  Id &label = labels[block];
  return label ? label : label = module.makeId();
}

void FunctionWriter::startLabel(Id label) {
  write(Opcode::OpLabel, currentLabel = label);
  debug.startBlock();
}

static OperandRange getArguments(BlockOperand &edge) {
  return cast<BranchOpInterface>(edge.getOwner())
      .getSuccessorOperands(edge.getOperandNumber())
      .getForwardedOperands();
}

// Values and labels of back edges are not known yet, so phis are filled last.
void FunctionWriter::startBlock(Block &block) {
  startLabel(getLabel(&block));
  if (!block.getNumArguments())
    return;
  if (block.hasNoPredecessors()) {
    for (BlockArgument argument : block.getArguments())
      write(Opcode::OpUndef,
            {module.getType(argument.getType()), getId(argument)});
    return;
  }
  phis.emplace_back(&block, module.functions.size());
  SmallPtrSet<Block *, 8> predecessors(block.pred_begin(), block.pred_end());
  Words words(2 + 2 * predecessors.size());
  for (BlockArgument argument : block.getArguments()) {
    words[0] = module.getType(argument.getType());
    words[1] = getId(argument);
    write(Opcode::OpPhi, words);
  }
}

void FunctionWriter::fillPhis() {
  for (auto [block, start] : phis) {
    DenseMap<Operation *, OperandRange> passed;
    for (BlockOperand &edge : block->getUses()) {
      OperandRange arguments = getArguments(edge);
      module.location = edge.getOwner()->getLoc();
      if (!llvm::equal(
              passed.try_emplace(edge.getOwner(), arguments).first->second,
              arguments))
        module.fail("two edges to one block must pass the same values");
    }
    // The order of a use list depends on the module's history.
    SmallVector<std::pair<Id, OperandRange>> edges;
    for (auto [branch, arguments] : passed)
      edges.emplace_back(lastLabels.lookup(branch->getBlock()), arguments);
    llvm::sort(edges, llvm::less_first());

    size_t position = start;
    for (unsigned index : llvm::seq(block->getNumArguments())) {
      position += 3;
      for (auto [label, arguments] : edges) {
        module.functions[position++] = getId(arguments[index]);
        module.functions[position++] = label;
      }
    }
  }
}

void FunctionWriter::enterConstruct(Block *merge) {
  module.checkLimit(++nesting, maxNesting, "levels of nested control flow");
  exits.insert(merge);
}

void FunctionWriter::writeSelection(spirv::SelectionOp selection) {
  Region &body = selection.getBody();
  if (body.empty())
    return;
  enterConstruct(&body.back());
  if (!isa<spirv::BranchConditionalOp, spirv::SwitchOp>(body.front().back()))
    module.fail("a selection must start with a conditional branch or a switch");
  writeBlock(body.front(), [&] {
    write(Opcode::OpSelectionMerge,
          {getLabel(&body.back()), uint32_t(selection.getSelectionControl())});
  });
  for (Block &block : llvm::drop_begin(body)) {
    startBlock(block);
    writeBlock(block);
  }
  --nesting;
}

void FunctionWriter::writeLoop(spirv::LoopOp loop) {
  Region &body = loop.getBody();
  if (body.empty())
    return;
  enterConstruct(loop.getMergeBlock());
  exits.insert(loop.getContinueBlock());
  auto writeMerge = [&] {
    write(Opcode::OpLoopMerge,
          {getLabel(loop.getMergeBlock()), getLabel(loop.getContinueBlock()),
           uint32_t(loop.getLoopControl())});
  };
  writeBlock(body.front());

  // The header must be one SPIR-V block that heads nothing else.
  Block &header = *loop.getHeaderBlock();
  startBlock(header);
  if (isa<spirv::BranchOp, spirv::BranchConditionalOp>(header.back()) &&
      llvm::none_of(header, [](Operation &op) {
        return op.getNumRegions() || isa<spirv_ext::SelectionMergeOp>(op) ||
               spirv_ext::endsShader(&op);
      })) {
    writeBlock(header, writeMerge);
  } else {
    Id rest = module.makeId();
    writeMerge();
    write(Opcode::OpBranch, rest);
    startLabel(rest);
    writeBlock(header);
  }
  for (Block &block : llvm::drop_begin(body, 2)) {
    startBlock(block);
    writeBlock(block);
  }
  --nesting;
}

void FunctionWriter::writeFlatSelection(spirv_ext::SelectionMergeOp op) {
  Block *merge = op->user_begin()->getBlock();
  enterConstruct(merge);
  auto hint = op->getAttrOfType<spirv::SelectionControlAttr>(
      spirv_ext::controlAttrName);
  write(Opcode::OpSelectionMerge,
        {getLabel(merge), hint ? uint32_t(hint.getValue()) : 0});
  hasMerge = true;
}

void FunctionWriter::writeBranch(Operation *op) {
  bool isStructured = std::exchange(hasMerge, false);
  if (auto branch = dyn_cast<spirv::BranchOp>(op))
    return write(Opcode::OpBranch, getLabel(branch.getTarget()));

  Words words{getId(op->getOperand(0)), getLabel(op->getSuccessor(0))};
  if (auto branch = dyn_cast<spirv::BranchConditionalOp>(op)) {
    words.push_back(getLabel(branch.getFalseBlock()));
    if (ArrayAttr weights = branch.getBranchWeightsAttr())
      for (auto weight : weights.getAsRange<IntegerAttr>())
        words.push_back(weight.getInt());
    write(Opcode::OpBranchConditional, words);
    isStructured |= exits.contains(branch.getTrueBlock()) ||
                    exits.contains(branch.getFalseBlock());
  } else {
    auto cases = cast<spirv::SwitchOp>(op);
    module.checkLimit(cases.getTargets().size(), 16383, "cases in a switch");
    for (auto [index, target] : llvm::enumerate(cases.getTargets())) {
      appendNumber(words, cases.getLiteralsAttr().getValues<APInt>()[index],
                   cases.getSelector().getType());
      words.push_back(getLabel(target));
    }
    write(Opcode::OpSwitch, words);
  }
  if (!isStructured)
    module.fail("the branch is in no construct; run hlslres-spirv-structurize");
}

void FunctionWriter::writeOperation(Operation *op) {
  Words operands;
  for (Value operand : op->getOperands())
    operands.push_back(getId(operand));
  Id result = op->getNumResults() ? getId(op->getResult(0)) : 0;
  if (auto call = dyn_cast<spirv::FunctionCallOp>(op)) {
    Type type =
        result ? op->getResult(0).getType() : NoneType::get(op->getContext());
    operands.insert(operands.begin(),
                    {module.getType(type), result ? result : module.makeId(),
                     module.getSymbol(call.getCalleeAttr().getAttr())});
    write(Opcode::OpFunctionCall, operands);
  } else {
    instructions.write(op, result, operands);
  }
  if (result)
    module.addDecorations(result, op);
  if (spirv_ext::endsShader(op))
    startLabel(module.makeId());
}

void FunctionWriter::writeBlock(Block &block, function_ref<void()> writeMerge) {
  for (Operation &op : block) {
    if (module.hasFailed)
      return;
    if (isa<spirv::ConstantOp, spirv::AddressOfOp, spirv::ReferenceOfOp,
            spirv::UndefOp, spirv::VariableOp, spirv::MergeOp,
            spirv_ext::RequireOp>(op))
      continue;
    module.location = op.getLoc();
    // Nothing may stand between a merge instruction and its branch.
    if (!hasMerge)
      debug.writeLine(op.getLoc());
    if (auto selection = dyn_cast<spirv::SelectionOp>(op)) {
      writeSelection(selection);
    } else if (auto loop = dyn_cast<spirv::LoopOp>(op)) {
      writeLoop(loop);
    } else if (auto header = dyn_cast<spirv_ext::SelectionMergeOp>(op)) {
      writeFlatSelection(header);
    } else if (isa<spirv_ext::MergeBlockOp>(op)) {
      --nesting;
    } else if (auto described = dyn_cast<spirv_ext::DebugValueOp>(op)) {
      Value value = described.getValue();
      debug.writeValue(described, value ? getId(value) : 0);
    } else if (op.getNumSuccessors()) {
      if (writeMerge) {
        writeMerge();
        hasMerge = true;
      }
      writeBranch(&op);
    } else {
      writeOperation(&op);
    }
  }
  lastLabels[&block] = currentLabel;
}

// They must all open the first block.
void FunctionWriter::writeVariables(spirv::FuncOp function) {
  size_t count = 0;
  function.walk([&](spirv::VariableOp variable) {
    module.location = variable.getLoc();
    module.checkLimit(++count, 524287, "local variables");
    Words words{module.getType(variable.getType()), getId(variable),
                uint32_t(variable.getStorageClass())};
    if (Value initializer = variable.getInitializer())
      words.push_back(getId(initializer));
    write(Opcode::OpVariable, words);
    module.addDecorations(words[1], variable);
  });
}

void FunctionWriter::write(spirv::FuncOp function) {
  if (function.isExternal()) {
    module.fail("Vulkan cannot link '" + function.getSymName() +
                "', which has no body");
    return;
  }
  FunctionType type = function.getFunctionType();
  Id id = module.getSymbol(function.getSymNameAttr());
  module.addName(id, function.getSymName());
  Type result = type.getNumResults() ? type.getResult(0)
                                     : NoneType::get(type.getContext());
  write(Opcode::OpFunction,
        {module.getType(result), id, uint32_t(function.getFunctionControl()),
         module.getType(type)});
  for (BlockArgument argument : function.getArguments())
    write(Opcode::OpFunctionParameter,
          {module.getType(argument.getType()), getId(argument)});

  startLabel(getLabel(&function.front()));
  writeVariables(function);
  debug.startFunction(function);
  for (Block &block : function) {
    if (!block.isEntryBlock())
      startBlock(block);
    writeBlock(block);
  }
  write(Opcode::OpFunctionEnd);
  if (!module.hasFailed)
    fillPhis();
}

void writeFunction(ModuleWriter &module, InstructionWriter &instructions,
                   DebugWriter &debug, spirv::FuncOp function) {
  FunctionWriter(module, instructions, debug).write(function);
}

} // namespace mlir::hlslres::spirv_writer
