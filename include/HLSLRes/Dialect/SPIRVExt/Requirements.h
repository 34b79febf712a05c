// The capabilities and extensions that a spirv module needs on Vulkan.

#ifndef HLSLRES_DIALECT_SPIRVEXT_REQUIREMENTS_H
#define HLSLRES_DIALECT_SPIRVEXT_REQUIREMENTS_H

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/Support/VersionTuple.h"

namespace mlir::hlslres::spirv_ext {

/// The newest SPIR-V that a Vulkan version takes.
spirv::Version getSPIRVVersion(llvm::VersionTuple vulkan);

/// Whether a list as `-fspv-extension` takes it allows `extension`. An empty
/// list and `DXC` allow all, `KHR` allows Khronos' own.
bool allowsExtension(ArrayRef<std::string> allowed, StringRef extension);

struct CapabilityUse {
  spirv::Capability capability;
  /// As the SPIR-V specification spells it.
  StringRef name;
  /// The Vulkan feature or property bit to check; empty if every device has it.
  StringRef vulkanFeature;
  /// Of the first operation that needs it.
  Location location;
};

struct Requirements {
  /// By number.
  SmallVector<CapabilityUse> capabilities;
  /// What inline SPIR-V asks for and the stock dialect has no enumerator for.
  SmallVector<int32_t> unknownCapabilities;
  /// By name, without those that are core in the module's version.
  SmallVector<StringRef> extensions;
};

/// Works out what `module` needs at the version in its `vce_triple` (1.0
/// without one). Reports the operation that needs a newer version or an
/// extension that is not allowed, or that no capability makes valid.
FailureOr<Requirements>
inferRequirements(spirv::ModuleOp module,
                  ArrayRef<std::string> allowedExtensions = {});

struct FeatureUse {
  /// A Vulkan feature or extension.
  StringRef name;
  /// Of the first operation that needs it.
  Location location;
};

/// The features that Vulkan asks for beside those of the capabilities, by name.
SmallVector<FeatureUse> findOtherFeatures(spirv::ModuleOp module);

/// Writes the requirements into `vce_triple`, and gives each entry point the
/// variables that the module's version wants listed.
void declareRequirements(spirv::ModuleOp module,
                         const Requirements &requirements);

} // namespace mlir::hlslres::spirv_ext

#endif // HLSLRES_DIALECT_SPIRVEXT_REQUIREMENTS_H
