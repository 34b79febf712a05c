// Computes with 32 or 64 bits where the IR has a width that no shader has. Each
// rewrite leaves an arith.trunci, which its users then look through.

#include "Transforms/PassDetail.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_WIDENINTEGERSPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// What an op needs in the bits above an operand's own.
enum class HighBits { Any, Zero, Sign };

struct Widths {
  bool isOdd(Type type) const {
    auto integer = dyn_cast<IntegerType>(type);
    if (!integer)
      return false;
    unsigned width = integer.getWidth();
    return width != 1 && width != 32 && width != 64 &&
           (width != 16 || !keep16Bit);
  }

  bool canWiden(Type type) const {
    return isOdd(type) && type.getIntOrFloatBitWidth() < 64;
  }

  bool keep16Bit;
};

} // namespace

static IntegerType getWideType(Type type) {
  return IntegerType::get(type.getContext(),
                          type.getIntOrFloatBitWidth() <= 32 ? 32 : 64);
}

static Value createInteger(OpBuilder &builder, Location loc,
                           const APInt &value) {
  return arith::ConstantIntOp::create(
      builder, loc, builder.getIntegerType(value.getBitWidth()), value);
}

static Value resize(OpBuilder &builder, Location loc, Value value, Type type,
                    HighBits bits = HighBits::Zero) {
  return extendOrTruncate(builder, loc, value, type, bits == HighBits::Sign);
}

static Value widen(OpBuilder &builder, Value value, HighBits bits) {
  Location loc = value.getLoc();
  IntegerType type = getWideType(value.getType());
  unsigned width = value.getType().getIntOrFloatBitWidth();
  if (APInt constant; matchPattern(value, m_ConstantInt(&constant)))
    return createInteger(builder, loc,
                         bits == HighBits::Sign
                             ? constant.sext(type.getWidth())
                             : constant.zext(type.getWidth()));
  if (value.getDefiningOp<ub::PoisonOp>())
    return ub::PoisonOp::create(builder, loc, type);
  auto glue = value.getDefiningOp<arith::TruncIOp>();
  if (!glue)
    return resize(builder, loc, value, type, bits);

  value = resize(builder, loc, glue.getIn(), type);
  if (bits == HighBits::Any)
    return value;
  if (bits == HighBits::Zero)
    return arith::AndIOp::create(
        builder, loc, value,
        createInteger(builder, loc,
                      APInt::getLowBitsSet(type.getWidth(), width)));
  Value spare = createInteger(builder, loc,
                              APInt(type.getWidth(), type.getWidth() - width));
  return arith::ShRSIOp::create(
      builder, loc, arith::ShLIOp::create(builder, loc, value, spare), spare);
}

/// Without a value for an op that cannot be widened.
static std::optional<HighBits> getHighBits(Operation *op) {
  using namespace arith;
  if (auto compare = dyn_cast<CmpIOp>(op))
    return stringifyEnum(compare.getPredicate()).starts_with("s")
               ? HighBits::Sign
               : HighBits::Zero;
  if (auto high = dyn_cast<FirstBitHighOp>(op))
    return high.getIsSigned() ? HighBits::Sign : HighBits::Zero;
  if (auto reduce = dyn_cast<WaveReduceOp>(op))
    return reduce.getKind() == WaveReduction::SMin ||
                   reduce.getKind() == WaveReduction::SMax
               ? HighBits::Sign
               : HighBits::Zero;
  if (isa<AddIOp, SubIOp, MulIOp, AndIOp, OrIOp, XOrIOp, SelectOp, FPToSIOp,
          FPToUIOp, TruncIOp, ReverseBitsOp, math::CountTrailingZerosOp,
          WaveReadLaneOp, WaveReadFirstLaneOp, QuadReadAcrossOp,
          QuadReadLaneOp>(op))
    return HighBits::Any;
  if (isa<ShLIOp, ShRUIOp, DivUIOp, CeilDivUIOp, RemUIOp, MinUIOp, MaxUIOp,
          UIToFPOp, ExtUIOp, IndexCastUIOp, math::CtPopOp,
          math::CountLeadingZerosOp, FirstBitLowOp, WaveAllEqualOp>(op))
    return HighBits::Zero;
  if (isa<ShRSIOp, DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp, MinSIOp,
          MaxSIOp, SIToFPOp, ExtSIOp, IndexCastOp, math::AbsIOp>(op))
    return HighBits::Sign;
  return std::nullopt;
}

