// Small building blocks of the conversion patterns.

#include "Emitter.h"

#include "Utils/Labels.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

std::optional<uint64_t> getConstant(Value value) {
  APInt number;
  if (!matchPattern(value, m_ConstantInt(&number)))
    return std::nullopt;
  return number.getLimitedValue();
}

Emitter::Emitter(Operation *source, ArrayRef<ValueRange> operands,
                 const DXILTypeConverter &converter, PatternRewriter &rewriter)
    : source(source), operands(operands), converter(converter),
      info(converter.getModuleInfo()), rewriter(rewriter),
      context(source->getContext()), loc(source->getLoc()),
      i1(rewriter.getI1Type()), i32(rewriter.getI32Type()),
      f32(rewriter.getF32Type()) {}

ValueRange Emitter::lanes(Value operand) const {
  for (OpOperand &candidate : source->getOpOperands())
    if (candidate.get() == operand)
      return operands[candidate.getOperandNumber()];
  return {};
}

Value Emitter::scalar(Value operand, Value absent) const {
  return operand ? lanes(operand).front() : absent;
}

Value Emitter::annotate(Value handle, const dxil::ResourceShape &shape) {
  auto [basic, extra] = shape.encode();
  Value words =
      constant(dxil::getResourcePropertiesType(context),
               rewriter.getI32ArrayAttr({int32_t(basic), int32_t(extra)}));
  return make<dxil::AnnotateHandleOp>(handle.getType(), {handle, words});
}

Value Emitter::handle(Value operand) {
  Value converted = scalar(operand);
  if (isa_and_present<dxil::CreateHandleOp, dxil::CreateHandleForLibOp,
                      dxil::AnnotateHandleOp, UnrealizedConversionCastOp>(
          converted.getDefiningOp()))
    return converted;
  return annotate(converted,
                  info.getShape(cast<ResourceType>(operand.getType())));
}

Values Emitter::flatten(unsigned first, unsigned count) const {
  Values all;
  for (ValueRange range : operands.slice(first, count))
    llvm::append_range(all, range);
  return all;
}

Value Emitter::constant(Type type, Attribute value) {
  Operation *function =
      source->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  Value &known = info.constants[{function, type, value}];
  if (known)
    return known;
  // Not through the rewriter: a shared constant must outlive any rollback.
  auto builder = OpBuilder::atBlockBegin(&function->getRegion(0).front());
  if (value)
    known = LLVM::ConstantOp::create(builder, loc, type, value);
  else
    known = LLVM::UndefOp::create(builder, loc, type);
  return known;
}

Value Emitter::integer(Type type, int64_t value) {
  APInt bits(type.getIntOrFloatBitWidth(), value, /*isSigned=*/true,
             /*implicitTrunc=*/true);
  return constant(type, IntegerAttr::get(type, bits));
}

Value Emitter::make(TypeID kind, Type type, ValueRange arguments) {
  OperationState state(loc, *RegisteredOperationName::lookup(kind, context));
  state.addOperands(arguments);
  if (type)
    state.addTypes(type);
  Operation *op = rewriter.create(state);
  return type ? op->getResult(0) : Value();
}

Value Emitter::add(Value lhs, Value rhs) {
  std::optional<uint64_t> left = getConstant(lhs), right = getConstant(rhs);
  if (left && right)
    return word(*left + *right);
  if (left == 0 || right == 0)
    return left ? rhs : lhs;
  if (left)
    std::swap(lhs, rhs);
  return make<LLVM::AddOp>(i32, {lhs, rhs});
}

Value Emitter::multiply(Value value, uint32_t factor) {
  if (std::optional<uint64_t> known = getConstant(value))
    return word(*known * factor);
  if (factor == 1)
    return value;
  if (llvm::isPowerOf2_32(factor))
    return make<LLVM::ShlOp>(i32, {value, word(llvm::Log2_32(factor))});
  return make<LLVM::MulOp>(i32, {value, word(factor)});
}

Value Emitter::select(Value condition, Value ifTrue, Value ifFalse) {
  if (std::optional<uint64_t> known = getConstant(condition))
    return *known ? ifTrue : ifFalse;
  return make<LLVM::SelectOp>(ifTrue.getType(), {condition, ifTrue, ifFalse});
}

