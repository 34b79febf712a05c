// Reports, at its place, what the validator would refuse for the profile.

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/ShaderFlags.h"
#include "OperandRules.h"
#include "StageRules.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILVERIFYPROFILEPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

using namespace to_dxil;
using dxil::ShaderKind;

static constexpr unsigned newestMinor = 8;
static constexpr uint64_t maxGroupsharedBytes = 32768;
static constexpr uint64_t maxMeshGroupsharedBytes = 28672;
static constexpr uint32_t maxConstantBytes = 65536;
static constexpr uint32_t maxStride = 2048;

namespace {

class Verifier {
public:
  explicit Verifier(ModuleOp module)
      : module(module), profile(ProfileAttr::lookup(module)),
        minor(profile.getShaderModel().getMinor().value_or(0)), shapes(module) {
  }

  LogicalResult run();

private:
  LogicalResult require(Operation *op, int needed, const Twine &what);
  LogicalResult refuse(Operation *op, const Twine &what);
  LogicalResult verifyVersions();
  LogicalResult verifyEntryPoint();
  LogicalResult verifyWaveSize();
  LogicalResult verifyFunction(FunctionOpInterface function);
  LogicalResult verifyType(Operation *op, Type type);
  LogicalResult verifyResource(dxil::ResourceOp resource);
  LogicalResult verifyGlobal(LLVM::GlobalOp global);
  LogicalResult verifyStage(dxil::IntrinsicOpInterface op);
  LogicalResult verifyIntrinsic(dxil::IntrinsicOpInterface op);
  LogicalResult verify(Operation *op);

  ShaderKind getStage() {
    return entry ? entry.getStage() : ShaderKind::Library;
  }
  /// An exported function may be called from a stage that has them.
  bool mayHaveGroups() { return !entry || hasThreadGroups(entry.getStage()); }

  ModuleOp module;
  /// Of the function that is being checked; null for an exported one.
  dxil::EntryPointOp entry;
  /// Where to report what holds of the whole module.
  Operation *origin = nullptr;
  DenseMap<StringAttr, LLVM::GlobalOp> globals;
  DenseSet<StringAttr> counted;
  ProfileAttr profile;
  int minor;
  HandleShapes shapes;
  uint64_t groupsharedBytes = 0;
};

} // namespace

LogicalResult Verifier::require(Operation *op, int needed, const Twine &what) {
  if (minor >= needed)
    return success();
  return emitError(op->getLoc()) << what << " needs shader model 6." << needed
                                 << ", but the profile is 6." << minor;
}

LogicalResult Verifier::refuse(Operation *op, const Twine &what) {
  if (!entry)
    return emitError(op->getLoc())
           << what << " is not allowed in an exported function";
  return emitError(op->getLoc())
         << what << " is not allowed in a " << stringifyEnum(entry.getStage())
         << " shader";
}

LogicalResult Verifier::verifyVersions() {
  if (profile.getShaderModel().getMajor() != 6 || minor > int(newestMinor))
    return emitError(origin->getLoc())
           << "shader model " << profile.getShaderModel().getAsString()
           << " is not supported for DXIL; 6.0 to 6." << newestMinor << " are";
  if (profile.getValidator() < llvm::VersionTuple(1, minor))
    return emitError(origin->getLoc())
           << "shader model 6." << minor << " needs validator version 1."
           << minor << ", not " << profile.getValidator().getAsString();
  if (profile.has(ProfileFlags::Native16Bit))
    return require(origin, 2, "-enable-16bit-types");
  return success();
}

LogicalResult Verifier::verifyEntryPoint() {
  ShaderKind stage = entry.getStage();
  if (entry.getHelpersInWaves() && stage != ShaderKind::Pixel)
    return refuse(entry, "WaveOpsIncludeHelperLanes");
  if (isRayStage(stage) && entry.getRootSignature())
    return refuse(entry, "a root signature, other than as a subobject,");
  int needed = getFirstMinorModel(stage);
  return success(
      succeeded(
          require(entry, needed, "a " + stringifyEnum(stage) + " shader")) &&
      succeeded(require(entry, entry.getDenorm() ? 2 : 0, "-denorm")) &&
      succeeded(require(entry, entry.getHelpersInWaves() ? 7 : 0,
                        "WaveOpsIncludeHelperLanes")) &&
      succeeded(verifyStageLimits(entry)) &&
      (!entry.getWaveSize() || succeeded(verifyWaveSize())));
}

