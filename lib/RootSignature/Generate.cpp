// Builds a root signature for the resources of a set of shaders.

#include "HLSLRes/Analysis/Layout.h"
#include "Terms.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace dxbc = llvm::dxbc;
namespace mcdxbc = llvm::mcdxbc;
using RangeType = llvm::dxil::ResourceClass;

/// Direct3D's limit on the size.
static constexpr uint64_t maxWords = 64;

namespace {

struct Entry {
  ResourceOp resource;
  dxbc::ShaderVisibility visibility;
};

class Generator {
public:
  LogicalResult add(ModuleOp module, EntryPointOp entryPoint);
  FailureOr<mcdxbc::RootSignatureDesc> finish(Location loc);

private:
  void setFlag(dxbc::RootFlags flag) {
    result.Flags |= llvm::to_underlying(flag);
  }
  void addToTable(Entry entry);

  /// By class, space and register.
  std::map<std::tuple<RangeType, uint32_t, uint32_t>, Entry> entries;
  /// Samplers cannot share a table with views, and nothing can follow an
  /// unbounded range. So the key is: a number of its own for an unbounded
  /// range, whether it holds samplers, and the visibility.
  std::map<std::tuple<size_t, bool, dxbc::ShaderVisibility>,
           mcdxbc::DescriptorTable>
      tables;
  mcdxbc::RootSignatureDesc result;
};

} // namespace

static bool readsVertexBuffers(ModuleOp module, EntryPointOp entryPoint) {
  if (entryPoint.getStage() != Stage::Vertex || !entryPoint.getInputs())
    return false;
  SymbolTable symbols(module);
  return llvm::any_of(*entryPoint.getInputs(), [&](Attribute input) {
    Semantic semantic =
        symbols
            .lookup<StageVariableOp>(cast<FlatSymbolRefAttr>(input).getAttr())
            .getSemantic();
    return getSemanticInfo(semantic).getRole(SignaturePoint::VertexIn) ==
           SemanticRole::User;
  });
}

LogicalResult Generator::add(ModuleOp module, EntryPointOp entryPoint) {
  if (readsVertexBuffers(module, entryPoint))
    setFlag(dxbc::RootFlags::AllowInputAssemblerInputLayout);
  dxbc::ShaderVisibility visibility = getVisibility(entryPoint.getStage());
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    if (resource.getUnused())
      continue;
    if (resource.isHeap()) {
      setFlag(isa<SamplerType>(resource.getType())
                  ? dxbc::RootFlags::SamplerHeapDirectlyIndexed
                  : dxbc::RootFlags::CBVSRVUAVHeapDirectlyIndexed);
      continue;
    }
    BindingAttr binding = resource.getD3d12Attr();
    if (!binding || *binding.getSpace() >= firstReservedSpace)
      return emitError(resource.getLoc())
             << "a root signature cannot bind '" << resource.getDisplayName()
             << (binding ? "', whose space Direct3D reserves"
                         : "', which has no register");
    Entry &entry = entries
                       .try_emplace({getRangeType(resource),
                                     *binding.getSpace(), *binding.getNumber()},
                                    Entry{resource, visibility})
                       .first->second;
    if (entry.visibility != visibility)
      entry.visibility = dxbc::ShaderVisibility::All;
  }
  return success();
}

void Generator::addToTable(Entry entry) {
  using Flags = dxbc::DescriptorRangeFlags;
  RangeType type = getRangeType(entry.resource);
  bool isUnbounded = entry.resource.getRange() == ResourceOp::unbounded;
  // Direct3D's defaults, but an unbounded table is rarely filled in advance.
  Flags flags = isUnbounded ? Flags::DescriptorsVolatile : Flags::None;
  BindingAttr binding = entry.resource.getD3d12Attr();
  size_t own = isUnbounded ? tables.size() + 1 : 0;
  tables[{own, type == RangeType::Sampler, entry.visibility}].Ranges.push_back(
      {type, isUnbounded ? unboundedCount : entry.resource.getRange(),
       *binding.getNumber(), *binding.getSpace(), llvm::to_underlying(flags),
       appendOffset});
}

