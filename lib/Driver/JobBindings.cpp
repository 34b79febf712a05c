// The parts of a job that share bindings with others and describe them.

#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "Job.h"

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
  isReflected |= options.describesShaders();
  return success();
}

bool Job::linksItself() const {
  // A source may hide one API's declarations from the other's compiler.
  bool isPortablePair = units.size() > 1 && options.pipeline.bindings.policy ==
                                                BindingPolicy::Portable;
  return !isLinked && (isPortablePair || !options.lockFile.empty());
}

LogicalResult Job::link(ArrayRef<Job *> jobs) {
  if (!options.lockFile.empty())
    if (llvm::Error error = lock.open(options.lockFile))
      return fail(toString(std::move(error)));
  BindingOptions bindings = options.pipeline.bindings;
  bindings.remarks = options.pipeline.remarks;

  LinkedModules modules;
  SmallVector<ModuleOp> embedding;
  for (Job *job : jobs) {
    job->isLinked = true;
    for (Unit &unit : job->units) {
      modules.get(unit.model).push_back(*unit.module);
      if (unit.model == BindingModel::D3D12 &&
          job->options.pipeline.bindings.embedRootSignature)
        embedding.push_back(*unit.module);
    }
  }
  if (failed(linkBindings(modules, bindings,
                          options.lockFile.empty() ? nullptr : &lock.contents)))
    return failure();
  if (!embedding.empty()) {
    FailureOr<RootSignature> signature = RootSignature::get(modules.d3d12);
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
      if (ModuleOp module = shader.d3d12;
          module && !module.getOps<EntryPointOp>().empty())
        modules.push_back(shader.d3d12);
    if (modules.empty())
      return fail("-Frs needs an entry point that is compiled to DXIL");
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
