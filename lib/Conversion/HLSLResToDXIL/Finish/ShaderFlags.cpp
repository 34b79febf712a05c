// Computes the shader flags by the validator's rules.

#include "HLSLRes/Conversion/HLSLResToDXIL/ShaderFlags.h"

#include "Analysis/Walk.h"
#include "Conversion/HLSLResToDXIL/Patterns/Emitter.h"
#include "Handles.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres {

using namespace to_dxil;
using Flags = dxil::ShaderFlags;

static Flags flagIf(bool condition, Flags flag) {
  return condition ? flag : Flags::None;
}

static bool isUAV(const dxil::ResourceShape &shape) {
  return shape.registerClass == dxil::RegisterClass::UAV;
}

static bool isRawOrStructured(const dxil::ResourceShape &shape) {
  return shape.kind == dxil::ResourceKind::RawBuffer ||
         shape.kind == dxil::ResourceKind::StructuredBuffer;
}

/// What making a handle needs. ResMayNotAlias stands for "a UAV" until the
/// profile is applied.
static Flags getHandleFlags(const dxil::ResourceShape &shape) {
  bool isMultisampled = shape.kind == dxil::ResourceKind::Texture2DMS ||
                        shape.kind == dxil::ResourceKind::Texture2DMSArray;
  return flagIf(isUAV(shape),
                Flags::ResMayNotAlias |
                    flagIf(isMultisampled, Flags::WriteableMSAATextures));
}

/// The validator does not look into the vectors of a library's calls.
static Flags getTypeFlags(Type type, bool isLowered) {
  if (!isLowered)
    type = getElementTypeOrSelf(type);
  return flagIf(type.isF64(), Flags::Doubles) |
         flagIf(type.isInteger(64), Flags::Int64Ops) |
         flagIf(type.isF16() || type.isInteger(16), Flags::LowPrecisionPresent);
}

static Flags getInstructionFlags(Operation *op) {
  Flags flags = Flags::None;
  bool isLowered = isa_and_present<LLVM::LLVMDialect>(op->getDialect());
  for (Type type : op->getResultTypes())
    flags |= getTypeFlags(type, isLowered);
  for (Type type : op->getOperandTypes())
    flags |= getTypeFlags(type, isLowered);
  if (bitEnumContainsAny(flags, Flags::Doubles) &&
      isa<LLVM::FDivOp, LLVM::UIToFPOp, LLVM::SIToFPOp, LLVM::FPToUIOp,
          LLVM::FPToSIOp>(op))
    flags |= Flags::DoubleExtensions;
  if (bitEnumContainsAny(flags, Flags::Int64Ops) &&
      isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>(op))
    flags |= Flags::AtomicInt64OnGroupShared;
  return flags;
}

static Flags getSignatureFlags(dxil::EntryPointOp entry) {
  using dxil::SemanticKind;
  using dxil::ShaderKind;
  ShaderKind stage = entry.getStage();
  bool tessellates = stage == ShaderKind::Hull || stage == ShaderKind::Domain;
  Flags flags = Flags::None;
  for (auto signature :
       {dxil::SignatureKind::Input, dxil::SignatureKind::Output}) {
    // Only a geometry shader's output and a pixel shader's input are always
    // there.
    bool isOptional =
        tessellates ||
        stage == (signature == dxil::SignatureKind::Input ? ShaderKind::Geometry
                                                          : ShaderKind::Vertex);
    for (auto element : entry.getSignature(signature)) {
      SemanticKind kind = element.getKind();
      flags |=
          flagIf(kind == SemanticKind::StencilRef, Flags::StencilRef) |
          flagIf(kind == SemanticKind::ShadingRate, Flags::ShadingRate) |
          flagIf(kind == SemanticKind::Barycentrics, Flags::Barycentrics) |
          flagIf(isOptional && (kind == SemanticKind::RenderTargetArrayIndex ||
                                kind == SemanticKind::ViewportArrayIndex),
                 Flags::ViewportAndRTArrayIndex);
    }
  }
  return flags;
}

namespace {

class Collector {
public:
  explicit Collector(Operation *module);

  /// Of one operation, without what it calls.
  Flags getFlags(Operation *op) const;

  ProfileAttr profile;
  /// Validator 1.8 began to look at what each function uses.
  bool judgesUse;
  /// What the declarations give the module, and each function.
  Flags declaredFlags = Flags::None, commonFlags = Flags::None;
  /// Null in a library.
  dxil::EntryPointOp entry;

private:
  void declare(const dxil::ResourceShape &shape, uint32_t range);
  Flags getCreationFlags(Value handle) const;
  Flags getAccessFlags(Value handle, Access access, Flags types) const;
  Flags getIntrinsicFlags(dxil::IntrinsicOpInterface op, Flags types) const;