LogicalResult Verifier::verifyWaveSize() {
  ArrayRef<int32_t> sizes = *entry.getWaveSize();
  if (entry.getStage() != ShaderKind::Compute)
    return refuse(entry, "WaveSize");
  bool isRange = sizes.size() == 3;
  auto isSize = [](int32_t size) {
    return size >= 4 && size <= 128 && llvm::isPowerOf2_32(size);
  };
  bool isValid = isSize(sizes[0]);
  if (isRange)
    isValid &= isSize(sizes[1]) && sizes[0] < sizes[1] &&
               (sizes[2] == 0 || (isSize(sizes[2]) && sizes[0] <= sizes[2] &&
                                  sizes[2] <= sizes[1]));
  if (!isValid)
    return emitError(entry.getLoc(),
                     "wave sizes are powers of two from 4 to 128, and a range "
                     "rises and holds its preferred size");
  return isRange ? require(entry, 8, "a range of wave sizes")
                 : require(entry, 6, "WaveSize");
}

LogicalResult Verifier::verifyType(Operation *op, Type type) {
  if (!type.isIntOrFloat())
    return success();
  unsigned width = type.getIntOrFloatBitWidth();
  // Without native types, 16 bits mean minimum precision: in LLVM IR that was
  // made for DXIL, and in a shader whose signature has such an element.
  bool hasMinimumPrecision =
      profile.has(ProfileFlags::D3D12BindingsOnly) ||
      (entry &&
       bitEnumContainsAny(entry.getFlags().value_or(dxil::ShaderFlags::None),
                          dxil::ShaderFlags::LowPrecisionPresent));
  if (width == 16 && !profile.has(ProfileFlags::Native16Bit) &&
      !hasMinimumPrecision)
    return emitError(op->getLoc())
           << type << " needs -enable-16bit-types and shader model 6.2";
  if (!llvm::is_contained({1u, 16u, 32u, 64u}, width))
    return emitError(op->getLoc()) << "DXIL has no type " << type;
  return success();
}

LogicalResult Verifier::verifyResource(dxil::ResourceOp resource) {
  using dxil::ResourceKind;
  dxil::ResourceShape shape = resource.getShape();
  std::string name = ("'" + resource.getResourceName() + "'").str();
  if (shape.rasterizerOrdered && entry && entry.getStage() != ShaderKind::Pixel)
    return refuse(resource, "the rasterizer-ordered view " + name);
  if (shape.kind == ResourceKind::CBuffer && shape.bytes > maxConstantBytes)
    return emitError(resource.getLoc())
           << "constant buffer " << name << " has " << shape.bytes
           << " bytes; Direct3D allows " << maxConstantBytes;
  if (shape.kind == ResourceKind::StructuredBuffer && shape.bytes > maxStride)
    return emitError(resource.getLoc())
           << "an element of " << name << " has " << shape.bytes
           << " bytes; Direct3D allows " << maxStride;
  if (shape.kind == ResourceKind::StructuredBuffer && shape.bytes % 4 != 0 &&
      !profile.has(ProfileFlags::Native16Bit))
    return emitError(resource.getLoc())
           << "an element of " << name << " has " << shape.bytes
           << " bytes, which needs -enable-16bit-types";
  if (shape.kind >= ResourceKind::AccelerationStructure)
    return require(resource, shape.isFeedback() ? 5 : 3, name);
  if (shape.counter && shape.coherent)
    return emitError(resource.getLoc())
           << name << " uses its counter, so it cannot be globallycoherent";
  if (shape.isTyped() && (shape.element == dxil::ComponentType::UNormF16 ||
                          shape.element == dxil::ComponentType::SNormF16))
    return emitError(resource.getLoc())
           << "DXIL has no 16-bit 'unorm' or 'snorm', which " << name
           << " holds; use float";
  if (shape.registerClass == dxil::RegisterClass::UAV &&
      (shape.kind == ResourceKind::Texture2DMS ||
       shape.kind == ResourceKind::Texture2DMSArray))
    return require(resource, 7, "the writable multisampled texture " + name);
  return success();
}

