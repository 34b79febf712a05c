// Changes parts of a module's profile.

#include "Transforms/PassDetail.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SETPROFILEPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

struct SetProfile : hlslres::impl::SetProfilePassBase<SetProfile> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto emitError = [&] { return mlir::emitError(module.getLoc()); };
    ProfileAttr old = ProfileAttr::lookup(module);
    llvm::VersionTuple versions[] = {old.getShaderModel(), old.getValidator(),
                                     old.getVulkan()};
    StringRef texts[] = {shaderModel, validator, vulkan};
    for (auto [version, text] : llvm::zip_equal(versions, texts)) {
      if (!text.empty() && (version.tryParse(text) ||
                            (version.getSubminor() && text != "1.1.4"))) {
        emitError() << "'" << text << "' is not a version";
        return signalPassFailure();
      }
    }
    std::optional<ProfileFlags> added =
        flags.empty() ? ProfileFlags::None : symbolizeProfileFlags(flags);
    if (!added) {
      emitError() << "unknown profile flag in '" << flags << "'";
      return signalPassFailure();
    }
    auto profile = ProfileAttr::getChecked(
        emitError, &getContext(), versions[0], versions[1], versions[2],
        old.getFlags() | *added);
    if (!profile)
      return signalPassFailure();
    module->setDiscardableAttr(HLSLResDialect::profileAttrName, profile);
  }
};

} // namespace