  HandleShapes shapes;
  uint64_t numUAVs = 0;
};

} // namespace

void Collector::declare(const dxil::ResourceShape &shape, uint32_t range) {
  if (isUAV(shape))
    numUAVs += profile.getValidator() < llvm::VersionTuple(1, 6) ? 1 : range;
  declaredFlags |=
      flagIf(isRawOrStructured(shape), Flags::RawAndStructuredBuffers) |
      flagIf(shape.rasterizerOrdered, Flags::ROVs);
  commonFlags |= flagIf(!judgesUse, getHandleFlags(shape));
}

Collector::Collector(Operation *module)
    : profile(ProfileAttr::lookup(module)),
      judgesUse(profile.getValidator() >= llvm::VersionTuple(1, 8)),
      shapes(module) {
  for (Operation &op : module->getRegion(0).getOps()) {
    if (auto record = dyn_cast<dxil::ResourceOp>(op))
      declare(record.getShape(), record.getRange());
    else if (auto point = dyn_cast<dxil::EntryPointOp>(op))
      entry = profile.has(ProfileFlags::Library) ? nullptr : point;
    else if (auto resource = dyn_cast<ResourceOp>(op);
             resource && !resource.getUnused() && !resource.isHeap())
      declare(getBasicShape(resource.getType()),
              resource.getRange() == ResourceOp::unbounded
                  ? dxil::ResourceOp::unbounded
                  : resource.getRange());
  }
  using dxil::ShaderKind;
  ShaderKind stage = entry ? entry.getStage() : ShaderKind::Library;
  bool isOtherStage = stage != ShaderKind::Pixel &&
                      stage != ShaderKind::Compute &&
                      (!judgesUse || stage < ShaderKind::Compute);
  commonFlags |= flagIf(numUAVs > 8, Flags::Max64UAVs) |
                 flagIf(numUAVs > 0 && isOtherStage, Flags::UAVsAtEveryStage);
  commonFlags |= flagIf(profile.has(ProfileFlags::Native16Bit),
                        Flags::UseNativeLowPrecision) |
                 flagIf(profile.has(ProfileFlags::AllResourcesBound),
                        Flags::AllResourcesBound) |
                 flagIf(profile.has(ProfileFlags::DisableOptimizations),
                        Flags::DisableOptimizations);
}

Flags Collector::getCreationFlags(Value handle) const {
  std::optional<dxil::ResourceShape> shape = shapes.lookup(handle);
  if (!shape)
    return Flags::None;
  // The validator counts declarations, so a heap's buffer must not add the
  // flag.
  return getHandleFlags(*shape) |
         flagIf(isRawOrStructured(*shape),
                declaredFlags & Flags::RawAndStructuredBuffers);
}

Flags Collector::getAccessFlags(Value handle, Access access,
                                Flags types) const {
  std::optional<dxil::ResourceShape> shape = shapes.lookup(handle);
  if (!shape || !isUAV(*shape))
    return Flags::None;
  // Without an annotation, the validator does not find a library's array.
  if (auto create = handle.getDefiningOp<dxil::CreateHandleForLibOp>();
      create && shapes.findDeclaration(create).getRange() != 1)
    return Flags::None;
  if (!bitEnumContainsAny(access, Access::Atomic))
    return flagIf(bitEnumContainsAny(access, Access::Read) &&
                      shape->isTyped() && shape->components > 1,
                  Flags::TypedUAVLoadAdditionalFormats);
  auto annotation = handle.getDefiningOp<dxil::AnnotateHandleOp>();
  bool isFromHeap =
      annotation &&
      annotation.getHandle().getDefiningOp<dxil::CreateHandleFromHeapOp>();
  return flagIf(bitEnumContainsAny(types, Flags::Int64Ops),
                flagIf(shape->isTyped(), Flags::AtomicInt64OnTypedResource) |
                    flagIf(isFromHeap, Flags::AtomicInt64OnHeapResource));
}

Flags Collector::getIntrinsicFlags(dxil::IntrinsicOpInterface op,
                                   Flags types) const {
  const dxil::IntrinsicInfo &info = op.getInfo();
  Flags flags = info.flag;
  if (info.access != Access::None)
    flags |= getAccessFlags(op->getOperand(0), info.access, types);
  if (!llvm::all_of(op->getOperands().slice(info.firstOffset, info.numOffsets),
                    isImmediate))
    flags |= Flags::AdvancedTextureOps;
  if (info.clampOperand >= 0 && judgesUse) {
    Value clamp = op->getOperand(info.clampOperand);
    flags |= flagIf(!clamp.getDefiningOp<LLVM::UndefOp>() &&
                        !matchPattern(clamp, m_AnyZeroFloat()),
                    Flags::TiledResources);
  }
  if (auto heap = dyn_cast<dxil::CreateHandleFromHeapOp>(*op))
    flags |= getConstant(heap.getIsSampler()) == 1
                 ? Flags::SamplerDescriptorHeapIndexing
                 : Flags::ResourceDescriptorHeapIndexing;
  if (isa<dxil::CreateHandleOp, dxil::CreateHandleForLibOp,
          dxil::AnnotateHandleOp>(*op))
    flags |= getCreationFlags(op->getResult(0));
  return flags;
}