static bool isExtended(Operation *op) {
  return isa<arith::AddUIExtendedOp, arith::MulSIExtendedOp,
             arith::MulUIExtendedOp>(op);
}

/// Computes both results in one integer that holds them.
static LogicalResult widenExtended(Operation *op, PatternRewriter &rewriter) {
  unsigned width = op->getOperand(0).getType().getIntOrFloatBitWidth();
  bool adds = isa<arith::AddUIExtendedOp>(op);
  unsigned total = adds ? width + 1 : 2 * width;
  if (total > 64)
    return rewriter.notifyMatchFailure(op, "no integer holds both results");
  Location loc = op->getLoc();
  IntegerType type = getWideType(rewriter.getIntegerType(total));
  HighBits bits =
      isa<arith::MulSIExtendedOp>(op) ? HighBits::Sign : HighBits::Zero;
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value value) {
    return resize(rewriter, loc, widen(rewriter, value, bits), type, bits);
  });
  Value low =
      adds
          ? rewriter.createOrFold<arith::AddIOp>(loc, operands[0], operands[1])
          : rewriter.createOrFold<arith::MulIOp>(loc, operands[0], operands[1]);
  Value high = arith::ShRUIOp::create(
      rewriter, loc, low,
      createInteger(rewriter, loc, APInt(type.getWidth(), width)));
  rewriter.replaceOp(op,
                     {resize(rewriter, loc, low, op->getResult(0).getType()),
                      resize(rewriter, loc, high, op->getResult(1).getType())});
  return success();
}

/// Whether the op takes an i1 for a number; targets have only logic on it.
static bool computesWithBit(Operation *op) {
  using namespace arith;
  if (op->getNumOperands() == 0 || !op->getOperand(0).getType().isInteger(1))
    return false;
  if (auto compare = dyn_cast<CmpIOp>(op))
    return compare.getPredicate() != CmpIPredicate::eq &&
           compare.getPredicate() != CmpIPredicate::ne;
  return isExtended(op) ||
         isa<AddIOp, SubIOp, MulIOp, DivUIOp, DivSIOp, RemUIOp, RemSIOp, ShLIOp,
             ShRUIOp, ShRSIOp, MinUIOp, MaxUIOp, MinSIOp, MaxSIOp, math::AbsIOp,
             math::CtPopOp, math::CountLeadingZerosOp,
             math::CountTrailingZerosOp, ReverseBitsOp, cf::SwitchOp>(op);
}

namespace {

struct WidenPattern : LabelledPattern, Widths {
  WidenPattern(MLIRContext *context, StringRef label, Widths widths)
      : LabelledPattern(context, label), Widths(widths) {}
};

struct WidenOperation : WidenPattern {
  using WidenPattern::WidenPattern;

  static LogicalResult widenSwitch(cf::SwitchOp op, PatternRewriter &rewriter) {
    Value flag = widen(rewriter, op.getFlag(), HighBits::Zero);
    rewriter.modifyOpInPlace(op, [&] {
      op.getFlagMutable().set(flag);
      if (DenseIntElementsAttr labels = op.getCaseValuesAttr())
        op.setCaseValuesAttr(cast<DenseIntElementsAttr>(
            labels.mapValues(flag.getType(), [&](const APInt &label) {
              return label.zext(flag.getType().getIntOrFloatBitWidth());
            })));
    });
    return success();
  }