LogicalResult Verifier::verifyGlobal(LLVM::GlobalOp global) {
  if (global.getAddrSpace() == 0 ||
      !counted.insert(global.getNameAttr()).second)
    return success();
  if (!mayHaveGroups())
    return refuse(global, "groupshared memory");
  groupsharedBytes = llvm::SaturatingAdd(
      groupsharedBytes, dxil::getAllocationSize(global.getType()));
  uint64_t limit = getStage() == ShaderKind::Mesh ? maxMeshGroupsharedBytes
                                                  : maxGroupsharedBytes;
  if (groupsharedBytes > limit)
    return emitError(global.getLoc()) << "groupshared memory exceeds the "
                                      << limit << " bytes that Direct3D allows";
  return success();
}

LogicalResult Verifier::verifyStage(dxil::IntrinsicOpInterface op) {
  const dxil::IntrinsicInfo &info = op.getInfo();
  StringRef name = op->getName().stripDialect();
  if (auto value = dyn_cast<dxil::RayValueOp>(*op))
    name = stringifyEnum(value.getProperty());
  if (!(info.stages & getStageBit(getStage())))
    return refuse(op, "'" + name + "'");
  if (failed(require(op, isa<dxil::CreateHandleForLibOp>(*op) ? 0 : info.minor,
                     "'" + name + "'")))
    return failure();
  if (!info.derives || !entry || !mayHaveGroups())
    return success();
  if (failed(require(op, 6,
                     "'" + name + "' in a " + stringifyEnum(getStage()) +
                         " shader")))
    return failure();
  if (getStage() != ShaderKind::Compute &&
      profile.getValidator() < llvm::VersionTuple(1, 8))
    return emitError(op.getLoc())
           << "'" << name << "' in a " << stringifyEnum(getStage())
           << " shader needs validator version 1.8";
  ArrayRef<int32_t> threads = *entry.getThreads();
  bool isLine = threads[1] == 1 && threads[2] == 1;
  if (isLine ? threads[0] % 4 == 0 : threads[0] % 2 == 0 && threads[1] % 2 == 0)
    return success();
  return emitError(op.getLoc())
         << "'" << name
         << "' needs whole quads: a line of threads that 4 divides, or even "
            "counts along x and y";
}

LogicalResult Verifier::verifyIntrinsic(dxil::IntrinsicOpInterface op) {
  const dxil::IntrinsicInfo &info = op.getInfo();
  Type overload = op.getOverload();
  if (overload && !info.hasOverload(overload))
    return emitError(op.getLoc())
           << "DXIL has no '" << op->getName().stripDialect() << "' for "
           << overload;
  if (failed(verifyStage(op)))
    return failure();
  if (!llvm::all_of(op->getOperands().slice(info.firstOffset, info.numOffsets),
                    isImmediate) &&
      failed(require(op, 7, "a variable texel offset")))
    return failure();
  if (info.access == Access::Atomic && overload.isInteger(64))
    return require(op, 6, "a 64-bit atomic operation");
  // Exactly the samples take offsets after a sampler.
  bool isSample = info.numOffsets > 0 && !isa<dxil::TextureLoadOp>(*op);
  if (isSample && overload.isInteger())
    return require(op, 7, "sampling a texture of integers");
  if (auto lod = dyn_cast<dxil::CalculateLodOp>(*op))
    if (auto shape = shapes.lookup(lod.getSampler());
        shape && shape->comparison)
      return require(op, 8, "'calculate_lod' with a comparison sampler");
  if (auto barrier = dyn_cast<dxil::BarrierOp>(*op))
    if (!mayHaveGroups() && needsThreadGroup(barrier))
      return refuse(op, "a barrier for the thread group");
  if (isa<dxil::DomainLocationOp>(*op) && entry &&
      getConstant(op->getOperand(0)) == 2 &&
      entry.getStateOrEmpty().getInput() != Primitive::Triangle)
    return emitError(
        op.getLoc(),
        "only a triangle's 'SV_DomainLocation' has a third component");
  // The validator takes each function of a library for a hull shader's own.
  if (isa<dxil::LoadControlPointOp>(*op) && profile.has(ProfileFlags::Library))
    return emitError(op.getLoc(), "in a library of Direct3D, a patch function "
                                  "cannot read its 'OutputPatch'");
  if (isa<dxil::DispatchMeshOp>(*op) && entry.getPayloadBytes().value_or(0) < 4)
    return emitError(op.getLoc(),
                     "Direct3D needs a payload of at least 4 bytes");
  if (isa<dxil::CreateHandleOp>(*op) && minor >= 6)
    return emitError(op.getLoc(), "'create_handle' ends with shader model 6.5");
  return success();
}

