// The type converter, the pattern sets, and the conversion of a whole module.

#include "Conversion/HLSLResToSPIRV/Finish/ControlFlowGraph.h"
#include "Conversion/HLSLResToSPIRV/Patterns/Lowering.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::spirv_lowering;

/// For upstream's patterns, which emulate what the target does not allow. What
/// is really needed is inferred afterwards.
static spirv::TargetEnvAttr getPermissiveTarget(ModuleOp module) {
  using spirv::Capability;
  MLIRContext *context = module.getContext();
  context->getOrLoadDialect<spirv::SPIRVDialect>();
  auto triple = spirv::VerCapExtAttr::get(
      spirv::Version::V_1_6,
      {Capability::Shader, Capability::Float16, Capability::Float64,
       Capability::Int8, Capability::Int16, Capability::Int64},
      ArrayRef<spirv::Extension>(), context);
  return spirv::TargetEnvAttr::get(triple,
                                   spirv::getDefaultResourceLimits(context));
}

HLSLResToSPIRVTypeConverter::HLSLResToSPIRVTypeConverter(
    ModuleOp module, const ConvertHLSLResToSPIRVPassOptions &options)
    : SPIRVTypeConverter(getPermissiveTarget(module)),
      state(std::make_unique<ModuleState>(module, options)) {
  // Upstream would widen or narrow a type that SPIR-V lacks, in silence.
  addConversion([this](Type type) -> std::optional<Type> {
    if (auto handle = dyn_cast<ResourceType>(type))
      return state->types.convertHandle(handle);
    if (auto reference = dyn_cast<RefType>(type))
      return state->types.convertReference(reference);
    if (auto written = dyn_cast<SPIRVType>(type))
      return state->types.convertInline(written);
    if (isa<StructType, ArrayType>(type))
      return state->types.convertAggregate(type);
    if (auto matrix = dyn_cast<WaveMatrixType>(type))
      return spirv::CooperativeMatrixType::get(
          matrix.getElementType(), matrix.getRows(), matrix.getColumns(),
          spirv::Scope::Subgroup,
          spirv::CooperativeMatrixUseKHR(matrix.getUse()));
    if (type.isIntOrFloat() || isa<VectorType>(type))
      return convertValueType(type);
    return std::nullopt;
  });
}

HLSLResToSPIRVTypeConverter::~HLSLResToSPIRVTypeConverter() = default;

void hlslres::populateHLSLResToSPIRVPatterns(
    const HLSLResToSPIRVTypeConverter &typeConverter,
    RewritePatternSet &patterns) {
  PatternTable table(typeConverter, patterns);
  addResourcePatterns(table);
  addBufferPatterns(table);
  addImagePatterns(table);
  addMemoryPatterns(table);
  addEntryPointPatterns(table);
  addSignaturePatterns(table);
  addStagePatterns(table);
  addPrimitivePatterns(table);
  addRayPatterns(table);
  addInlinePatterns(table);
  addWavePatterns(table);
  addWaveMatrixPatterns(table);
  addIntrinsicPatterns(table);
}

void hlslres::populateStockOpsToSPIRVPatterns(
    const HLSLResToSPIRVTypeConverter &typeConverter,
    RewritePatternSet &patterns) {
  PatternTable table(typeConverter, patterns);
  addControlFlowPatterns(table);
  addArithPatterns(table);
  addMathPatterns(table);
  addVectorPatterns(table);
}

LogicalResult spirv_lowering::applyLowerings(ModuleOp module,
                                             RewritePatternSet patterns) {
  ConversionTarget target(*module.getContext());
  target.addLegalDialect<spirv::SPIRVDialect>();
  target.addLegalOp<UnrealizedConversionCastOp>();
  ConversionConfig config;
  config.allowPatternRollback = false;
  config.buildMaterializations = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(module, target, std::move(patterns), config);
}

static void explainLeftover(Operation *op,
                            const HLSLResToSPIRVTypeConverter &converter) {
  InFlightDiagnostic error = emitError(op->getLoc())
                             << "cannot compile '" << op->getName()
                             << "' to SPIR-V";
  auto refusal = converter.getState().refusals.find(op);
  if (refusal != converter.getState().refusals.end()) {
    error << ": " << refusal->second;
    return;
  }
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type type : types) {
    if (!converter.convertType(type)) {
      error << ": SPIR-V cannot express " << type;
      return;
    }
  }
}