  LogicalResult widenCast(Operation *op, HighBits bits,
                          PatternRewriter &rewriter) const {
    Value value = op->getOperand(0);
    Type type = op->getResult(0).getType();
    bool isGlue = canWiden(value.getType())
                      ? !value.getDefiningOp<arith::TruncIOp>() &&
                            !matchPattern(value, m_Constant()) &&
                            type == getWideType(value.getType())
                      : isa<arith::TruncIOp>(op);
    if (isGlue)
      return failure();
    if (canWiden(value.getType()))
      value = widen(rewriter, value, bits);
    if (canWiden(type))
      value = resize(rewriter, op->getLoc(), value, getWideType(type), bits);
    rewriter.replaceOp(op, resize(rewriter, op->getLoc(), value, type, bits));
    return success();
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    bool widensBits = computesWithBit(op);
    auto isNarrow = [&](Type type) {
      return canWiden(type) || (widensBits && type.isInteger(1));
    };
    if (auto choice = dyn_cast<cf::SwitchOp>(op);
        choice && isNarrow(choice.getFlag().getType()))
      return widenSwitch(choice, rewriter);
    if (llvm::none_of(op->getOperandTypes(), isNarrow) &&
        llvm::none_of(op->getResultTypes(), isNarrow))
      return rewriter.notifyMatchFailure(op, "no narrow integer");
    if (isExtended(op))
      return widenExtended(op, rewriter);
    std::optional<HighBits> bits = getHighBits(op);
    if (!bits)
      return rewriter.notifyMatchFailure(op, "not arithmetic");
    if (isa<arith::ExtUIOp, arith::ExtSIOp, arith::TruncIOp>(op))
      return widenCast(op, *bits, rewriter);

    Location loc = op->getLoc();
    Type type = op->getResult(0).getType();
    bool widensResult = isNarrow(type) && !isa<arith::CmpIOp>(op);
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value value) {
      return isNarrow(value.getType()) ? widen(rewriter, value, *bits) : value;
    });
    unsigned width = widensResult ? type.getIntOrFloatBitWidth() : 0;
    unsigned wide = widensResult ? getWideType(type).getWidth() : 0;
    if (isa<math::CountTrailingZerosOp>(op))
      operands[0] = arith::OrIOp::create(
          rewriter, loc, operands[0],
          createInteger(rewriter, loc, APInt::getOneBitSet(wide, width)));

    Operation *copy = rewriter.clone(*op);
    copy->setOperands(operands);
    if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(copy))
      copy->setAttr(flags.getIntegerOverflowAttrName(),
                    rewriter.getAttr<arith::IntegerOverflowFlagsAttr>(
                        arith::IntegerOverflowFlags::none));
    Value result = copy->getResult(0);
    if (widensResult) {
      result.setType(getWideType(type));
      auto getSpare = [&] {
        return createInteger(rewriter, loc, APInt(wide, wide - width));
      };
      if (isa<math::CountLeadingZerosOp>(op))
        result = arith::SubIOp::create(rewriter, loc, result, getSpare());
      if (isa<ReverseBitsOp>(op))
        result = arith::ShRUIOp::create(rewriter, loc, result, getSpare());
      result = resize(rewriter, loc, result, type);
    }
    rewriter.replaceOp(op, result);
    return success();
  }
};

struct WidenBlockArguments : WidenPattern {
  using WidenPattern::WidenPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return replaceBlockArguments(
        op, rewriter,
        [&](Type type) {
          return canWiden(type) ? SmallVector<Type>{getWideType(type)}
                                : SmallVector<Type>();
        },
        [&](Value value) {
          return SmallVector<Value>{widen(rewriter, value, HighBits::Any)};
        },
        [&](BlockArgument old, ValueRange wide) {
          return resize(rewriter, old.getLoc(), wide.front(), old.getType());
        });
  }
};

} // namespace

static bool hasScalar(Operation *op, function_ref<bool(Type)> matches) {
  auto has = [&](Type type) { return matches(getElementTypeOrSelf(type)); };
  return llvm::any_of(op->getOperandTypes(), has) ||
         llvm::any_of(op->getResultTypes(), has);
}

/// A quick test, which rules most modules out.
static bool mayNeedWidening(Operation *op) {
  auto isUnusual = [](Value value) {
    Type type = value.getType();
    if (auto vector = dyn_cast<VectorType>(type))
      type = vector.getElementType();
    auto integer = dyn_cast<IntegerType>(type);
    return integer && !llvm::is_contained({1U, 32U, 64U}, integer.getWidth());
  };
  return llvm::any_of(op->getResults(), isUnusual) ||
         llvm::any_of(op->getOpOperands(),
                      [&](OpOperand &use) { return isUnusual(use.get()); }) ||
         computesWithBit(op);
}