LogicalResult Verifier::verify(Operation *op) {
  if (isPlainInstruction(op))
    return verifyOperands(op, entry, shapes);
  if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
    if (auto global = globals.lookup(address.getGlobalNameAttr().getAttr()))
      return verifyGlobal(global);
  if (op == module || op->hasTrait<OpTrait::ConstantLike>())
    return success();
  if (auto resource = dyn_cast<dxil::ResourceOp>(op))
    return verifyResource(resource);
  if (auto global = dyn_cast<LLVM::GlobalOp>(op)) {
    globals[global.getNameAttr()] = global;
    return entry ? verifyGlobal(global) : success();
  }
  for (Type type : op->getResultTypes())
    if (failed(verifyType(op, type)))
      return failure();
  auto intrinsic = dyn_cast<dxil::IntrinsicOpInterface>(op);
  for (Type type : op->getOperandTypes())
    if (!(intrinsic && type.isInteger(8)) && failed(verifyType(op, type)))
      return failure();
  if (failed(verifyOperands(op, entry, shapes)))
    return failure();
  if (intrinsic)
    return verifyIntrinsic(intrinsic);

  if (!isa_and_present<LLVM::LLVMDialect, dxil::DXILDialect>(
          op->getDialect())) {
    // The cast beside an operation that was left is not the cause.
    if (isa<UnrealizedConversionCastOp>(op))
      return success();
    return emitError(op->getLoc())
           << "DXIL has no operation for '" << op->getName() << "'";
  }
  auto isHandle = [](Type type) { return dxil::isStruct(type, "Handle"); };
  if (llvm::any_of(op->getResultTypes(), isHandle) ||
      llvm::any_of(op->getOperandTypes(), isHandle))
    return emitError(op->getLoc(), "DXIL cannot keep a resource in a variable "
                                   "or choose between resources");
  if (isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>(op) &&
      op->getOperand(1).getType().isInteger(64))
    return require(op, 6, "a 64-bit atomic operation");
  return success();
}

LogicalResult Verifier::verifyFunction(FunctionOpInterface function) {
  WalkResult result = function->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { return WalkResult(verify(op)); });
  return success(!result.wasInterrupted() &&
                 (!entry || succeeded(verifyMeshCalls(entry, function))));
}

LogicalResult Verifier::run() {
  bool isLibrary = dxil::isLibrary(module);
  auto entries = dxil::findEntryPoints(module);
  auto points = module.getOps<dxil::EntryPointOp>();
  origin = points.empty() ? module.getOperation() : *points.begin();
  if (failed(verifyVersions()))
    return failure();
  for (dxil::EntryPointOp point : points)
    if (entry = point; failed(verifyEntryPoint()))
      return failure();
  if (isLibrary)
    entry = nullptr;
  for (Operation &op : module.getOps())
    if (!isa<FunctionOpInterface>(op) && failed(verify(&op)))
      return failure();
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (isLibrary) {
      entry = entries.lookup(function.getNameAttr());
      counted.clear();
      groupsharedBytes = 0;
    }
    if (failed(verifyFunction(function)))
      return failure();
  }
  return success();
}

namespace {
struct VerifyProfilePass : impl::DXILVerifyProfilePassBase<VerifyProfilePass> {
  using Base::Base;

  LogicalResult verifyFlags(dxil::EntryPointOp entry) {
    using Flags = dxil::ShaderFlags;
    // The validator takes these as they come.
    constexpr Flags free =
        Flags::DisableOptimizations | Flags::AllResourcesBound;
    Flags needed = getAnalysis<ShaderFlagsAnalysis>().getModuleFlags();
    if ((entry.getFlags().value_or(Flags::None) | free) == (needed | free))
      return success();
    return emitError(entry.getLoc())
           << "the shader flags must be " << stringifyShaderFlags(needed)
           << "; run dxil-set-shader-flags";
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    // Without a profile that says so, a library is only a part to look at.
    if (module.getOps<dxil::EntryPointOp>().empty() &&
        !ProfileAttr::lookup(module).has(ProfileFlags::Library))
      return markAllAnalysesPreserved();
    if (failed(Verifier(module).run()))
      return signalPassFailure();
    if (checkFlags && !dxil::isLibrary(module))
      for (auto entry : module.getOps<dxil::EntryPointOp>())
        if (failed(verifyFlags(entry)))
          return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::hlslres
