// Turns scf into cf, and index into i32.

#include "Lanes.h"
#include "LowerSCF.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_LOWERTOCFGPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static bool isIndex(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return (vector ? vector.getElementType() : type).isIndex();
}

static Type toWords(Type type) {
  return isIndex(type)
             ? withScalarType(type, IntegerType::get(type.getContext(), 32))
             : type;
}

/// Whether the op means the same with i32 in place of index.
static bool takesAnyInteger(Operation *op) {
  return llvm::is_contained<StringRef>(
      {"arith", "cf", "func", "math", "ub", "vector"},
      op->getName().getDialectNamespace());
}

static bool needsIndex(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<vector::ExtractOp>(op))
    return use.getOperandNumber() >= 1;
  if (isa<vector::InsertOp>(op))
    return use.getOperandNumber() >= 2;
  return !takesAnyInteger(op);
}

static Attribute narrowConstant(Attribute value) {
  Type word = IntegerType::get(value.getContext(), 32);
  if (auto scalar = dyn_cast<IntegerAttr>(value))
    return IntegerAttr::get(word, scalar.getValue().trunc(32));
  return cast<DenseIntElementsAttr>(value).mapValues(
      word, [](const APInt &lane) { return lane.trunc(32); });
}

/// Replaces an index cast whose index side has become i32.
static void replaceCast(Operation *cast) {
  OpBuilder builder(cast);
  Value result = cast->getResult(0);
  result.replaceAllUsesWith(
      extendOrTruncate(builder, cast->getLoc(), cast->getOperand(0),
                       result.getType(), isa<arith::IndexCastOp>(cast)));
  cast->erase();
}

static void narrowIndices(FunctionOpInterface function) {
  SmallVector<Value> values;
  SmallVector<Operation *> casts;
  for (Block &block : function.getFunctionBody()) {
    llvm::append_range(values, block.getArguments());
    for (Operation &op : block) {
      llvm::append_range(values, op.getResults());
      if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
        casts.push_back(&op);
    }
  }

  OpBuilder builder(function.getContext());
  for (Value value : values) {
    Type index = value.getType();
    if (!isIndex(index))
      continue;
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(value.getUses()));
    Operation *definition = value.getDefiningOp();
    Value word = value;
    if (definition && !takesAnyInteger(definition)) {
      builder.setInsertionPointAfter(definition);
      word = arith::IndexCastUIOp::create(builder, value.getLoc(),
                                          toWords(index), value);
    } else {
      value.setType(toWords(index));
      if (auto constant = dyn_cast_or_null<arith::ConstantOp>(definition))
        constant.setValueAttr(
            cast<TypedAttr>(narrowConstant(constant.getValue())));
    }
    for (OpOperand *use : uses) {
      builder.setInsertionPoint(use->getOwner());
      use->set(needsIndex(*use) ? arith::IndexCastUIOp::create(
                                      builder, value.getLoc(), index, word)
                                : word);
    }
  }
  llvm::for_each(casts, replaceCast);
  function.setType(function.cloneTypeWith(
      llvm::map_to_vector(function.getArgumentTypes(), toWords),
      llvm::map_to_vector(function.getResultTypes(), toWords)));
}

/// As a signed or as an unsigned number.
static bool fitsWord(const APInt &value) {
  return value.isSignedIntN(32) || value.isIntN(32);
}

static LogicalResult refuseWideIndex(Operation *op, const APInt &value) {
  return emitError(op->getLoc())
         << "the index " << llvm::toString(value, 10, /*Signed=*/true)
         << " does not fit the 32 bits that an index has in a shader";
}

static LogicalResult verifyIndices(arith::ConstantOp constant) {
  if (!isIndex(constant.getType()))
    return success();
  if (auto scalar = dyn_cast<IntegerAttr>(constant.getValue()))
    return fitsWord(scalar.getValue())
               ? success()
               : refuseWideIndex(constant, scalar.getValue());
  auto lanes = dyn_cast<DenseIntElementsAttr>(constant.getValue());
  if (!lanes)
    return constant.emitOpError("must have dense elements in a shader");
  for (const APInt &lane : lanes)
    if (!fitsWord(lane))
      return refuseWideIndex(constant, lane);
  return success();
}

static LogicalResult verifyIndices(scf::IndexSwitchOp choice) {
  llvm::SmallDenseSet<uint64_t> seen;
  for (int64_t label : choice.getCases())
    if (!seen.insert(uint32_t(label)).second)
      return choice.emitOpError("has the case ")
             << int32_t(label) << " twice, since an index has 32 bits";
  for (int64_t label : choice.getCases())
    if (APInt value(64, label, /*isSigned=*/true); !fitsWord(value))
      return refuseWideIndex(choice, value);
  return success();
}

/// cf.switch allows equal cases, but neither target does.
static LogicalResult verifyCases(cf::SwitchOp choice) {
  llvm::SmallDenseSet<APInt> seen;
  if (std::optional<DenseIntElementsAttr> labels = choice.getCaseValues())
    for (const APInt &label : *labels)
      if (!seen.insert(label).second)
        return choice.emitOpError("has the case ")
               << llvm::toString(label, 10, /*Signed=*/true) << " twice";
  return success();
}

static LogicalResult verifyLanes(Operation *op) {
  for (Type type : op->getResultTypes())
    if (hasTooManyLanes(type))
      return emitError(op->getLoc())
             << type << " has more than " << maxLanes << " components";
  return success();
}

static LogicalResult verifyOperation(Operation *op) {
  if (failed(verifyLanes(op)))
    return failure();
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case<arith::ConstantOp, scf::IndexSwitchOp>(
          [](auto user) { return verifyIndices(user); })
      .Case([](cf::SwitchOp choice) { return verifyCases(choice); })
      .Default(success());
}

namespace {

struct LowerToCFG : hlslres::impl::LowerToCFGPassBase<LowerToCFG> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool hasSCF = false, hasIndex = false, isValid = true;
    forEachOp(module, [&](Operation *op) {
      hasSCF |= isa_and_present<scf::SCFDialect>(op->getDialect());
      hasIndex |= llvm::any_of(op->getOperandTypes(), isIndex);
      isValid &= succeeded(verifyOperation(op));
    });
    if (!isValid || (hasSCF && failed(lowerSCF(module))))
      return signalPassFailure();
    if (hasSCF || hasIndex)
      for (auto function : module.getOps<FunctionOpInterface>())
        narrowIndices(function);
  }
};

} // namespace
