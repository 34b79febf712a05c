// Reports, at its place, what the validator would refuse for the profile.

#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/ShaderFlags.h"
#include "OperandRules.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILVERIFYPROFILEPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

using namespace to_dxil;
using dxil::ShaderKind;

static constexpr unsigned newestMinor = 8;
static constexpr uint64_t maxGroupsharedBytes = 32768;
static constexpr uint32_t maxConstantBytes = 65536;
static constexpr uint32_t maxStride = 2048;

namespace {

class Verifier {
public:
  Verifier(ModuleOp module, dxil::EntryPointOp entry)
      : module(module), entry(entry), profile(ProfileAttr::lookup(module)),
        minor(profile.getShaderModel().getMinor().value_or(0)), shapes(module) {
  }

  LogicalResult run();

private:
  LogicalResult require(Operation *op, int needed, const Twine &what);
  LogicalResult refuse(Operation *op, const Twine &what);
  LogicalResult verifyVersions();
  LogicalResult verifyThreads();
  LogicalResult verifyWaveSize();
  LogicalResult verifyConservativeDepth();
  LogicalResult verifyType(Operation *op, Type type);
  LogicalResult verifyResource(dxil::ResourceOp resource);
  LogicalResult verifyGlobal(LLVM::GlobalOp global);
  LogicalResult verifyStage(dxil::IntrinsicOpInterface op);
  LogicalResult verifyIntrinsic(dxil::IntrinsicOpInterface op);
  LogicalResult verify(Operation *op);

  bool isCompute() { return entry.getStage() == ShaderKind::Compute; }

