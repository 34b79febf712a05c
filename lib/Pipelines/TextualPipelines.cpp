// The pipelines as command-line flags.

#include "TextualPipelines.h"

#include "HLSLRes/Pipelines/Pipelines.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::cl::desc;

namespace {

/// Refuses a string that BindingOptions would.
struct BindingFlagsParser : llvm::cl::parser<std::string> {
  using parser::parser;

  bool parse(llvm::cl::Option &option, StringRef, StringRef flags,
             std::string &value) {
    if (llvm::Error error = BindingOptions().applyFlags(flags))
      return option.error(toString(std::move(error)));
    value = flags.str();
    return false;
  }
};

struct TextualOptions : PassPipelineOptions<TextualOptions> {
  Option<std::string> entryPoint{*this, "entry-point",
                                 desc("The entry point's function")};
  Option<std::string> shaderModel{*this, "shader-model", desc("Such as 6.5")};
  Option<std::string> validator{*this, "validator", desc("Such as 1.8")};
  Option<std::string> vulkan{*this, "vulkan", desc("Such as 1.3")};
  Option<std::string> flags{*this, "flags",
                            desc("Profile flags to add, joined by |")};
  Option<bool> optimize{*this, "optimize", llvm::cl::init(true),
                        desc("Flatten branches and forward loads")};
  Option<bool> keepDeadResources{*this, "keep-dead-resources",
                                 desc("Bind and emit every resource")};
  Option<bool> pruneDebugValues{*this, "prune-debug-values",
                                desc("Keep no code only for a debugger")};
  Option<bool> remarks{*this, "remarks",
                       desc("Explain what becomes of each resource")};
  Option<std::string, BindingFlagsParser> bindings{
      *this, "bindings", desc("Binding flags, spelled as for hlslres-compile")};

  Option<LayoutOption> layout{
      *this, "layout", desc("The layout of buffers in SPIR-V"),
      llvm::cl::init(LayoutOption::Default),
      llvm::cl::values(
          clEnumValN(LayoutOption::Default, "default", "DXC's default"),
          clEnumValN(LayoutOption::GL, "gl", "-fvk-use-gl-layout"),
          clEnumValN(LayoutOption::DirectX, "dx", "-fvk-use-dx-layout"),
          clEnumValN(LayoutOption::Scalar, "scalar",
                     "-fvk-use-scalar-layout"))};
  ListOption<std::string> extensions{
      *this, "extensions", desc("The only SPIR-V extensions allowed")};
  Option<bool> useUnknownImageFormat{*this, "use-unknown-image-format",
                                     desc("-fspv-use-unknown-image-format")};
  Option<bool> reflect{*this, "reflect", desc("-fspv-reflect")};
  Option<bool> preserveInterface{*this, "preserve-interface",
                                 desc("-fspv-preserve-interface")};
  Option<bool> useVulkanMemoryModel{*this, "use-vulkan-memory-model",
                                    desc("-fspv-use-vulkan-memory-model")};

  PipelineOptions get() const {
    PipelineOptions options;
    options.profile = {shaderModel, validator, vulkan, flags};
    options.entryPoint.name = entryPoint;
    options.optimize = optimize;
    options.keepDeadResources = keepDeadResources;
    options.pruneDebugValues = pruneDebugValues;
    options.remarks = remarks;
    cantFail(options.bindings.applyFlags(bindings));
    options.spirv.layout = layout;
    options.spirv.extensions.assign(extensions.begin(), extensions.end());
    options.spirv.useUnknownImageFormat = useUnknownImageFormat;
    options.spirv.reflect = reflect;
    options.spirv.preserveInterface = preserveInterface;
    options.spirv.useVulkanMemoryModel = useVulkanMemoryModel;
    return options;
  }
};

} // namespace

static void add(StringRef flag, StringRef summary,
                void (*build)(OpPassManager &, const PipelineOptions &)) {
  PassPipelineRegistration<TextualOptions>(
      flag, summary, [build](OpPassManager &pm, const TextualOptions &options) {
        build(pm, options.get());
      });
}

void hlslres::registerTextualPipelines() {
  add("hlslres-resolve-pipeline",
      "Selects the entry point, resolves handles and removes dead resources",
      buildResolvePipeline);
  add("hlslres-to-spirv-pipeline", "Lowers hlslres to the spirv dialect",
      buildSPIRVPipeline);
  add("hlslres-to-dxil-pipeline",
      "Lowers hlslres to the llvm and dxil dialects", buildDXILPipeline);
}