Flags Collector::getFlags(Operation *op) const {
  // A constant is no instruction: it counts where it is used.
  if (op->hasTrait<OpTrait::ConstantLike>() ||
      isa<CallOpInterface, LLVM::ExtractElementOp, LLVM::InsertElementOp,
          DebugValueOp, dxil::DebugValueOp>(op))
    return Flags::None;
  Flags types = getInstructionFlags(op), flags = types;
  if (auto intrinsic = dyn_cast<dxil::IntrinsicOpInterface>(op))
    return flags | getIntrinsicFlags(intrinsic, types);
  if (isa<HandleOpInterface>(op))
    flags |= getCreationFlags(op->getResult(0));
  if (auto access = dyn_cast<ResourceAccessOpInterface>(op))
    for (OpOperand &operand : op->getOpOperands())
      if (isa<ResourceType>(operand.get().getType()))
        flags |=
            getAccessFlags(operand.get(), access.getAccess(operand), types);
  return flags;
}

ShaderFlagsAnalysis::ShaderFlagsAnalysis(Operation *module) {
  Collector collector(module);
  SymbolTableCollection symbols;
  auto entries = dxil::findEntryPoints(module);
  DenseMap<Operation *, SmallVector<Operation *>> callers;
  SmallVector<Operation *> pending;
  for (auto function : module->getRegion(0).getOps<FunctionOpInterface>()) {
    Flags flags = collector.commonFlags;
    bool derives = false;
    forEachOp(function, [&](Operation *op) {
      if (isPlainInstruction(op))
        return;
      // The validator takes this flag from a function's last such sample alone.
      if (isa<dxil::SampleOp, dxil::SampleBiasOp, dxil::SampleGradOp,
              dxil::SampleCmpOp>(op))
        flags = bitEnumClear(flags, Flags::SampleCmpGradientOrBias);
      flags |= collector.getFlags(op);
      if (auto intrinsic = dyn_cast<dxil::IntrinsicOpInterface>(op))
        derives |= intrinsic.getInfo().derives;
      if (auto call = dyn_cast<CallOpInterface>(op))
        callers[call.resolveCallableInTable(&symbols)].push_back(function);
    });
    if (dxil::EntryPointOp entry = entries.lookup(function.getNameAttr());
        entry && entry.getFunction() == function.getName())
      flags |= getSignatureFlags(entry) |
               flagIf(derives && entry.getStage() >= dxil::ShaderKind::Mesh,
                      Flags::DerivativesInMeshAndAmpShaders);
    if (collector.profile.getValidator() < llvm::VersionTuple(1, 6))
      flags = bitEnumClear(flags, Flags::Barycentrics);
    functionFlags[function] = flags;
    pending.push_back(function);
  }

  // A function comes back only when it has gained a flag, so this is linear.
  while (!pending.empty()) {
    Operation *callee = pending.pop_back_val();
    Flags inherited = functionFlags[callee];
    for (Operation *caller : callers[callee]) {
      if (bitEnumContainsAll(functionFlags[caller], inherited))
        continue;
      functionFlags[caller] |= inherited;
      pending.push_back(caller);
    }
  }

  moduleFlags = collector.declaredFlags | collector.commonFlags;
  if (collector.entry)
    moduleFlags |= collector.entry.getFlags().value_or(Flags::None) &
                   Flags::ForceEarlyDepthStencil;
  for (auto &[function, flags] : functionFlags)
    moduleFlags |= flags;

  bool hasFlag = collector.profile.getShaderModel() >= llvm::VersionTuple(6, 7);
  if (hasFlag && !collector.profile.has(ProfileFlags::ResMayAlias))
    return;
  isSuppressed =
      hasFlag && bitEnumContainsAny(moduleFlags, Flags::ResMayNotAlias);
  moduleFlags = bitEnumClear(moduleFlags, Flags::ResMayNotAlias);
  for (auto &[function, flags] : functionFlags)
    flags = bitEnumClear(flags, Flags::ResMayNotAlias);
}

} // namespace mlir::hlslres
