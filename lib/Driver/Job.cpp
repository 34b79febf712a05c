// One command line's way from its input to the bytes of its outputs.

#include "Job.h"

#include "Depfile.h"
#include "EntryPointFlags.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "HLSLRes/InitAll.h"
#include "HLSLRes/Target/DXIL/Container.h"
#include "HLSLRes/Target/SPIRV/Serialize.h"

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
      source(source) {}

LogicalResult Job::checkOptions() {
  if (options.input.empty())
    return fail("there is no input file; --help shows the usage");
  if (options.spirv &&
      (options.emit == Emit::DXIL || options.emit == Emit::LLVM))
    return fail("-spirv does not go with --emit=dxil or --emit=llvm");
  options.spirv |= options.emit == Emit::SPIRV;
  if (options.spirv && !options.extraSPIRV.empty())
    return fail("-Fspv adds SPIR-V to a DXIL output, so it excludes -spirv");
  options.depfile = options.getDepfile();
  if (!options.depfile.empty() &&
      (options.output.empty() || options.output == "-"))
    return fail("a depfile needs an output file; give -Fo");

  if (!options.reproducer.empty())
    if (llvm::Error error =
            checkOutputs({{options.reproducer, ""}}, getInputs()))
      return fail(toString(std::move(error)));

  if (options.spirv && options.packsOptimized)
    return fail("-pack-optimized is not supported with -spirv");

  PipelineOptions &pipeline = options.pipeline;
  if (options.isLibrary) {
    pipeline.entryPoint = {};
    pipeline.profile.flags +=
        pipeline.profile.flags.empty() ? "library" : "|library";
  } else if (const FrontEndOptions &own = options.frontEnd;
             !own.exports.empty() || own.exportsOnlyShaders) {
    return fail(
        "-exports and -export-shaders-only need a profile such as lib_6_5");
  }
  if (!isHLSL()) {
    const FrontEndOptions &own = options.frontEnd;
    for (auto [isGiven, flag] :
         {std::pair(own.packsRows, "-Zpr"),
          {own.isPrecise, "-Gis"},
          {!own.exports.empty(), "-exports"},
          {own.exportsOnlyShaders, "-export-shaders-only"},
          {own.isBackwardCompatible, "-Gec"},
          {!own.rootSignatureMacro.empty(), "-rootsig-define"},
          {own.hasRowsInRawBuffers, "-fspv-use-legacy-buffer-matrix-order"},
          {own.invertsY, "-fvk-invert-y"},
          {own.invertsW, "-fvk-use-dx-position-w"},
          {own.subtractsBaseVertex, "-fvk-support-nonzero-base-vertex"},
          {own.subtractsBaseInstance, "-fvk-support-nonzero-base-instance"}})
      if (isGiven)
        return fail(Twine(flag) + " needs HLSL as the input");
    return success();
  }
  if (!options.hasProfile)
    return fail("HLSL needs a profile, such as -T cs_6_5");
  // IR brings these along; for HLSL they are DXC's defaults.
  if (pipeline.entryPoint.name.empty() && !options.isLibrary)
    pipeline.entryPoint.name = "main";
  if (pipeline.profile.vulkan.empty())
    pipeline.profile.vulkan = "1.0";
  return success();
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
  return pm.run(module);
}

LogicalResult Job::resolve() {
  if (failed(guard([&] {
        return success(succeeded(checkOptions()) &&
                       succeeded(checkBindingOptions()));
      })))
    return failure();
  units.push_back(
      {options.spirv ? BindingModel::Vulkan : BindingModel::D3D12, {}, {}});
  if (!options.extraSPIRV.empty())
    units.push_back({BindingModel::Vulkan, {}, {}});

  for (Unit &unit : units) {
    auto step = [&]() -> LogicalResult {
      // HLSL may test `__spirv__`, and `vk::` attributes hold only for Vulkan.
      if (&unit != &units.front() && !isHLSL()) {
        unit.module = units.front().module->clone();
        return success();
      }
      unit.module = load(unit.model);
      if (!unit.module)
        return failure();
      for (auto entry : unit.module->getOps<EntryPointOp>())
        addModes(entry, options);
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

LogicalResult Job::addBinary(Unit &unit, StringRef path) {
  if (unit.model == BindingModel::D3D12) {
    SmallVector<char, 0> bytes;
    if (failed(writeDXILContainer(*unit.module, bytes)))
      return failure();
    outputs.push_back({path.str(), {bytes.begin(), bytes.end()}});
    return success();
  }
  SmallVector<uint32_t, 0> words;
  if (failed(serializeSPIRV(*unit.module, words, {options.sourceLines})))
    return failure();
  outputs.push_back(
      {path.str(),
       {reinterpret_cast<const char *>(words.data()), words.size_in_bytes()}});
  return success();
}

LogicalResult Job::addText(Unit &unit, StringRef path, Emit stage) {
  llvm::raw_string_ostream stream(
      outputs.emplace_back(OutputFile{path.str(), {}}).bytes);
  if (stage == Emit::LLVM)
    return printDXILAsLLVMIR(*unit.module, stream);
  if (stage == Emit::Binary && unit.model == BindingModel::D3D12)
    return printDXIL(*unit.module, stream);
  unit.module->print(stream,
                     OpPrintingFlags().enableDebugInfo(options.sourceLines));
  return success();
}

LogicalResult Job::finish(Unit &unit, bool isFirst) {
  ModuleOp module = *unit.module;
  Emit stage = isFirst ? options.emit : Emit::Binary;
  bool isDXIL = unit.model == BindingModel::D3D12;
  if (stage == Emit::Binary && isDXIL && options.sourceLines)
    emitWarning(UnknownLoc::get(&context),
                "-Zi adds no debug information to DXIL");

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

  if (!isFirst)
    return addBinary(unit, options.extraSPIRV);
  if (!options.output.empty() &&
      failed(stage == Emit::Binary ? addBinary(unit, options.output)
                                   : addText(unit, options.output, stage)))
    return failure();
  if (!options.listing.empty())
    return addText(unit, options.listing, stage);
  return success();
}

LogicalResult Job::finish() {
  if (linksItself() && failed(guard([&] { return link(this); })))
    return failure();
  for (Unit &unit : units)
    if (failed(guard([&] { return finish(unit, &unit == &units.front()); })))
      return failure();
  if (failed(guard([&] { return addDescriptions(reflected); })))
    return failure();
  // As DXC does, show the result if no file takes anything.
  if (outputs.empty())
    return guard([&] { return addText(units.front(), "-", options.emit); });
  return success();
}

std::vector<std::string> Job::getInputs() const {
  std::vector<std::string> inputs = {options.input};
  llvm::copy_if(dependencies, std::back_inserter(inputs),
                [&](StringRef file) { return file != options.input; });
  llvm::append_range(inputs, options.argumentFiles);
  return inputs;
}

LogicalResult Job::completeOutputs() {
  std::vector<std::string> inputs = getInputs();
  if (!options.lockFile.empty())
    inputs.push_back(options.lockFile);
  if (!options.depfile.empty()) {
    llvm::Expected<std::string> text = printDepfile(options.output, inputs);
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
