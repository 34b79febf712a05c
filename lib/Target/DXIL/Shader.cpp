// Gathers a module's declarations, and checks that they make one shader.

#include "Shader.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "mlir/IR/Matchers.h"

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

static LogicalResult checkVersions(Operation *origin, const Shader &shader) {
  ProfileAttr profile = ProfileAttr::lookup(origin);
  llvm::VersionTuple model = profile.getShaderModel();
  llvm::VersionTuple validator = profile.getValidator();
  if (validator.getMajor() != 1 || shader.validator < oldestValidator ||
      shader.validator > newestValidator)
    return emitError(origin->getLoc())
           << "cannot write a container for validator version "
           << validator.getAsString() << ", only for 1." << oldestValidator
           << " to 1." << newestValidator;
  if (model.getMajor() != 6 || shader.shaderModel > shader.validator)
    return emitError(origin->getLoc())
           << "validator version " << validator.getAsString()
           << " does not know shader model " << model.getAsString();
  return success();
}

static LogicalResult gatherWaveSize(Entry &entry, unsigned shaderModel) {
  ArrayRef<int32_t> sizes =
      entry.op.getWaveSize().value_or(ArrayRef<int32_t>());
  if (sizes.empty())
    return success();
  entry.waveSize.minimum = sizes[0];
  bool isRange = sizes.size() == 3 && sizes[1] != 0 && sizes[1] != sizes[0];
  if (isRange) {
    entry.waveSize.maximum = sizes[1];
    entry.waveSize.preferred = sizes[2];
  }
  Location location = entry.op.getLoc();
  if (entry.stage != ShaderKind::Compute)
    return emitError(location, "only a compute shader has a wave size");
  if (shaderModel < (isRange ? 8 : 6))
    return emitError(location,
                     isRange ? "a range of wave sizes needs shader model 6.8"
                             : "a wave size needs shader model 6.6");
  return success();
}

