// The parts of a job that share bindings with others and describe them.

#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "Job.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult Job::checkBindingOptions() {
  if (options.link)
    return fail("--link goes beside --batch");
  if (!options.rootSignature.empty() && options.spirv)
    return fail("-Frs describes DXIL, so it excludes -spirv");
  if ((options.describe || !options.reflection.empty()) &&
      options.emit == Emit::HLSLRes)
    return fail("reflection needs a back end, so it excludes --emit=hlslres");
  std::optional<bool> &compare = options.pipeline.bindings.warnLayoutMismatch;
  compare = compare.value_or(!options.extraSPIRV.empty());
  isReflected |= options.describesShaders() || isPortablePair();
  return success();
}

bool Job::isPortablePair() const {
  return !options.extraSPIRV.empty() && isHLSL() &&
         options.pipeline.bindings.policy == BindingPolicy::Portable;
}

/// A source often hides one API's annotations from the other's compiler.
void Job::shareWrittenBindings() {
  if (!isPortablePair())
    return;
  auto getResources = [](Unit &unit) {
    return llvm::to_vector(unit.module->getOps<ResourceOp>());
  };
  SmallVector<ResourceOp> d3d12 = getResources(units[0]);
  SmallVector<ResourceOp> vulkan = getResources(units[1]);
  llvm::StringMap<ResourceOp> byName;
  for (ResourceOp resource : d3d12)
    byName[resource.getSymName()] = resource;
  for (ResourceOp resource : vulkan) {
    ResourceOp twin = byName.lookup(resource.getSymName());
    if (!twin || twin.getType().getFlags() != resource.getType().getFlags() ||
        twin.getRange() != resource.getRange())
      continue;
    if (twin.getSourceRegister())
      resource.setSourceRegisterAttr(twin.getSourceRegisterAttr());
    if (resource.getVkBinding())
      twin.setVkBindingAttr(resource.getVkBindingAttr());
    if (resource.getVkCounterBinding())
      twin.setVkCounterBindingAttr(resource.getVkCounterBindingAttr());
  }
}

LogicalResult Job::link(ArrayRef<Job *> jobs) {
  if (!options.lockFile.empty())
    if (llvm::Error error = lock.open(options.lockFile))
      return emitError(FileLineColLoc::get(&context, options.lockFile, 0, 0),
                       toString(std::move(error)));
  BindingOptions bindings = options.pipeline.bindings;
  bindings.remarks = options.pipeline.remarks;

  for (BindingModel model : {BindingModel::D3D12, BindingModel::Vulkan}) {
    SmallVector<ModuleOp> modules, embedding;
    for (Job *job : jobs) {
      for (Unit &unit : job->units) {
        if (unit.model != model)
          continue;
        modules.push_back(*unit.module);
        if (model == BindingModel::D3D12 &&
            job->options.pipeline.bindings.embedRootSignature)
          embedding.push_back(*unit.module);
      }
    }
    if (failed(
            linkBindings(modules, model, bindings,
                         options.lockFile.empty() ? nullptr : &lock.contents)))
      return failure();
    if (embedding.empty())
      continue;
    FailureOr<RootSignature> signature = RootSignature::get(modules);
    if (failed(signature))
      return failure();
    for (ModuleOp module : embedding)
      embedRootSignature(module, *signature);
  }
  // Others need to wait only for a job that has something to add.
  if (!lock.getUpdate())
    lock.release();
  return success();
}

/// The sources of both targets may still differ in what they declare.
void Job::checkPortable() {
  if (!isPortablePair() || !options.pipeline.bindings.warnLostBindings)
    return;
  llvm::StringMap<BindingAttr> expected;
  for (ResourceOp resource : units[0].bound->getOps<ResourceOp>())
    expected[resource.getSymName()] = resource.getVulkanAttr();
  for (ResourceOp resource : units[1].bound->getOps<ResourceOp>()) {
    BindingAttr binding = expected.lookup(resource.getSymName());
    if (!resource.getUnused() && binding && resource.getVulkan() &&
        binding != resource.getVulkanAttr())
      emitWarning(resource.getLoc())
          << "'" << resource.getDisplayName()
          << "' cannot have one number on both APIs, since the source declares "
             "other resources for SPIR-V than for DXIL [-Wlost-bindings]";
  }
}

LogicalResult Job::reflect(Unit &unit) {
  if (unit.model == BindingModel::D3D12) {
    reflected.d3d12 = *unit.bound;
    for (auto entryPoint : unit.module->getOps<dxil::EntryPointOp>()) {
      dxil::ShaderFlags flags =
          entryPoint.getFlags().value_or(dxil::ShaderFlags::None);
      reflected.shaderFlags = llvm::to_underlying(flags);
      for (uint64_t bit = 1; bit; bit <<= 1)
        if (reflected.shaderFlags & bit)
          reflected.shaderFlagNames.push_back(
              stringifyShaderFlags(dxil::ShaderFlags(bit)));
    }
    return success();
  }

  reflected.vulkan = *unit.bound;
  reflected.layout = options.pipeline.spirv.layout;
  reflected.flattenArrays = options.pipeline.bindings.flattenArrays;
  for (auto module : unit.module->getOps<spirv::ModuleOp>()) {
    FailureOr<spirv_ext::Requirements> needs =
        spirv_ext::inferRequirements(module, options.pipeline.spirv.extensions);
    if (failed(needs))
      return failure();
    for (const spirv_ext::CapabilityUse &use : needs->capabilities)
      reflected.capabilities.push_back(
          {use.name.str(), use.vulkanFeature.str(), use.location});
    for (StringRef extension : needs->extensions)
      reflected.extensions.push_back(extension.str());
  }
  return success();
}

LogicalResult Job::addDescriptions(ArrayRef<ReflectedShader> shaders) {
  auto add = [&](StringRef path, auto print) {
    if (path.empty())
      return success();
    llvm::raw_string_ostream stream(
        outputs.emplace_back(OutputFile{path.str(), {}}).bytes);
    return print(stream);
  };
  auto printAs = [&](ReflectionFormat format) {
    return
        [=](raw_ostream &os) { return printReflection(shaders, format, os); };
  };
  auto printRootSignature = [&](raw_ostream &os) {
    SmallVector<ModuleOp> modules;
    for (const ReflectedShader &shader : shaders)
      if (shader.d3d12)
        modules.push_back(shader.d3d12);
    if (modules.empty())
      return fail("-Frs describes DXIL, but no job writes any");
    FailureOr<RootSignature> signature = RootSignature::get(modules);
    if (succeeded(signature)) {
      signature->print(os);
      os << '\n';
    }
    return success(succeeded(signature));
  };
  return success(
      succeeded(add(options.reflection, printAs(ReflectionFormat::JSON))) &&
      succeeded(add(options.rootSignature, printRootSignature)) &&
      succeeded(
          add(options.describe ? "-" : "", printAs(ReflectionFormat::Table))));
}