Value Emitter::isEqual(Value lhs, Value rhs) {
  std::optional<uint64_t> left = getConstant(lhs), right = getConstant(rhs);
  if (left && right)
    return bit(left == right);
  return LLVM::ICmpOp::create(rewriter, loc, LLVM::ICmpPredicate::eq, lhs, rhs);
}

Value Emitter::isNonZero(Value value) {
  return LLVM::ICmpOp::create(rewriter, loc, LLVM::ICmpPredicate::ne, value,
                              zero(value.getType()));
}

Value Emitter::resize(Value value, Type type, bool isSigned) {
  unsigned from = value.getType().getIntOrFloatBitWidth();
  unsigned to = type.getIntOrFloatBitWidth();
  if (from == to)
    return value;
  // DXC never truncates to a bit, and vkd3d crashes on it.
  if (to == 1)
    return isNonZero(make<LLVM::AndOp>(value.getType(),
                                       {value, integer(value.getType(), 1)}));
  if (from > to)
    return make<LLVM::TruncOp>(type, value);
  return isSigned ? make<LLVM::SExtOp>(type, value)
                  : make<LLVM::ZExtOp>(type, value);
}

Value Emitter::extract(Value aggregate, unsigned index) {
  return LLVM::ExtractValueOp::create(rewriter, loc, aggregate,
                                      ArrayRef<int64_t>{index});
}

Values Emitter::extractFirst(Value aggregate, unsigned count) {
  Values members;
  for (unsigned index = 0; index < count; ++index)
    members.push_back(extract(aggregate, index));
  return members;
}

Value Emitter::choose(ValueRange choices, Value position) {
  Value chosen = choices.front();
  for (unsigned lane = 1; lane < choices.size(); ++lane)
    chosen = select(isEqual(position, word(lane)), choices[lane], chosen);
  return chosen;
}

Values Emitter::joinWords(ValueRange words, Type scalar) {
  Values joined;
  for (unsigned at = 0; at < words.size(); at += 2) {
    if (scalar.isF64()) {
      joined.push_back(make<dxil::MakeDoubleOp>(scalar, words.slice(at, 2)));
      continue;
    }
    Value low = resize(words[at], scalar), high = resize(words[at + 1], scalar);
    high = make<LLVM::ShlOp>(scalar, {high, integer(scalar, 32)});
    joined.push_back(make<LLVM::OrOp>(scalar, {low, high}));
  }
  return joined;
}

Values Emitter::splitWords(ValueRange scalars) {
  Values words;
  for (Value value : scalars) {
    Type type = value.getType();
    if (type.isF64()) {
      Type pair = dxil::getSplitDoubleType(context);
      words.append(extractFirst(make<dxil::SplitDoubleOp>(pair, value), 2));
      continue;
    }
    words.push_back(resize(value, i32));
    words.push_back(
        resize(make<LLVM::LShrOp>(type, {value, integer(type, 32)}), i32));
  }
  return words;
}

Value Emitter::joinVector(Type type, ValueRange lanes) {
  SmallVector<Attribute, 4> known(lanes.size());
  for (auto [value, lane] : llvm::zip_equal(known, lanes))
    if (auto constant = lane.getDefiningOp<LLVM::ConstantOp>())
      value = constant.getValue();
  if (!llvm::is_contained(known, nullptr))
    return constant(type,
                    DenseElementsAttr::get(cast<VectorType>(type), known));
  Value vector = undef(type);
  for (auto [index, lane] : llvm::enumerate(lanes))
    vector =
        LLVM::InsertElementOp::create(rewriter, loc, vector, lane, word(index));
  return vector;
}

Values Emitter::splitVector(Value vector) {
  Values lanes;
  for (unsigned index : llvm::seq(getNumLanes(vector.getType()))) {
    // Not shared: a function's own lowering has no entry block for it yet.
    Value position = LLVM::ConstantOp::create(rewriter, loc, i32, index);
    lanes.push_back(
        LLVM::ExtractElementOp::create(rewriter, loc, vector, position));
  }
  return lanes;
}

void Emitter::appendPadded(Values &list, ValueRange values, unsigned count,
                           Value filler) {
  llvm::append_range(list, values);
  list.append(count - values.size(), filler);
}

Value Emitter::index(OpFoldResult step) {
  if (auto value = dyn_cast<Value>(step))
    return scalar(value);
  return word(*getConstantIntValue(step));
}