  ModuleOp module;
  dxil::EntryPointOp entry;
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
  return emitError(op->getLoc())
         << what << " is not allowed in a " << stringifyEnum(entry.getStage())
         << " shader";
}

LogicalResult Verifier::verifyVersions() {
  if (profile.getShaderModel().getMajor() != 6 || minor > int(newestMinor))
    return emitError(entry.getLoc())
           << "shader model " << profile.getShaderModel().getAsString()
           << " is not supported for DXIL; 6.0 to 6." << newestMinor << " are";
  if (profile.getValidator() < llvm::VersionTuple(1, minor))
    return emitError(entry.getLoc())
           << "shader model 6." << minor << " needs validator version 1."
           << minor << ", not " << profile.getValidator().getAsString();
  if (entry.getDenorm() && failed(require(entry, 2, "-denorm")))
    return failure();
  if (profile.has(ProfileFlags::Native16Bit))
    return require(entry, 2, "-enable-16bit-types");
  return success();
}

LogicalResult Verifier::verifyThreads() {
  ArrayRef<int32_t> threads = *entry.getThreads();
  if (threads[0] > 1024 || threads[1] > 1024 || threads[2] > 64 ||
      int64_t(threads[0]) * threads[1] * threads[2] > 1024)
    return emitError(entry.getLoc(), "a thread group has at most 1024 threads "
                                     "in Direct3D, and at most 64 along z");
  return success();
}

LogicalResult Verifier::verifyWaveSize() {
  ArrayRef<int32_t> sizes = *entry.getWaveSize();
  if (!isCompute())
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

LogicalResult Verifier::verifyConservativeDepth() {
  using Kind = dxil::SemanticKind;
  using Mode = dxil::InterpolationMode;
  using Element = dxil::SignatureElementAttr;
  auto has = [](ArrayAttr signature, function_ref<bool(Element)> matches) {
    return signature && llvm::any_of(signature.getAsRange<Element>(), matches);
  };
  auto isConservativeDepth = [](Element output) {
    return output.getKind() == Kind::DepthGreaterEqual ||
           output.getKind() == Kind::DepthLessEqual;
  };
  auto isPixelCentre = [](Element input) {
    return input.getKind() == Kind::Position &&
           input.getInterpolation() != Mode::LinearNoperspectiveCentroid;
  };
  if (!has(entry.getOutputsAttr(), isConservativeDepth) ||
      !has(entry.getInputsAttr(), isPixelCentre) ||
      has(entry.getInputsAttr(), dxil::runsPerSample))
    return success();
  return emitError(entry.getLoc(),
                   "a shader that writes SV_DepthGreaterEqual or "
                   "SV_DepthLessEqual needs 'centroid' or 'sample' on its "
                   "SV_Position");
}

LogicalResult Verifier::verifyType(Operation *op, Type type) {
  if (!type.isIntOrFloat())
    return success();
  unsigned width = type.getIntOrFloatBitWidth();
  // In IR for DXIL, that is what 16 bits mean without `dx.nativelowprec`.
  bool hasMinimumPrecision =
      profile.has(ProfileFlags::D3D12BindingsOnly) ||
      bitEnumContainsAny(entry.getFlags().value_or(dxil::ShaderFlags::None),
                         dxil::ShaderFlags::LowPrecisionPresent);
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
  if (shape.rasterizerOrdered && entry.getStage() != ShaderKind::Pixel)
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
  if (global.getAddrSpace() == 0)
    return success();
  if (!isCompute())
    return refuse(global, "groupshared memory");
  Type type = global.getType();
  uint64_t count = 1;
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    count = array.getNumElements();
    type = array.getElementType();
  }
  if (type.isIntOrFloat())
    groupsharedBytes += count * (type.getIntOrFloatBitWidth() / 8);
  if (groupsharedBytes > maxGroupsharedBytes)
    return emitError(global.getLoc())
           << "groupshared memory exceeds the " << maxGroupsharedBytes
           << " bytes that Direct3D allows";
  return success();
}

LogicalResult Verifier::verifyStage(dxil::IntrinsicOpInterface op) {
  const dxil::IntrinsicInfo &info = op.getInfo();
  int needed = isCompute()                             ? info.computeMinor
               : entry.getStage() == ShaderKind::Pixel ? info.pixelMinor
                                                       : info.vertexMinor;
  StringRef name = op->getName().stripDialect();
  if (needed < 0)
    return refuse(op, "'" + name + "'");
  bool isStageBound = isCompute() && info.computeMinor > info.pixelMinor &&
                      info.pixelMinor >= 0;
  if (failed(
          require(op, needed,
                  "'" + name + (isStageBound ? "' in a compute shader" : "'"))))
    return failure();

  bool derives = info.vertexMinor < 0 && info.computeMinor >= 6;
  if (!derives || !isCompute())
    return success();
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
    if (!isCompute() && getConstant(barrier.getMode()) != 2)
      return refuse(op, "a barrier for the thread group");
  if (isa<dxil::CreateHandleOp>(*op) && minor >= 6)
    return emitError(op.getLoc(), "'create_handle' ends with shader model 6.5");
  return success();
}

LogicalResult Verifier::verify(Operation *op) {
  if (op == module || op->hasTrait<OpTrait::ConstantLike>())
    return success();
  if (auto resource = dyn_cast<dxil::ResourceOp>(op))
    return verifyResource(resource);
  if (auto global = dyn_cast<LLVM::GlobalOp>(op))
    return verifyGlobal(global);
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

LogicalResult Verifier::run() {
  if (failed(verifyVersions()) || (isCompute() && failed(verifyThreads())) ||
      (entry.getWaveSize() && failed(verifyWaveSize())) ||
      failed(verifyConservativeDepth()))
    return failure();
  WalkResult result = module.walk<WalkOrder::PreOrder>(
      [&](Operation *op) { return WalkResult(verify(op)); });
  return failure(result.wasInterrupted());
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
    for (auto entry : getOperation().getOps<dxil::EntryPointOp>())
      if (failed(Verifier(getOperation(), entry).run()) ||
          (checkFlags && failed(verifyFlags(entry))))
        return signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::hlslres
