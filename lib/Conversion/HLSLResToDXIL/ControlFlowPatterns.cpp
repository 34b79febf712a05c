// Lowers functions, calls and branches.

#include "Emitter.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::hlslres::to_dxil {

/// An llvm.func has one result, so several travel as a struct. Null for none.
static Type packResults(ArrayRef<Type> types) {
  if (types.size() < 2)
    return types.empty() ? Type() : types.front();
  return LLVM::LLVMStructType::getLiteral(types[0].getContext(), types);
}

static LogicalResult lowerFunction(func::FuncOp op, Emitter &e) {
  SmallVector<Type> parameters, results, arguments;
  if (failed(e.converter.convertTypes(op.getArgumentTypes(), parameters)) ||
      failed(e.converter.convertTypes(op.getResultTypes(), results)))
    return e.error() << "DXIL lacks a type of function '" << op.getName()
                     << "'";
  for (Block &block : op.getBody())
    for (BlockArgument argument : block.getArguments())
      if (failed(e.converter.convertType(argument.getType(), arguments)))
        return e.error() << "DXIL has no type for " << argument.getType();

  Type result = packResults(results);
  auto function = LLVM::LLVMFuncOp::create(
      e.rewriter, e.loc, op.getName(),
      LLVM::LLVMFunctionType::get(
          result ? result : LLVM::LLVMVoidType::get(e.context), parameters));
  Region &body = function.getBody();
  e.rewriter.inlineRegionBefore(op.getBody(), body, body.end());
  if (failed(e.rewriter.convertRegionTypes(&body, e.converter)))
    return failure();
  return e.erase();
}

static LogicalResult lowerReturn(func::ReturnOp, Emitter &e) {
  Values lanes = e.flatten();
  if (lanes.size() > 1) {
    Value packed =
        e.undef(packResults(llvm::to_vector(ValueRange(lanes).getTypes())));
    for (auto [index, lane] : llvm::enumerate(lanes))
      packed = LLVM::InsertValueOp::create(e.rewriter, e.loc, packed, lane,
                                           ArrayRef<int64_t>{int64_t(index)});
    lanes = {packed};
  }
  e.make<LLVM::ReturnOp>({}, lanes);
  return e.erase();
}

static LogicalResult lowerCall(func::CallOp op, Emitter &e) {
  SmallVector<Type> types;
  if (failed(e.converter.convertTypes(op.getResultTypes(), types)))
    return failure();
  Type packed = packResults(types);
  auto call = LLVM::CallOp::create(e.rewriter, e.loc,
                                   packed ? TypeRange(packed) : TypeRange(),
                                   op.getCalleeAttr(), e.flatten());
  Values lanes = types.size() > 1
                     ? e.extractFirst(call.getResult(), types.size())
                     : Values(call->getResults());
  SmallVector<ValueRange> results;
  ValueRange rest = lanes;
  for (Type type : op.getResultTypes()) {
    results.push_back(rest.take_front(getNumLanes(type)));
    rest = rest.drop_front(getNumLanes(type));
  }
  e.rewriter.replaceOpWithMultiple(op, results);
  return success();
}

namespace {
/// The converted edges of a branch. A phi has one value for each predecessor,
/// so a second edge to a block, with other values, gets a block of its own.
struct Edges {
  explicit Edges(Emitter &e);

  SmallVector<Block *> targets;
  SmallVector<Values, 2> operands;
};
} // namespace

Edges::Edges(Emitter &e) {
  auto branch = cast<BranchOpInterface>(e.source);
  llvm::SmallDenseMap<Block *, unsigned> firstEdges;
  for (unsigned index : llvm::seq(e.source->getNumSuccessors())) {
    Block *target = e.source->getSuccessor(index);
    OperandRange passed =
        branch.getSuccessorOperands(index).getForwardedOperands();
    Values values;
    if (!passed.empty())
      values = e.flatten(passed.getBeginOperandIndex(), passed.size());
    auto [first, isNew] = firstEdges.try_emplace(target, index);
    if (!isNew && operands[first->second] != values) {
      OpBuilder::InsertionGuard guard(e.rewriter);
      Block *detour = e.rewriter.createBlock(target);
      LLVM::BrOp::create(e.rewriter, e.loc, values, target);
      target = detour;
      values.clear();
    }
    targets.push_back(target);
    operands.push_back(std::move(values));
  }
}

static LogicalResult lowerBranch(cf::BranchOp op, Emitter &e) {
  LLVM::BrOp::create(e.rewriter, e.loc, e.flatten(), op.getDest());
  return e.erase();
}

static LogicalResult lowerCondBranch(cf::CondBranchOp, Emitter &e) {
  Edges edges(e);
  LLVM::CondBrOp::create(e.rewriter, e.loc, e.operands[0].front(),
                         edges.targets[0], edges.operands[0], edges.targets[1],
                         edges.operands[1]);
  return e.erase();
}

static LogicalResult lowerSwitch(cf::SwitchOp op, Emitter &e) {
  Edges edges(e);
  SmallVector<ValueRange> cases(llvm::drop_begin(edges.operands));
  LLVM::SwitchOp::create(e.rewriter, e.loc, e.operands[0].front(),
                         edges.targets[0], edges.operands[0],
                         op.getCaseValuesAttr(),
                         ArrayRef(edges.targets).drop_front(), cases);
  return e.erase();
}

void populateControlFlowPatterns(const DXILTypeConverter &converter,
                                 RewritePatternSet &patterns) {
  PatternFamily("dxil-control-flow", converter, patterns)
      .add(lowerFunction, lowerReturn, lowerCall, lowerBranch, lowerCondBranch,
           lowerSwitch);
}

} // namespace mlir::hlslres::to_dxil