Value Emitter::index(OpFoldResult step, uint32_t count) {
  Value value = index(step);
  if (std::optional<uint64_t> known = getConstant(value); known >= count) {
    emitWarning(loc) << "index " << *known << " is out of range for " << count
                     << " elements [-Windex-out-of-range]";
    isOutOfRange = true;
    return word(0);
  }
  return value;
}

const EntryInfo *Emitter::getEntry() const {
  auto function = source->getParentOfType<FunctionOpInterface>();
  return info.findEntry(function ? function.getNameAttr() : StringAttr());
}

Type Emitter::getMemoryType(RefType reference) {
  const EntryInfo *entry = getEntry();
  bool isForMesh = reference.getSpace() == MemorySpace::Groupshared ||
                   reference.getSpace() == MemorySpace::MeshPayload ||
                   (entry && entry->stage == Stage::Amplification);
  return info.memoryTypes.get(reference.getPointeeType(), !isForMesh);
}

Value Emitter::allocate(Type type) {
  // Drivers expect every alloca in the entry block.
  Value one = word(1);
  OpBuilder::InsertionGuard guard(rewriter);
  if (source->getBlock() != one.getParentBlock())
    rewriter.setInsertionPointAfterValue(one);
  return LLVM::AllocaOp::create(rewriter, loc,
                                LLVM::LLVMPointerType::get(context), type, one);
}

LogicalResult Emitter::replace(ValueRange lanes) {
  // To find the last of several operations, MLIR would number the whole block
  // anew each time. It need not if the lanes are the results of one.
  if (info.bundles && lanes.size() > 1) {
    OpBuilder unobserved(source);
    auto bundle = UnrealizedConversionCastOp::create(unobserved, loc,
                                                     lanes.getTypes(), lanes);
    info.bundles->insert(bundle);
    lanes = bundle.getResults();
  }
  if (conversion)
    conversion->replaceOpWithMultiple(source, ArrayRef<ValueRange>(lanes));
  else
    rewriter.replaceOp(source, lanes);
  return success();
}

LogicalResult Emitter::erase() {
  rewriter.eraseOp(source);
  return success();
}

InFlightDiagnostic Emitter::error() {
  info.hasFailed = true;
  return emitError(loc);
}

namespace {
struct LoweringPattern : ConversionPattern {
  LoweringPattern(const DXILTypeConverter &converter, StringRef opName,
                  MLIRContext *context, StringRef family,
                  PatternFamily::Lowering lower)
      : ConversionPattern(converter, opName, /*benefit=*/1, context),
        label(*this, family), lower(std::move(lower)) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &rewriter) const override {
    const auto &converter = *getTypeConverter<DXILTypeConverter>();
    if (converter.getModuleInfo().hasFailed)
      return rewriter.notifyMatchFailure(op, "an error has been reported");
    SmallVector<Type> converted;
    if (failed(converter.convertTypes(op->getResultTypes(), converted)))
      return rewriter.notifyMatchFailure(op, "DXIL lacks the result's type");
    SmallVector<ValueRange> unbundled(operands);
    if (const auto &bundles = converter.getModuleInfo().bundles)
      for (ValueRange &lanes : unbundled)
        if (lanes.size() > 1 && bundles->contains(lanes[0].getDefiningOp()))
          lanes = lanes[0].getDefiningOp()->getOperands();
    Emitter emitter(op, unbundled, converter, rewriter);
    emitter.conversion = &rewriter;
    return lower(emitter);
  }

  FamilyLabel label;
  PatternFamily::Lowering lower;
};
} // namespace

void PatternFamily::add(StringRef opName, Lowering lower) {
  ConversionShortcuts &shortcuts = converter.getModuleInfo().shortcuts;
  if (!shortcuts.needs(opName))
    return;
  shortcuts.offer(opName, [&converter = converter,
                           lower](Operation *op, PatternRewriter &rewriter) {
    // Constants go to the start of the function that takes this one's place.
    if (op->getNumOperands() == 0 || converter.getModuleInfo().hasFailed)
      return failure();
    SmallVector<ValueRange, 3> operands;
    for (unsigned index : llvm::seq(op->getNumOperands()))
      operands.push_back(op->getOperands().slice(index, 1));
    Emitter emitter(op, operands, converter, rewriter);
    return lower(emitter);
  });
  patterns.add<LoweringPattern>(converter, opName, patterns.getContext(), label,
                                std::move(lower));
}

} // namespace mlir::hlslres::to_dxil
