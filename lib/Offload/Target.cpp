// Compiles a gpu.module for a #hlslres.target. The driver does that in a
// context of its own, since a running pass may load no dialect into the
// caller's.

#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Driver/Driver.h"
#include "HLSLRes/Offload/Passes.h"
#include "KernelTable.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::hlslres;

/// The module alone, with what its surroundings say about it.
static std::string printAlone(gpu::GPUModuleOp module) {
  OwningOpRef<ModuleOp> outer = ModuleOp::create(module.getLoc());
  gpu::GPUModuleOp copy = module.clone();
  outer->push_back(copy);
  copy.removeTargetsAttr();
  copy.removeOffloadingHandlerAttr();
  spirv::TargetEnvAttr environment = spirv::lookupTargetEnv(module);
  if (ArrayAttr targets = module.getTargetsAttr())
    for (Attribute target : targets)
      if (auto own = dyn_cast<spirv::TargetEnvAttr>(target))
        environment = own;
  if (environment)
    copy->setDiscardableAttr(spirv::getTargetEnvAttrName(), environment);
  if (Operation *host = module->getParentOp())
    recordLaunchSizes(host, copy.getOperation());

  // Subgroups came with Vulkan 1.1, and no launch takes less.
  ProfileAttr profile = ProfileAttr::lookup(module);
  outer.get()->setDiscardableAttr(
      HLSLResDialect::profileAttrName,
      ProfileAttr::get(module.getContext(), profile.getShaderModel(),
                       profile.getValidator(),
                       std::max(profile.getVulkan(), llvm::VersionTuple(1, 1)),
                       profile.getFlags()));
  std::string text;
  llvm::raw_string_ostream stream(text);
  outer->print(stream,
               OpPrintingFlags()
                   .enableDebugInfo(/*enable=*/true, /*prettyForm=*/false)
                   .elideLargeElementsAttrs(INT64_MAX)
                   .assumeVerified());
  return text;
}

static std::vector<std::string>
getCompilerFlags(TargetAttr target, const gpu::TargetOptions &options) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> words;
  if (target.getApi() == GraphicsAPI::Vulkan)
    words.push_back("-spirv");
  if (target.getFlags())
    llvm::cl::TokenizeGNUCommandLine(target.getFlags(), saver, words);
  llvm::cl::TokenizeGNUCommandLine(options.getCmdOptions(), saver, words);
  return {words.begin(), words.end()};
}

static void passOn(const Message &message, gpu::GPUFuncOp kernel) {
  MLIRContext *context = kernel.getContext();
  Location place = message.line == 0
                       ? kernel.getLoc()
                       : FileLineColLoc::get(context, message.file,
                                             message.line, message.column);
  // A note cannot stand alone.
  context->getDiagEngine().emit(place,
                                message.severity == DiagnosticSeverity::Note
                                    ? DiagnosticSeverity::Remark
                                    : message.severity)
      << message.text;
}

namespace {

struct TargetModel : gpu::TargetAttrInterface::FallbackModel<TargetModel> {
  std::optional<SmallVector<char, 0>>
  serializeToObject(Attribute target, Operation *op,
                    const gpu::TargetOptions &options) const {
    auto module = cast<gpu::GPUModuleOp>(op);
    std::string text = printAlone(module);
    KernelTable table;
    for (auto kernel : module.getOps<gpu::GPUFuncOp>()) {
      if (!kernel.isKernel())
        continue;
      std::vector<std::string> flags =
          getCompilerFlags(cast<TargetAttr>(target), options);
      flags.insert(flags.end(), {"-E", kernel.getName().str()});
      DriverHost host;
      host.report = [&](const Message &message) { passOn(message, kernel); };
      std::string reflection;
      FailureOr<std::string> binary =
          compileFromMemory({text, "kernels.mlir"}, flags, host, &reflection);
      if (failed(binary))
        return std::nullopt;
      if (!StringRef(*binary).starts_with(cast<TargetAttr>(target).getApi() ==
                                                  GraphicsAPI::Vulkan
                                              ? "\x03\x02\x23\x07"
                                              : "DXBC")) {
        emitError(module.getLoc(), "the flags of ")
            << target << " ask for another output than its API's";
        return std::nullopt;
      }
      if (failed(table.add(kernel, *binary, reflection)))
        return std::nullopt;
    }
    return table.getObject();
  }

  Attribute createObject(Attribute target, Operation *module,
                         const SmallVector<char, 0> &object,
                         const gpu::TargetOptions &) const {
    return describeObject(cast<TargetAttr>(target),
                          cast<gpu::GPUModuleOp>(module),
                          {object.data(), object.size()});
  }
};

} // namespace

void hlslres::registerGPUTarget(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, HLSLResDialect *) {
    context->getOrLoadDialect<spirv::SPIRVDialect>();
    TargetAttr::attachInterface<TargetModel>(*context);
  });
}