static LogicalResult
verifyNothingIsLeft(ModuleOp module,
                    const HLSLResToSPIRVTypeConverter &converter) {
  Operation *leftover = nullptr;
  module.getBodyRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa_and_nonnull<spirv::SPIRVDialect>(op->getDialect()))
      return WalkResult::advance();
    // A cast is only the trace of another operation that is left.
    leftover = op;
    return isa<UnrealizedConversionCastOp>(op) ? WalkResult::advance()
                                               : WalkResult::interrupt();
  });
  if (leftover)
    explainLeftover(leftover, converter);
  return failure(leftover);
}

static void moveIntoSPIRVModule(ModuleState &state) {
  ModuleOp module = state.module;
  OpBuilder builder(module.getContext());
  auto triple = spirv::VerCapExtAttr::get(
      state.version, spirv::Capability::Shader, ArrayRef<spirv::Extension>(),
      module.getContext());
  auto target = spirv::ModuleOp::create(
      builder, module.getLoc(),
      state.usesAddresses ? spirv::AddressingModel::PhysicalStorageBuffer64
                          : spirv::AddressingModel::Logical,
      spirv::MemoryModel::GLSL450, triple);
  target.getBody()->getOperations().splice(target.getBody()->end(),
                                           module.getBody()->getOperations());
  module.push_back(target);

  // A lone entry point also lists what it does not use.
  for (auto entry : target.getOps<spirv::EntryPointOp>()) {
    SmallVector<Attribute> variables;
    if (state.entries.size() == 1)
      for (auto variable : target.getOps<spirv::GlobalVariableOp>())
        variables.push_back(FlatSymbolRefAttr::get(variable.getSymNameAttr()));
    else if (EntryState *own =
                 state.entryOfFunction.lookup(entry.getFnAttr().getAttr()))
      for (StringAttr symbol : llvm::make_second_range(own->declared))
        variables.push_back(FlatSymbolRefAttr::get(symbol));
    entry.setInterfaceAttr(builder.getArrayAttr(variables));
  }
  if (!state.types.getInlineTypes().empty())
    target->setDiscardableAttr(
        spirv_ext::inlineTypesAttrName,
        builder.getDictionaryAttr(state.types.getInlineTypes()));
  if (!state.types.getStructNames().empty())
    target->setDiscardableAttr(
        spirv_ext::structNamesAttrName,
        builder.getDictionaryAttr(state.types.getStructNames()));
  llvm::VersionTuple model = state.profile.getShaderModel();
  target->setDiscardableAttr(
      spirv_ext::sourceVersionAttrName,
      builder.getI32IntegerAttr(100 * model.getMajor() +
                                10 * model.getMinor().value_or(0)));
  // Nothing of hlslres stays, so that stock tools can read the module.
  module->removeAttr(HLSLResDialect::profileAttrName);
}

LogicalResult
hlslres::convertToSPIRVModule(ModuleOp module,
                              const HLSLResToSPIRVTypeConverter &typeConverter,
                              RewritePatternSet patterns) {
  if (failed(typeConverter.getState().verify()))
    return failure();
  sharePayloads(typeConverter.getState());
  for (auto function : module.getOps<FunctionOpInterface>())
    eraseUnreachableBlocks(function.getFunctionBody());
  // Upstream's sets hold an OpenCL twin of each GLSL pattern and count on
  // rollback to drop it. A pattern's default label is its C++ type.
  llvm::erase_if(patterns.getNativePatterns(), [](const auto &pattern) {
    return pattern->getDebugName().contains("spirv::CL");
  });
  typeConverter.getState().shortcuts.lowerPlainArithmetic(
      module, [&](Type type) {
        return isa<Float32Type>(type) ||
               typeConverter.convertType(type) == type;
      });
  if (failed(applyLowerings(module, std::move(patterns))) ||
      failed(verifyNothingIsLeft(module, typeConverter)))
    return failure();
  moveIntoSPIRVModule(typeConverter.getState());
  return success();
}
