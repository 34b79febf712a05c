// One command line's way from its input to the bytes of its outputs.

#include "Job.h"

#include "Depfile.h"
#include "EntryPointFlags.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "HLSLRes/InitAll.h"

using namespace mlir;
using namespace mlir::hlslres;

std::unique_ptr<MLIRContext> hlslres::createContext() {
  DialectRegistry registry;
  registerDialects(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  return context;
}

Job::Job(Options options, const DriverHost &host, MLIRContext &context,
         std::optional<llvm::MemoryBufferRef> source)
    : options(std::move(options)), host(host), context(context),
      source(source) {
  if (this->options.reportsTimes)
    times.start();
}

LogicalResult Job::checkOptions() {
  llvm::Error error = completeOptions(options);
  if (!error && !options.reproducer.empty())
    error = checkOutputs({{options.reproducer, ""}}, getInputs());
  if (error)
    return fail(toString(std::move(error)));
  if (options.debug == DebugLevel::Full && options.hasHLSL())
    options.frontEnd.tracksCalls = true;
  options.pipeline.pruneDebugValues = options.frontEnd.tracksLocals =
      options.frontEnd.tracksCalls && !options.pipeline.optimize;
  return checkBindingOptions();
}

LogicalResult Job::runPasses(ModuleOp module,
                             function_ref<void(OpPassManager &)> build) {
  PassManager pm(&context, ModuleOp::getOperationName());
  // The input has been verified. Builds with assertions check our own work too.
#ifdef NDEBUG
  pm.enableVerifier(false);
#endif
  if (!options.reproducer.empty())
    pm.enableCrashReproducerGeneration(options.reproducer);
  build(pm);
  times.watch(pm);
  return pm.run(module);
}

LogicalResult Job::resolve() {
  if (failed(guard([&] { return checkOptions(); })))
    return failure();
  if (options.action != Action::Compile)
    return guard([&] { return runWithoutModule(); });
  units.push_back(
      {options.spirv ? BindingModel::Vulkan : BindingModel::D3D12, {}, {}});
  if (!options.extraSPIRV.empty())
    units.push_back({BindingModel::Vulkan, {}, {}});

  LogicalResult loaded = guard([&] { return load(); });
  times.finishStep("front end");
  if (failed(loaded))
    return failure();
  for (Unit &unit : units) {
    auto step = [&]() -> LogicalResult {
      if (!unit.module) {
        unit.module = units.front().module->clone();
        return success();
      }
      for (auto entry : unit.module->getOps<EntryPointOp>())
        addModes(entry, options);
      if (!options.container.newRootSignature.empty()) {
        FailureOr<SmallVector<int32_t>> words = readNewRootSignature();
        if (failed(words))
          return failure();
        for (auto entry : unit.module->getOps<EntryPointOp>())
          entry.setRootSignature(ArrayRef(*words));
      }
      return runPasses(*unit.module, [&](OpPassManager &pm) {
        buildResolvePipeline(pm, options.pipeline);
      });
    };
    auto adapt = [&] {
      return success(unit.model != BindingModel::Vulkan ||
                     llvm::all_of(unit.module->getOps<EntryPointOp>(),
                                  [&](EntryPointOp entry) {
                                    return succeeded(
                                        applyVulkanFlags(entry, options));
                                  }));
    };
    if (failed(guard(step)) || failed(guard(adapt)))
      return failure();
  }
  return success();
}

LogicalResult Job::finish(Unit &unit, bool isFirst) {
  ModuleOp module = *unit.module;
  Emit stage = isFirst ? options.emit : Emit::Binary;
  bool isDXIL = unit.model == BindingModel::D3D12;
  if (failed(runPasses(module, [&](OpPassManager &pm) {
        buildBindingPipeline(pm, unit.model, options.pipeline);
      })))
    return failure();
  if (isReflected)
    unit.bound = module.clone();
  if (isLinked && stage != Emit::HLSLRes)
    unit.interface = StageInterface::read(module, unit.model);
  if (stage != Emit::HLSLRes &&
      failed(runPasses(module, [&](OpPassManager &pm) {
        (isDXIL ? buildDXILLoweringPipeline
                : buildSPIRVLoweringPipeline)(pm, options.pipeline);
      })))
    return failure();
  if (unit.interface && isDXIL)
    unit.interface->addRegisters(module);
  if (isReflected && failed(reflect(unit)))
    return failure();
  LogicalResult result = addResults(unit, isFirst);
  times.finishStep("encoding");
  return result;
}

LogicalResult Job::finish() {
  if (!units.empty() && linksItself() &&
      failed(guard([&] { return link(this); })))
    return failure();
  for (Unit &unit : units)
    if (failed(guard([&] { return finish(unit, &unit == &units.front()); })))
      return failure();
  if (!units.empty() &&
      failed(guard([&] { return addDescriptions(reflected); })))
    return failure();
  if (!includeTrace.empty())
    add(OutputKind::Report, "-", std::move(includeTrace));
  return success();
}

std::vector<std::string> Job::getInputs() const {
  std::vector<std::string> inputs = {options.input};
  llvm::copy_if(dependencies, std::back_inserter(inputs),
                [&](StringRef file) { return file != options.input; });
  llvm::append_range(inputs, options.argumentFiles);
  for (const std::string &path :
       {options.container.newRootSignature, options.container.newPrivateData})
    if (!path.empty())
      inputs.push_back(path);
  return inputs;
}

LogicalResult Job::completeOutputs() {
  std::vector<std::string> inputs = getInputs();
  if (!options.lockFile.empty())
    inputs.push_back(options.lockFile);
  if (!options.depfile.empty()) {
    llvm::Expected<std::string> text =
        printDepfile(getDepfileTarget(options), inputs);
    if (!text)
      return report(text.takeError());
    outputs.push_back({options.depfile, std::move(*text)});
  }
  return report(checkOutputs(outputs, inputs));
}

LogicalResult Job::writeFiles() {
  commitLock();
  // First, so that no binary ever has numbers that the lock lacks.
  for (OutputFile &update : ownLocks.getUpdates())
    outputs.insert(outputs.begin(), std::move(update));
  llvm::Error error = checkOutputs(outputs, {});
  if (!error)
    error = writeOutputs(outputs, host.standardOutput);
  ownLocks.release();
  return report(std::move(error));
}
