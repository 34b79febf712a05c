// Lowers functions and calls. A library's functions take and give what DXC's
// do: whole vectors and matrices, and pointers to the rest.

#include "Emitter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::hlslres::to_dxil {

/// An llvm.func has one result, so several travel as a struct. Null for none.
static Type packResults(ArrayRef<Type> types) {
  if (types.size() < 2)
    return types.empty() ? Type() : types.front();
  return LLVM::LLVMStructType::getLiteral(types[0].getContext(), types);
}

static bool isOneVector(TypeRange types) {
  return types.size() == 1 && isa<VectorType>(types[0]);
}

static Value makeWord(Emitter &e, uint32_t number) {
  return LLVM::ConstantOp::create(e.rewriter, e.loc, e.i32, number);
}

static Type getPointee(Type reference, Emitter &e) {
  auto type = cast<RefType>(reference);
  return e.info.memoryTypes.get(type.getPointeeType(),
                                type.getSpace() != MemorySpace::Groupshared);
}

namespace {
struct Parameters {
  void add(Type type, Type pointee = {}) {
    types.push_back(type);
    pointees.push_back(pointee);
  }

  SmallVector<Type> types, pointees;
  Type result;
};
} // namespace

static Parameters getParameters(func::FuncOp op, Emitter &e) {
  Parameters all;
  for (auto [type, passing] : llvm::zip_equal(
           op.getArgumentTypes(), e.info.passing.at(op.getSymNameAttr()))) {
    if (passing == Passing::AsResult)
      all.result = getPointee(type, e);
    else if (passing == Passing::ByValue)
      all.add(getPointee(type, e));
    else if (isa<RefType>(type))
      all.add(e.converter.convertType(type), getPointee(type, e));
    else
      all.add(isa<VectorType>(type) ? type : e.converter.convertType(type));
  }
  const EntryInfo *entry = e.info.findEntry(op.getSymNameAttr());
  if (entry && entry->stage != Stage::Intersection && isRayStage(entry->stage))
    for (Type incoming : {entry->payload, entry->attributes})
      if (incoming)
        all.add(LLVM::LLVMPointerType::get(e.context),
                e.info.memoryTypes.get(incoming, /*keepsVectors=*/true));
  return all;
}

/// Gives the function an entry block with its own parameters, which hands the
/// old one its scalars and pointers.
static void addPrologue(LLVM::LLVMFuncOp function, func::FuncOp op,
                        Emitter &e) {
  Block *old = &function.front();
  OpBuilder::InsertionGuard guard(e.rewriter);
  ArrayRef<Type> types = function.getArgumentTypes();
  ValueRange given =
      e.rewriter
          .createBlock(old, types, SmallVector<Location>(types.size(), e.loc))
          ->getArguments();
  Values passed;
  for (auto [type, passing] : llvm::zip_equal(
           op.getArgumentTypes(), e.info.passing.at(op.getSymNameAttr()))) {
    if (passing != Passing::AsItIs)
      passed.push_back(LLVM::AllocaOp::create(
          e.rewriter, e.loc, e.converter.convertType(type), getPointee(type, e),
          makeWord(e, 1)));
    if (passing == Passing::AsResult) {
      e.info.resultSlots[function] = passed.back();
      continue;
    }
    if (passing == Passing::ByValue)
      LLVM::StoreOp::create(e.rewriter, e.loc, given.front(), passed.back());
    else if (isa<VectorType>(type))
      passed.append(e.splitVector(given.front()));
    else
      passed.push_back(given.front());
    given = given.drop_front();
  }
  LLVM::BrOp::create(e.rewriter, e.loc, passed, old);
}

