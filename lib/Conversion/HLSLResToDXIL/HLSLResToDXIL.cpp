// The type converter, the driver and the pass of the conversion.

#include "Analysis/Walk.h"
#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/CastInterfaces.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_CONVERTHLSLRESTODXILPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static Type convertSingle(Type type) {
  constexpr unsigned groupsharedSpace = 3;
  MLIRContext *context = type.getContext();
  if (type.isIndex())
    return IntegerType::get(context, 32);
  if (isa<ResourceType>(type))
    return dxil::getHandleType(context);
  if (auto ref = dyn_cast<RefType>(type))
    return LLVM::LLVMPointerType::get(
        context,
        ref.getSpace() == MemorySpace::Groupshared ? groupsharedSpace : 0);
  if (type.isSignlessInteger() ||
      isa<Float16Type, Float32Type, Float64Type, LLVM::LLVMStructType,
          LLVM::LLVMPointerType>(type))
    return type;
  return {};
}

DXILTypeConverter::DXILTypeConverter(std::unique_ptr<to_dxil::ModuleInfo> info)
    : info(std::move(info)) {
  addConversion(convertSingle);
  addConversion([](VectorType type, SmallVectorImpl<Type> &lanes) {
    Type scalar = convertSingle(type.getElementType());
    if (!scalar || type.getRank() != 1 || type.isScalable())
      return failure();
    lanes.append(type.getNumElements(), scalar);
    return success();
  });
}

DXILTypeConverter::~DXILTypeConverter() = default;

std::unique_ptr<DXILTypeConverter> DXILTypeConverter::create(ModuleOp module) {
  auto info = std::make_unique<to_dxil::ModuleInfo>();
  if (failed(info->analyze(module)))
    return nullptr;
  return std::unique_ptr<DXILTypeConverter>(
      new DXILTypeConverter(std::move(info)));
}

void populateHLSLResToDXILPatterns(const DXILTypeConverter &converter,
                                   RewritePatternSet &patterns) {
  using namespace to_dxil;
  for (PopulateFn *populate :
       {populateArithmeticPatterns, populateBufferPatterns,
        populateControlFlowPatterns, populateFunctionPatterns,
        populateHandlePatterns, populateRayPatterns, populateSignaturePatterns,
        populateStagePatterns, populateTexturePatterns,
        populateVariablePatterns, populateVectorPatterns, populateWavePatterns})
    populate(converter, patterns);
}

/// Converts what the patterns take, and leaves the rest behind casts.
static LogicalResult convertPartly(ModuleOp module,
                                   const DXILTypeConverter &converter,
                                   const FrozenRewritePatternSet &patterns) {
  ConversionTarget target(*module.getContext());
  target.addLegalDialect<LLVM::LLVMDialect, dxil::DXILDialect>();
  ConversionConfig config;
  config.allowPatternRollback = false;
  config.buildMaterializations = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  to_dxil::ModuleInfo &info = converter.getModuleInfo();
  info.shortcuts.lowerPlainArithmetic(module, [](Type type) {
    return isa<Float32Type, Float16Type, IntegerType>(type) &&
           convertSingle(type);
  });
  info.constants.clear();
  info.bundles.emplace();
  LogicalResult result =
      applyPartialConversion(module, target, patterns, config);
  // The driver may have erased some along with its own casts.
  for (auto bundle : findOps<UnrealizedConversionCastOp>(module)) {
    if (!info.bundles->contains(bundle) ||
        bundle.getInputs().getTypes() != bundle.getResultTypes())
      continue;
    bundle.replaceAllUsesWith(bundle.getInputs());
    bundle.erase();
  }
  info.bundles.reset();
  return success(succeeded(result) && !info.hasFailed);
}

static LogicalResult reportLeftOver(Operation *op) {
  static constexpr StringLiteral lowered[] = {"arith", "cf",  "func", "hlslres",
                                              "math",  "scf", "ub",   "vector"};
  if (!llvm::is_contained(lowered, op->getName().getDialectNamespace()))
    return success();
  InFlightDiagnostic error = emitError(op->getLoc());
  error << "DXIL has no operation for '" << op->getName() << "'";
  if (op->getNumOperands() > 0)
    error << " on " << op->getOperand(0).getType();
  else if (op->getNumResults() > 0)
    error << " of " << op->getResult(0).getType();
  if (isa<CastOpInterface>(op))
    error << " to " << op->getResult(0).getType();
  if (op->hasAttr("roundingmode"))
    error << " with a rounding mode";
  return error;
}

/// Saves the jump from the block that takes a function's parameters apart.
static void absorbPrologue(LLVM::LLVMFuncOp function) {
  auto jump = function.empty() || function.getNumArguments() == 0
                  ? nullptr
                  : dyn_cast<LLVM::BrOp>(function.front().back());
  if (!jump || !jump.getDest()->hasOneUse())
    return;
  IRRewriter rewriter(function.getContext());
  Block *body = jump.getDest();
  SmallVector<Value> passed(jump.getDestOperands());
  rewriter.eraseOp(jump);
  rewriter.mergeBlocks(body, &function.front(), passed);
}

LogicalResult applyDXILConversion(ModuleOp module,
                                  const DXILTypeConverter &converter,
                                  const FrozenRewritePatternSet &patterns) {
  if (failed(convertPartly(module, converter, patterns)))
    return failure();
  llvm::for_each(module.getOps<LLVM::LLVMFuncOp>(), absorbPrologue);
  WalkResult result = module.walk<WalkOrder::PreOrder>(
      [](Operation *op) { return WalkResult(reportLeftOver(op)); });
  return failure(result.wasInterrupted());
}

namespace {
struct ConvertPass : impl::ConvertHLSLResToDXILPassBase<ConvertPass> {
  void runOnOperation() override {
    auto converter = DXILTypeConverter::create(getOperation());
    if (!converter)
      return signalPassFailure();
    converter->getModuleInfo().shortcuts.restrictTo(getOperation());
    RewritePatternSet patterns(&getContext());
    populateHLSLResToDXILPatterns(*converter, patterns);
    if (failed(applyDXILConversion(getOperation(), *converter,
                                   std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

static LogicalResult applyConversionSet(ModuleOp module,
                                        PatternSelector select) {
  auto converter = DXILTypeConverter::create(module);
  if (!converter)
    return failure();
  RewritePatternSet patterns(module.getContext());
  populateHLSLResToDXILPatterns(*converter, patterns);
  select(patterns);
  return convertPartly(module, *converter, std::move(patterns));
}

void registerDXILPatternSets(DialectRegistry &registry) {
  auto loadDialects = [](MLIRContext *context) {
    context->loadDialect<dxil::DXILDialect, math::MathDialect,
                         vector::VectorDialect>();
  };
  auto addRewrites = [&](StringRef name,
                         void (*populate)(RewritePatternSet &)) {
    auto apply = [populate](ModuleOp module, PatternSelector select) {
      RewritePatternSet patterns(module.getContext());
      populate(patterns);
      select(patterns);
      return applyPatternsOnly(module, std::move(patterns));
    };
    registerPatternSet(registry, {name.str(), apply}, loadDialects);
  };
  addRewrites("dxil-expand-math", populateDXILExpandMathPatterns);
  addRewrites("dxil-remove-undef", populateDXILRemoveUndefPatterns);
  registerPatternSet(registry, {"convert-hlslres-to-dxil", applyConversionSet},
                     loadDialects);
}

} // namespace mlir::hlslres
