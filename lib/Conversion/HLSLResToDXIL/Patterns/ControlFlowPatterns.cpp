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

/// The lanes that a branch passes along one edge.
static Values getPassed(unsigned edge, Emitter &e) {
  OperandRange passed = cast<BranchOpInterface>(e.source)
                            .getSuccessorOperands(edge)
                            .getForwardedOperands();
  if (passed.empty())
    return {};
  return e.flatten(passed.getBeginOperandIndex(), passed.size());
}

static LogicalResult lowerBranch(cf::BranchOp op, Emitter &e) {
  copyHints(op,
            LLVM::BrOp::create(e.rewriter, e.loc, e.flatten(), op.getDest()));
  return e.erase();
}

static LogicalResult lowerCondBranch(cf::CondBranchOp op, Emitter &e) {
  copyHints(op, LLVM::CondBrOp::create(e.rewriter, e.loc, e.operands[0].front(),
                                       op.getTrueDest(), getPassed(0, e),
                                       op.getFalseDest(), getPassed(1, e)));
  return e.erase();
}

static LogicalResult lowerSwitch(cf::SwitchOp op, Emitter &e) {
  SmallVector<Values, 4> passed;
  for (unsigned edge : llvm::seq(1u, op->getNumSuccessors()))
    passed.push_back(getPassed(edge, e));
  copyHints(op, LLVM::SwitchOp::create(e.rewriter, e.loc, e.operands[0].front(),
                                       op.getDefaultDestination(),
                                       getPassed(0, e), op.getCaseValuesAttr(),
                                       op.getCaseDestinations(),
                                       llvm::to_vector_of<ValueRange>(passed)));
  return e.erase();
}

void populateControlFlowPatterns(const DXILTypeConverter &converter,
                                 RewritePatternSet &patterns) {
  PatternFamily("dxil-control-flow", converter, patterns)
      .add(lowerFunction, lowerReturn, lowerCall, lowerBranch, lowerCondBranch,
           lowerSwitch);
}

} // namespace mlir::hlslres::to_dxil