static LogicalResult lowerFunction(func::FuncOp op, Emitter &e) {
  SmallVector<Type> lanes, results, arguments;
  if (failed(e.converter.convertTypes(op.getArgumentTypes(), lanes)) ||
      failed(e.converter.convertTypes(op.getResultTypes(), results)))
    return e.error() << "DXIL lacks a type of function '" << op.getName()
                     << "'";
  for (Block &block : op.getBody())
    for (BlockArgument argument : block.getArguments())
      if (failed(e.converter.convertType(argument.getType(), arguments)))
        return e.error() << "DXIL has no type for " << argument.getType();

  Parameters parameters = getParameters(op, e);
  Type result = parameters.result                  ? parameters.result
                : isOneVector(op.getResultTypes()) ? op.getResultTypes()[0]
                                                   : packResults(results);
  auto function = LLVM::LLVMFuncOp::create(
      e.rewriter, e.loc, op.getName(),
      LLVM::LLVMFunctionType::get(result ? result
                                         : LLVM::LLVMVoidType::get(e.context),
                                  parameters.types));
  for (auto [index, pointee] : llvm::enumerate(parameters.pointees))
    if (pointee)
      function.setArgAttr(index, LLVM::LLVMDialect::getElementTypeAttrName(),
                          TypeAttr::get(pointee));
  if (Attribute name = op->getAttr(HLSLResDialect::linkNameAttrName))
    function->setAttr(HLSLResDialect::linkNameAttrName, name);
  Region &body = function.getBody();
  e.rewriter.inlineRegionBefore(op.getBody(), body, body.end());
  if (failed(e.conversion->convertRegionTypes(&body, e.converter)))
    return failure();
  if (!body.empty() && (parameters.types != lanes || parameters.result))
    addPrologue(function, op, e);
  return e.erase();
}

static LogicalResult lowerReturn(func::ReturnOp op, Emitter &e) {
  Values lanes = e.flatten();
  if (Value slot = e.info.resultSlots.lookup(op->getParentOp())) {
    lanes = {LLVM::LoadOp::create(
        e.rewriter, e.loc, slot.getDefiningOp<LLVM::AllocaOp>().getElemType(),
        slot)};
  } else if (isOneVector(op.getOperandTypes())) {
    lanes = {e.joinVector(op.getOperand(0).getType(), lanes)};
  } else if (lanes.size() > 1) {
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
  auto callee = e.info.passing.find(op.getCalleeAttr().getAttr());
  if (callee == e.info.passing.end() ||
      failed(e.converter.convertTypes(op.getResultTypes(), types)))
    return failure();
  bool givesVector = isOneVector(op.getResultTypes());
  Type result = givesVector ? op.getResultTypes()[0] : packResults(types);
  Values arguments;
  Value resultSlot;
  for (auto [type, lanes, passing] :
       llvm::zip_equal(op.getOperandTypes(), e.operands, callee->second)) {
    if (passing == Passing::AsResult) {
      result = getPointee(type, e);
      resultSlot = lanes[0];
    } else if (passing == Passing::ByValue) {
      arguments.push_back(LLVM::LoadOp::create(e.rewriter, e.loc,
                                               getPointee(type, e), lanes[0]));
    } else {
      arguments.push_back(isa<VectorType>(type) ? e.joinVector(type, lanes)
                                                : lanes[0]);
    }
  }
  auto call = LLVM::CallOp::create(e.rewriter, e.loc,
                                   result ? TypeRange(result) : TypeRange(),
                                   op.getCalleeAttr(), arguments);
  Values lanes;
  if (resultSlot)
    LLVM::StoreOp::create(e.rewriter, e.loc, call.getResult(), resultSlot);
  else if (givesVector)
    lanes = e.splitVector(call.getResult());
  else
    lanes = types.size() > 1 ? e.extractFirst(call.getResult(), types.size())
                             : Values(call->getResults());
  SmallVector<ValueRange> results;
  ValueRange rest = lanes;
  for (Type type : op.getResultTypes()) {
    results.push_back(rest.take_front(getNumLanes(type)));
    rest = rest.drop_front(getNumLanes(type));
  }
  e.conversion->replaceOpWithMultiple(op, results);
  return success();
}

void populateFunctionPatterns(const DXILTypeConverter &converter,
                              RewritePatternSet &patterns) {
  PatternFamily("dxil-control-flow", converter, patterns)
      .add(lowerFunction, lowerReturn, lowerCall);
}

} // namespace mlir::hlslres::to_dxil