FailureOr<mcdxbc::RootSignatureDesc> Generator::finish(Location loc) {
  SmallVector<Entry> pushConstants;
  for (Entry entry : llvm::make_second_range(entries)) {
    if (entry.resource.getType().has(ResourceFlags::PushConstant))
      pushConstants.push_back(entry);
    else
      addToTable(entry);
  }

  // A table takes one word, and a root descriptor two.
  uint64_t words = tables.size() + 2 * pushConstants.size();
  auto &parameters = result.ParametersContainer;
  for (Entry entry : pushConstants) {
    BindingAttr binding = entry.resource.getD3d12Attr();
    Layout layout(LayoutRules::Legacy);
    uint64_t size = llvm::divideCeil(
        layout.get(entry.resource.getType().getElementType()).size, 4);
    if (size && words - 2 + size <= maxWords) {
      words = words - 2 + size;
      parameters.addParameter(
          dxbc::RootParameterType::Constants32Bit, entry.visibility,
          mcdxbc::RootConstants{*binding.getNumber(), *binding.getSpace(),
                                uint32_t(size)});
    } else {
      parameters.addParameter(dxbc::RootParameterType::CBV, entry.visibility,
                              mcdxbc::RootDescriptor{*binding.getNumber(),
                                                     *binding.getSpace(),
                                                     /*Flags=*/0});
    }
  }
  if (words > maxWords)
    return emitError(loc) << "the root signature would take " << words
                          << " words, but Direct3D allows " << maxWords;

  for (auto &[key, table] : tables) {
    uint64_t descriptors = 0;
    for (const mcdxbc::DescriptorRange &range : table)
      descriptors += range.NumDescriptors;
    if (descriptors > unboundedCount)
      return emitError(loc) << "a descriptor table of the root signature would "
                            << "hold " << descriptors << " descriptors";
    parameters.addParameter(dxbc::RootParameterType::DescriptorTable,
                            std::get<2>(key), std::move(table));
  }
  return std::move(result);
}

bool RootSignature::appliesTo(ModuleOp module) {
  if (!module || module.getOps<EntryPointOp>().empty())
    return false;
  return !ProfileAttr::lookup(module).has(ProfileFlags::Library) ||
         (llvm::none_of(module.getOps<SubobjectOp>(),
                        [](SubobjectOp op) {
                          return op.getKind() ==
                                     SubobjectKind::GlobalRootSignature ||
                                 op.getKind() ==
                                     SubobjectKind::LocalRootSignature;
                        }) &&
          llvm::all_of(module.getOps<ResourceOp>(), [](ResourceOp op) {
            return op.getUnused() || op.isHeap() || op.getD3d12();
          }));
}

FailureOr<RootSignature> RootSignature::get(ArrayRef<ModuleOp> modules) {
  EntryPointOp written;
  for (ModuleOp module : modules) {
    for (EntryPointOp entryPoint : module.getOps<EntryPointOp>()) {
      if (!entryPoint.getRootSignature())
        continue;
      if (written &&
          written.getRootSignature() != entryPoint.getRootSignature()) {
        InFlightDiagnostic error =
            emitError(entryPoint.getLoc())
            << "no one root signature serves the linked shaders: '"
            << entryPoint.getFunction() << "' and '" << written.getFunction()
            << "' have different ones";
        error.attachNote(written.getLoc()) << "the other shader is here";
        return error;
      }
      written = entryPoint;
    }
  }
  if (written)
    return read(written);

  Generator generator;
  for (ModuleOp module : modules)
    for (EntryPointOp entryPoint : module.getOps<EntryPointOp>())
      if (failed(generator.add(module, entryPoint)))
        return failure();
  FailureOr<mcdxbc::RootSignatureDesc> description =
      generator.finish(ModuleOp(modules.front()).getLoc());
  if (failed(description))
    return failure();
  return RootSignature(std::move(*description));
}
