// Gathers a module's declarations, and checks that they make one shader.

#include "Shader.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"

namespace mlir::hlslres::dxil {

constexpr unsigned oldestValidator = 5;
constexpr unsigned newestValidator = 8;

static void gatherProfile(ModuleOp module, Shader &shader) {
  // A library may have no operation that would have loaded the dialect.
  module.getContext()->loadDialect<HLSLResDialect>();
  ProfileAttr profile = ProfileAttr::lookup(module);
  shader.shaderModel = profile.getShaderModel().getMinor().value_or(0);
  shader.validator = profile.getValidator().getMinor().value_or(0);
  shader.hasNative16BitTypes = profile.has(ProfileFlags::Native16Bit);
}

static LogicalResult checkVersions(EntryPointOp entry, const Shader &shader) {
  ProfileAttr profile = ProfileAttr::lookup(entry);
  llvm::VersionTuple model = profile.getShaderModel();
  llvm::VersionTuple validator = profile.getValidator();
  if (validator.getMajor() != 1 || shader.validator < oldestValidator ||
      shader.validator > newestValidator)
    return emitError(entry.getLoc())
           << "cannot write a container for validator version "
           << validator.getAsString() << ", only for 1." << oldestValidator
           << " to 1." << newestValidator;
  if (model.getMajor() != 6 || shader.shaderModel > shader.validator)
    return emitError(entry.getLoc())
           << "validator version " << validator.getAsString()
           << " does not know shader model " << model.getAsString();
  return success();
}

static LogicalResult gatherWaveSize(EntryPointOp entry, Shader &shader) {
  ArrayRef<int32_t> sizes = entry.getWaveSize().value_or(ArrayRef<int32_t>());
  if (sizes.empty())
    return success();
  shader.waveSize.minimum = sizes[0];
  bool isRange = sizes.size() == 3 && sizes[1] != 0 && sizes[1] != sizes[0];
  if (isRange) {
    shader.waveSize.maximum = sizes[1];
    shader.waveSize.preferred = sizes[2];
  }
  if (shader.stage != ShaderKind::Compute)
    return emitError(entry.getLoc(), "only a compute shader has a wave size");
  if (shader.shaderModel < (isRange ? 8 : 6))
    return emitError(entry.getLoc(),
                     isRange ? "a range of wave sizes needs shader model 6.8"
                             : "a wave size needs shader model 6.6");
  return success();
}

static Signature gatherSignature(ArrayAttr elements) {
  return elements ? Signature(elements.getAsRange<SignatureElementAttr>())
                  : Signature();
}

static LogicalResult gatherEntryPoint(EntryPointOp entry, Shader &shader) {
  shader.hasEntryPoint = true;
  shader.name = entry.getFunction();
  shader.stage = entry.getStage();
  shader.flags = entry.getFlags().value_or(ShaderFlags::None);
  shader.threads = entry.getThreads().value_or(ArrayRef<int32_t>());
  shader.rootSignature = entry.getRootSignature().value_or(ArrayRef<int32_t>());
  shader.denorm = entry.getDenorm().value_or("");
  shader.inputs = gatherSignature(entry.getInputsAttr());
  shader.outputs = gatherSignature(entry.getOutputsAttr());
  auto function =
      entry->getParentOfType<ModuleOp>().lookupSymbol<LLVM::LLVMFuncOp>(
          shader.name);
  shader.functions = {function};
  if (!function || function.isExternal() || function.getNumArguments() ||
      function.getNumResults())
    return emitError(entry.getLoc(), "an entry point needs a function with a "
                                     "body, no parameter and no result");
  return success(succeeded(checkVersions(entry, shader)) &&
                 succeeded(gatherWaveSize(entry, shader)));
}

static LogicalResult gatherResource(ResourceOp resource, Shader &shader) {
  auto &list =
      shader.resources[llvm::to_underlying(resource.getRegisterClass())];
  if (resource.getId() != list.size())
    return emitError(resource.getLoc())
           << "resource '" << resource.getResourceName() << "' must have id "
           << list.size() << ", its place in its class";
  list.push_back(resource);
  return success();
}

FailureOr<Shader> Shader::gather(ModuleOp module, bool allowLibrary) {
  Shader shader;
  gatherProfile(module, shader);
  EntryPointOp entry;
  for (Operation &op : module.getOps()) {
    if (auto resource = dyn_cast<ResourceOp>(op)) {
      if (failed(gatherResource(resource, shader)))
        return failure();
    } else if (auto global = dyn_cast<LLVM::GlobalOp>(op)) {
      shader.globals[global.getSymNameAttr()] = global;
    } else if (auto next = dyn_cast<EntryPointOp>(op)) {
      if (!entry) {
        entry = next;
        continue;
      }
      InFlightDiagnostic error =
          emitError(op.getLoc(), "a container holds only one entry point");
      error.attachNote(entry.getLoc()) << "the first is here";
      return error;
    } else if (!isa<LLVM::LLVMFuncOp>(op)) {
      return emitError(op.getLoc())
             << "cannot write '" << op.getName() << "' as DXIL";
    }
  }
  if (!entry && allowLibrary) {
    llvm::append_range(shader.functions, module.getOps<LLVM::LLVMFuncOp>());
    return shader;
  }
  if (!entry)
    return emitError(module.getLoc(), "cannot write a library as DXIL: the "
                                      "module has no entry point");
  if (failed(gatherEntryPoint(entry, shader)))
    return failure();
  return shader;
}

} // namespace mlir::hlslres::dxil
