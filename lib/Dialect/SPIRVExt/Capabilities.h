// What Vulkan asks for each capability.

#ifndef HLSLRES_LIB_DIALECT_SPIRVEXT_CAPABILITIES_H
#define HLSLRES_LIB_DIALECT_SPIRVEXT_CAPABILITIES_H

#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"

#include <map>
#include <set>

namespace mlir::hlslres::spirv_ext {

spirv::Version getVersion(spirv::ModuleOp module);

/// Collects needs, and reports those that the target cannot meet.
class NeedCollector {
public:
  NeedCollector(spirv::Version version, ArrayRef<std::string> allowedExtensions)
      : version(version), allowedExtensions(allowedExtensions) {}

  void need(spirv::Capability capability, Operation *op);
  void needByNumber(uint32_t capability, Operation *op);
  /// Any one will do, so the choice waits until the others are known.
  void needOneOf(ArrayRef<spirv::Capability> capabilities, Operation *op);
  /// The extension is left out from version `core` on.
  void needExtension(StringRef extension, Operation *op,
                     std::optional<spirv::Version> core = std::nullopt);
  void needVersion(spirv::Version least, Operation *op);
  bool has(spirv::Capability capability) const {
    return capabilities.count(capability);
  }

  /// Only the first error is shown.
  void report(Operation *op, const Twine &message);

  FailureOr<Requirements> finish();

  const spirv::Version version;

private:
  bool isImplied(spirv::Capability capability) const;

  ArrayRef<std::string> allowedExtensions;
  std::map<spirv::Capability, Operation *> capabilities;
  llvm::MapVector<const spirv::Capability *,
                  std::pair<ArrayRef<spirv::Capability>, Operation *>>
      choices;
  std::set<StringRef> extensions;
  std::set<int32_t> unknownCapabilities;
  bool hasFailed = false;
};

} // namespace mlir::hlslres::spirv_ext

#endif // HLSLRES_LIB_DIALECT_SPIRVEXT_CAPABILITIES_H
