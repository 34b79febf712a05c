// Functions and branches, one to one. Structure is a later pass's job.

#include "Lowering.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::hlslres::spirv_lowering {

// Each invocation must enter and leave the critical section exactly once, so it
// spans the whole entry point.
static bool isCriticalSection(Lowering &l, Operation *function) {
  const EntryState *entry =
      l.state.entryOfFunction.lookup(SymbolTable::getSymbolName(function));
  return entry && entry->usesRasterizerOrder;
}

static LogicalResult lowerFunction(Lowering &l, func::FuncOp op) {
  if (op.isExternal())
    return l.refuse("'" + op.getSymName() + "' has no body");
  SmallVector<Type> inputs, results;
  if (op.getNumResults() > 1 ||
      failed(l.converter.convertTypes(op.getArgumentTypes(), inputs)) ||
      failed(l.converter.convertTypes(op.getResultTypes(), results)))
    return l.refuse("SPIR-V cannot express its type");
  bool changesTypes = false;
  for (Block &block : op.getBody()) {
    for (Type type : block.getArgumentTypes()) {
      Type converted = l.converter.convertType(type);
      if (!converted)
        return l.refuse("SPIR-V cannot express the type of a block argument");
      if (isa<ResourceType, RefType>(type))
        return l.refuse(
            "a handle or reference as an argument must be resolved");
      changesTypes |= converted != type;
    }
  }

  StringAttr name = op.getSymNameAttr();
  if (EntryState *entry = l.state.entryOfFunction.lookup(name);
      entry && entry->function == name && entry->state.getPatchFunction()) {
    name = addHullWrapper(l, *entry);
    l.state.queries[name] = l.state.queries.lookup(op.getSymNameAttr());
  }
  auto function =
      spirv::FuncOp::create(l.builder, l.location, name.getValue(),
                            l.builder.getFunctionType(inputs, results));
  l.rewriter.inlineRegionBefore(op.getBody(), function.getBody(),
                                function.end());
  if (changesTypes && failed(l.conversion->convertRegionTypes(
                          &function.getBody(), l.converter)))
    return failure();
  if (isCriticalSection(l, function)) {
    l.builder.setInsertionPointToStart(&function.front());
    l.emit<spirv_ext::BeginInvocationInterlockOp>(Type(), {});
  }
  return l.erase();
}

static LogicalResult lowerReturn(Lowering &l, func::ReturnOp op) {
  if (!isa<spirv::FuncOp>(op->getParentOp()))
    return l.refuse("its function was not converted");
  if (isCriticalSection(l, op->getParentOp()))
    l.emit<spirv_ext::EndInvocationInterlockOp>(Type(), {});
  l.emit(l.operands.empty() ? TypeID::get<spirv::ReturnOp>()
                            : TypeID::get<spirv::ReturnValueOp>(),
         Type(), l.operands);
  return l.erase();
}

// A return is as short, and drivers agree on what it does.
static LogicalResult lowerUnreachable(Lowering &l, ub::UnreachableOp op) {
  auto function = dyn_cast<spirv::FuncOp>(op->getParentOp());
  if (!function)
    return l.refuse("its function was not converted");
  l.returnUndefined(function);
  return l.erase();
}

static void convertHint(Operation *source, Operation *branch) {
  MLIRContext *context = source->getContext();
  Attribute control;
  if (std::optional<BranchHint> hint = getBranchHint(source))
    control = spirv::SelectionControlAttr::get(
        context, hint == BranchHint::Branch
                     ? spirv::SelectionControl::DontFlatten
                     : spirv::SelectionControl::Flatten);
  if (LoopHintAttr hint = getLoopHint(source))
    control = spirv::LoopControlAttr::get(context,
                                          hint.getKind() == LoopHint::Loop
                                              ? spirv::LoopControl::DontUnroll
                                              : spirv::LoopControl::Unroll);
  if (control)
    branch->setDiscardableAttr(spirv_ext::controlAttrName, control);
}

static LogicalResult lowerBranch(Lowering &l, cf::BranchOp op) {
  convertHint(op, spirv::BranchOp::create(l.builder, l.location, op.getDest(),
                                          l.operands));
  return l.erase();
}

static LogicalResult lowerConditional(Lowering &l, cf::CondBranchOp op) {
  convertHint(op, spirv::BranchConditionalOp::create(
                      l.builder, l.location, l.operands[0], op.getTrueDest(),
                      l.get(op.getTrueDestOperands()), op.getFalseDest(),
                      l.get(op.getFalseDestOperands())));
  return l.erase();
}

static LogicalResult lowerSwitch(Lowering &l, cf::SwitchOp op) {
  Value selector = l.operands[0];
  if (isBool(selector.getType()))
    selector = l.convertInteger(selector, l.builder.getI32Type());
  SmallVector<APInt> literals;
  if (DenseIntElementsAttr values = op.getCaseValuesAttr())
    for (const APInt &value : values)
      literals.push_back(value.zextOrTrunc(getScalarWidth(selector.getType())));

  ArrayRef<Value> rest =
      l.operands.drop_front(1 + op.getDefaultOperands().size());
  SmallVector<ValueRange> arguments;
  for (int32_t count : op.getCaseOperandSegments()) {
    arguments.push_back(rest.take_front(count));
    rest = rest.drop_front(count);
  }
  convertHint(op,
              spirv::SwitchOp::create(l.builder, l.location, selector,
                                      op.getDefaultDestination(),
                                      l.get(op.getDefaultOperands()), literals,
                                      op.getCaseDestinations(), arguments));
  return l.erase();
}

void addControlFlowPatterns(PatternTable &table) {
  table.setLabel("spirv-control-flow");
  table.add(lowerFunction);
  table.add(lowerReturn);
  table.add(lowerUnreachable);
  table.add(lowerBranch);
  table.add(lowerConditional);
  table.add(lowerSwitch);
}

} // namespace mlir::hlslres::spirv_lowering