static bool exchanges16BitValues(Operation *op) {
  return hasScalar(op, [](Type type) { return type.isInteger(16); }) &&
         isa<ResourceAccessOpInterface, InputLoadOp, OutputStoreOp,
             SpecConstantOp, arith::BitcastOp>(op);
}

static void widenVariables(ModuleOp module, Widths widths) {
  auto convert = [&](Type type) -> Type {
    auto matrix = dyn_cast<MatrixType>(type);
    Type scalar = matrix ? matrix.getElementType() : getElementTypeOrSelf(type);
    if (!widths.canWiden(scalar) && !scalar.isInteger(1))
      return type;
    if (!matrix)
      return withScalarType(type, getWideType(scalar));
    return MatrixType::get(type.getContext(), matrix.getRows(),
                           matrix.getColumns(), getWideType(scalar),
                           matrix.getOrder());
  };
  retypeVariables(module, convert);
  module.walk([&](Operation *op) {
    OpBuilder builder(op);
    if (auto store = dyn_cast<StoreOp>(op)) {
      Value value = store.getValue();
      if (Type wide = convert(value.getType()); wide != value.getType())
        store.getValueMutable().set(resize(builder, op->getLoc(), value, wide));
    } else if (auto load = dyn_cast<LoadOp>(op)) {
      Value value = load.getResult();
      Type type = value.getType();
      if (convert(type) == type)
        return;
      value.setType(convert(type));
      builder.setInsertionPointAfter(op);
      Value narrow = resize(builder, op->getLoc(), value, type);
      value.replaceAllUsesExcept(narrow, narrow.getDefiningOp());
    }
  });
}

namespace {

struct WidenIntegers : hlslres::impl::WidenIntegersPassBase<WidenIntegers> {
  void rewrite(RewritePatternSet patterns) {
    SweepRules rules(std::move(patterns));
    for (FunctionOpInterface function : getDefinitions(getOperation()))
      if (rewriteInOrder(function, rules))
        simplify(function);
  }

  Operation *findOp(function_ref<bool(Operation *)> matches) {
    Operation *found = nullptr;
    getOperation().walk([&](Operation *op) {
      found = matches(op) ? op : nullptr;
      return found ? WalkResult::interrupt() : WalkResult::advance();
    });
    return found;
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    bool isPlain = !findOp(mayNeedWidening);
    Widths widths{ProfileAttr::lookup(module).has(ProfileFlags::Native16Bit) ||
                  (!isPlain && findOp(exchanges16BitValues))};
    auto isOdd = [&](Type type) { return widths.isOdd(type); };
    auto hasOdd = [&](Operation *op) { return hasScalar(op, isOdd); };

    widenVariables(module, widths);
    if (isPlain || !findOp([&](Operation *op) {
          return hasOdd(op) || computesWithBit(op);
        }))
      return;
    RewritePatternSet splitting(&getContext()), widening(&getContext());
    populateSplitVectorPatterns(splitting, [&](VectorType type) {
      return isOdd(type.getElementType());
    });
    rewrite(std::move(splitting));
    populateWidenIntegerPatterns(widening, widths.keep16Bit);
    rewrite(std::move(widening));

    // A library's signatures stay as they are.
    if (getEntryFunctions(module).empty())
      return;
    if (Operation *op = findOp(hasOdd)) {
      emitError(op->getLoc()) << "'" << op->getName()
                              << "' needs an integer width that shaders lack";
      signalPassFailure();
    }
  }
};

} // namespace

void hlslres::populateWidenIntegerPatterns(RewritePatternSet &patterns,
                                           bool keep16Bit) {
  MLIRContext *context = patterns.getContext();
  Widths widths{keep16Bit};
  patterns.add<WidenOperation>(context, "widen-operation", widths);
  patterns.add<WidenBlockArguments>(context, "widen-block-arguments", widths);
}
