// The passes that check and embed root signatures.

#include "Declarations.h"
#include "HLSLRes/Analysis/ResourceUses.h"
#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Bindings/Passes.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_CHECKROOTSIGNATUREPASS
#define GEN_PASS_DEF_EMBEDROOTSIGNATUREPASS
#include "HLSLRes/Bindings/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;
using llvm::dxbc::RootFlags;

static RootFlags getDenyFlag(Stage stage) {
  switch (stage) {
  case Stage::Vertex:
    return RootFlags::DenyVertexShaderRootAccess;
  case Stage::Pixel:
    return RootFlags::DenyPixelShaderRootAccess;
  case Stage::Geometry:
    return RootFlags::DenyGeometryShaderRootAccess;
  case Stage::Hull:
    return RootFlags::DenyHullShaderRootAccess;
  case Stage::Domain:
    return RootFlags::DenyDomainShaderRootAccess;
  case Stage::Mesh:
    return RootFlags::DenyMeshShaderRootAccess;
  case Stage::Amplification:
    return RootFlags::DenyAmplificationShaderRootAccess;
  default:
    return RootFlags::None;
  }
}

/// Completes "the root signature ..."; empty if it serves the resource.
static std::string findFault(const RootSignature &signature, Stage stage,
                             ResourceOp resource, const ResourceUse &use) {
  std::string name = describeOwner(Part::Register, resource.getDisplayName());
  ResourceType type = resource.getType();
  if (resource.isHeap()) {
    bool isSampler = isa<SamplerType>(type);
    if (signature.hasFlag(isSampler ? RootFlags::SamplerHeapDirectlyIndexed
                                    : RootFlags::CBVSRVUAVHeapDirectlyIndexed))
      return "";
    return ("lacks " + Twine(isSampler ? "SAMPLER" : "CBV_SRV_UAV") +
            "_HEAP_DIRECTLY_INDEXED, which " + name + " needs")
        .str();
  }
  if (std::optional<Slot> slot = getSlot(resource, Part::Register))
    name += " (" +
            describeSlot(Part::Register, type.getResourceClass(), *slot,
                         resource.getRange()) +
            ")";
  std::optional<RootSignature::Place> place = signature.find(resource, stage);
  if (!place)
    return "does not bind " + name + " for the " + stringifyStage(stage).str() +
           " stage";
  if (signature.hasFlag(getDenyFlag(stage)))
    return "denies the " + stringifyStage(stage).str() + " stage access to " +
           name;
  if (place->kind != RootSignature::Place::Descriptor)
    return "";
  StringRef what = isa<TextureType, FeedbackTextureType>(type) ? "a texture"
                   : isa<TypedBufferType>(type) ? "a typed buffer"
                   : use.usesCounter()          ? "a buffer with a counter"
                                                : "";
  if (what.empty())
    return "";
  return "binds " + name + " as a root descriptor, but " + what.str() +
         " needs a descriptor table";
}

LogicalResult
mlir::hlslres::checkRootSignature(EntryPointOp entryPoint,
                                  const RootSignature &signature) {
  ResourceUses uses(entryPoint->getParentOfType<ModuleOp>());
  bool valid = true;
  for (ResourceOp resource : uses.getResources()) {
    if (!uses.isNeededBy(entryPoint, resource))
      continue;
    std::string fault = findFault(signature, entryPoint.getStage(), resource,
                                  uses.lookup(resource));
    if (fault.empty())
      continue;
    valid = false;
    InFlightDiagnostic error = emitError(resource.getLoc())
                               << "the root signature " << fault;
    error.attachNote(entryPoint.getLoc())
        << (entryPoint.getRootSignature()
                ? "it belongs to '"
                : "it is a linked shader's, and must serve '")
        << entryPoint.getFunction() << "'";
  }
  return success(valid);
}

void mlir::hlslres::embedRootSignature(ModuleOp module,
                                       const RootSignature &signature) {
  for (EntryPointOp entryPoint : module.getOps<EntryPointOp>())
    if (!entryPoint.getRootSignature() && !isRayStage(entryPoint.getStage()))
      entryPoint.setRootSignature(ArrayRef<int32_t>(signature.encode()));
}

namespace {

struct CheckRootSignature
    : hlslres::impl::CheckRootSignaturePassBase<CheckRootSignature> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    // Whoever links a library may still bind and replace its resources.
    if (ProfileAttr::lookup(getOperation()).has(ProfileFlags::Library))
      return;
    for (EntryPointOp entryPoint : getOperation().getOps<EntryPointOp>()) {
      if (!entryPoint.getRootSignature())
        continue;
      FailureOr<RootSignature> signature = RootSignature::read(entryPoint);
      if (failed(signature) ||
          failed(checkRootSignature(entryPoint, *signature)))
        signalPassFailure();
    }
  }
};

struct EmbedRootSignature
    : hlslres::impl::EmbedRootSignaturePassBase<EmbedRootSignature> {
  void runOnOperation() override {
    FailureOr<RootSignature> signature = RootSignature::get(getOperation());
    if (failed(signature))
      return signalPassFailure();
    embedRootSignature(getOperation(), *signature);
  }
};

} // namespace
