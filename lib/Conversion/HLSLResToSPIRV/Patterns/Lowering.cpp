#include "Lowering.h"

#include "Utils/Labels.h"

namespace mlir::hlslres::spirv_lowering {

Lowering::Lowering(Operation *source, ArrayRef<Value> operands,
                   PatternRewriter &rewriter,
                   const HLSLResToSPIRVTypeConverter &converter)
    : Emitter(rewriter, source->getLoc()), source(source), operands(operands),
      rewriter(rewriter), converter(converter), state(converter.getState()) {}

Value Lowering::get(Value operand) const {
  if (!operand)
    return {};
  OperandRange sources = source->getOperands();
  return operands[llvm::find(sources, operand) - sources.begin()];
}

SmallVector<Value> Lowering::get(OperandRange range) const {
  if (range.empty())
    return {};
  return llvm::to_vector(
      operands.slice(range.getBeginOperandIndex(), range.size()));
}

LogicalResult Lowering::replace(ValueRange results) {
  if (results.empty())
    rewriter.eraseOp(source);
  else
    rewriter.replaceOp(source, results);
  return success();
}

LogicalResult Lowering::refuse(const Twine &reason) {
  state.refusals[source] = reason.str();
  return rewriter.notifyMatchFailure(source, reason);
}

spirv::GlobalVariableOp Lowering::declare(StringAttr symbol, StringRef name,
                                          Type pointerType) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(
      state.module.getBody()->findAncestorOpInBlock(*source));
  auto variable = spirv::GlobalVariableOp::create(
      builder, location, TypeAttr::get(pointerType), symbol);
  if (name != symbol.getValue())
    variable->setDiscardableAttr(spirv_ext::nameAttrName,
                                 builder.getStringAttr(name));
  if (isa<GlobalOp, ResourceOp>(source))
    if (Attribute written =
            source->getDiscardableAttr(HLSLResDialect::decorationsAttrName))
      variable->setDiscardableAttr(spirv_ext::decorationsAttrName, written);
  return variable;
}

Value Lowering::pointAtOwn(StringRef name, Type pointee,
                           spirv::StorageClass storage) {
  auto type = spirv::PointerType::get(pointee, storage);
  StringAttr &symbol = getEntry().declared[TypeAttr::get(type)];
  if (symbol)
    return addressOf(symbol, type);
  spirv::GlobalVariableOp variable =
      declare(symbol = state.makeSymbol(name), name, type);
  // DXC numbers these, and tools that write GLSL name them by their number.
  if (storage == spirv::StorageClass::RayPayloadKHR ||
      storage == spirv::StorageClass::CallableDataKHR)
    variable.setLocation(getEntry().numOutgoing[storage]++);
  return addressOf(symbol, type);
}

namespace {
class TablePattern final : public ConversionPattern {
public:
  // The benefit lets these win over upstream's patterns for the same operation.
  TablePattern(const HLSLResToSPIRVTypeConverter &converter, StringRef opName,
               MLIRContext *context, StringRef family,
               PatternTable::Function lower)
      : ConversionPattern(converter, opName, /*benefit=*/3, context),
        label(*this, family), lower(std::move(lower)) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    Lowering l(op, operands, rewriter,
               *getTypeConverter<HLSLResToSPIRVTypeConverter>());
    for (Type type : llvm::reverse(op->getResultTypes()))
      if (!(l.resultType = l.converter.convertType(type)))
        return rewriter.notifyMatchFailure(op, "SPIR-V has no such type");
    l.conversion = &rewriter;
    return lower(l);
  }

private:
  FamilyLabel label;
  PatternTable::Function lower;
};
} // namespace

void PatternTable::add(StringRef opName, Function lower) {
  ConversionShortcuts &shortcuts = converter.getState().shortcuts;
  if (!shortcuts.needs(opName))
    return;
  shortcuts.offer(opName, [&converter = converter,
                           lower](Operation *op, PatternRewriter &rewriter) {
    SmallVector<Value, 3> operands(op->getOperands());
    Lowering l(op, operands, rewriter, converter);
    l.resultType = op->getResult(0).getType();
    return lower(l);
  });
  patterns.add<TablePattern>(converter, opName, patterns.getContext(), label,
                             std::move(lower));
}

void PatternTable::addValue(StringRef opName,
                            std::function<Value(Lowering &)> lower) {
  add(opName,
      [lower = std::move(lower)](Lowering &l) { return l.replace(lower(l)); });
}

void PatternTable::addDirect(StringRef opName, TypeID kind) {
  add(opName, [kind](Lowering &l) {
    return l.replace(l.emit(kind, l.resultType, l.operands));
  });
}

} // namespace mlir::hlslres::spirv_lowering