static LogicalResult gatherEntryPoint(EntryPointOp op, SymbolTable &symbols,
                                      Shader &shader) {
  Entry &entry = shader.entries.emplace_back(
      Entry{op, op.getStage(), op.getStateOrEmpty()});
  entry.threads = op.getThreads().value_or(ArrayRef<int32_t>());
  entry.payloadBytes = op.getPayloadBytes().value_or(0);
  entry.attributeBytes = op.getAttributeBytes().value_or(0);
  for (auto [kind, signature] : llvm::enumerate(entry.signatures))
    signature = op.getSignature(SignatureKind(kind));
  auto find = [&](FlatSymbolRefAttr name, LLVM::LLVMFuncOp &function) {
    function =
        name ? symbols.lookup<LLVM::LLVMFuncOp>(name.getAttr()) : nullptr;
    if (!shader.isLibrary)
      shader.functions.push_back(function);
    return function && !function.isExternal() && !function.getNumResults() &&
           (!function.getNumArguments() || isRayStage(entry.stage));
  };
  if (!find(op.getFunctionAttr(), entry.function) ||
      (entry.stage == ShaderKind::Hull &&
       !find(entry.state.getPatchFunction(), entry.patchFunction)))
    return emitError(op.getLoc(), "an entry point needs a function with a "
                                  "body, no parameter and no result");
  return gatherWaveSize(entry, shader.shaderModel);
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

FailureOr<Shader> Shader::gather(ModuleOp module) {
  Shader shader;
  shader.module = module;
  gatherProfile(module, shader);
  shader.isLibrary = dxil::isLibrary(module);
  SymbolTable symbols(module);
  for (Operation &op : module.getOps()) {
    if (auto resource = dyn_cast<ResourceOp>(op)) {
      if (failed(gatherResource(resource, shader)))
        return failure();
    } else if (auto global = dyn_cast<LLVM::GlobalOp>(op)) {
      shader.globals[global.getSymNameAttr()] = global;
    } else if (auto entry = dyn_cast<EntryPointOp>(op)) {
      if (!shader.isLibrary && !shader.entries.empty()) {
        InFlightDiagnostic error =
            emitError(op.getLoc(), "a container holds only one entry point");
        error.attachNote(shader.entries[0].op.getLoc()) << "the first is here";
        return error;
      }
      if (failed(gatherEntryPoint(entry, symbols, shader)))
        return failure();
    } else if (auto subobject = dyn_cast<SubobjectOp>(op)) {
      shader.subobjects.push_back(subobject);
    } else if (auto payload = dyn_cast<PayloadAccessOp>(op)) {
      shader.payloads.push_back(payload);
    } else if (!isa<LLVM::LLVMFuncOp>(op)) {
      return emitError(op.getLoc())
             << "cannot write '" << op.getName() << "' as DXIL";
    }
  }
  if (shader.isLibrary) {
    // The validator refuses a declaration that nothing calls.
    DenseSet<Attribute> called;
    module.walk(
        [&](LLVM::CallOp call) { called.insert(call.getCalleeAttr()); });
    for (auto function : module.getOps<LLVM::LLVMFuncOp>())
      if (!function.isExternal() ||
          called.contains(FlatSymbolRefAttr::get(function)))
        shader.functions.push_back(function);
    shader.flags = getLibraryFlags(module);
    return shader;
  }
  EntryPointOp entry = shader.entries.front().op;
  shader.flags = entry.getFlags().value_or(ShaderFlags::None);
  if (failed(checkVersions(entry, shader)))
    return failure();
  return shader;
}

SmallVector<ResourceOp> Shader::listResources() const {
  SmallVector<ResourceOp> all;
  for (RegisterClass registerClass :
       {RegisterClass::CBV, RegisterClass::Sampler, RegisterClass::SRV,
        RegisterClass::UAV})
    llvm::append_range(all, getResources(registerClass));
  return all;
}

ResourceOp Shader::findResource(CreateHandleForLibOp handle) const {
  APInt kind, id;
  if (!isLibrary ||
      !matchPattern(handle.getRegisterClass(), m_ConstantInt(&kind)) ||
      !matchPattern(handle.getId(), m_ConstantInt(&id)) ||
      kind.uge(resources.size()) ||
      id.uge(resources[kind.getZExtValue()].size()))
    return {};
  return resources[kind.getZExtValue()][id.getZExtValue()];
}

unsigned Entry::getStreamMask() const {
  unsigned mask = 0;
  for (SignatureElementAttr output : getSignature(SignatureKind::Output))
    mask |= 1 << output.getStream();
  return std::max(mask, 1U);
}

// Both tables are in the order of Primitive.
unsigned Entry::getInputNumber() const {
  constexpr unsigned primitives[] = {0, 1, 2, 3, 6, 7, 0, 0, 0};
  constexpr unsigned domains[] = {0, 0, 1, 2, 0, 0, 0, 0, 3};
  // Patches are numbered by their size, after the last of the primitives.
  if (stage == ShaderKind::Geometry && state.getInputVertices() != 0)
    return primitives[unsigned(Primitive::TriangleAdjacent)] +
           state.getInputVertices();
  return (stage == ShaderKind::Geometry ? primitives
                                        : domains)[unsigned(state.getInput())];
}

unsigned Entry::getOutputNumber() const {
  constexpr unsigned strips[] = {0, 1, 3, 5, 0, 0, 0, 0, 0};
  constexpr unsigned tessellated[] = {0, 1, 2, 0, 0, 0, 3, 4, 0};
  constexpr unsigned meshes[] = {0, 0, 1, 2, 0, 0, 0, 0, 0};
  return (stage == ShaderKind::Geometry ? strips
          : stage == ShaderKind::Hull   ? tessellated
                                        : meshes)[unsigned(state.getOutput())];
}

ShaderFlags getLibraryFlags(Operation *op) {
  auto flags = op->getAttrOfType<ShaderFlagsAttr>(DXILDialect::flagsAttrName);
  return flags ? flags.getValue() : ShaderFlags::None;
}

StringRef getLinkName(LLVM::LLVMFuncOp function) {
  auto name =
      function->getAttrOfType<StringAttr>(HLSLResDialect::linkNameAttrName);
  return name ? name.getValue() : function.getName();
}

} // namespace mlir::hlslres::dxil
