// Direct3D 12 root signatures: read, generated, printed and searched.

#ifndef HLSLRES_ANALYSIS_ROOTSIGNATURE_H
#define HLSLRES_ANALYSIS_ROOTSIGNATURE_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "llvm/MC/DXContainerRootSignature.h"

#include <map>

namespace mlir::hlslres {

/// The value for a `root_signature` attribute, from the string that
/// `[RootSignature(...)]` takes. A local one gets the flag that says so.
/// `minorVersion` is the 0 of version 1.0, or the 1 of 1.1.
llvm::Expected<SmallVector<int32_t>>
parseRootSignature(StringRef text, bool isLocal = false,
                   unsigned minorVersion = 1);

/// The value for a `root_signature` attribute, from LLVM's description, whose
/// offsets need not be set.
SmallVector<int32_t>
encodeRootSignature(llvm::mcdxbc::RootSignatureDesc placed);

class RootSignature {
public:
  /// Decodes the `root_signature` that `entryPoint` has.
  static FailureOr<RootSignature> read(EntryPointOp entryPoint);
  /// Decodes such a value. An error says that it is the one of `owner`.
  static FailureOr<RootSignature> read(ArrayRef<int32_t> words,
                                       Location location, StringRef owner);

  /// The one that the modules' entry points have; two different ones are an
  /// error. Without any, a new one for the used resources, which need their
  /// registers.
  static FailureOr<RootSignature> get(ArrayRef<ModuleOp> modules);

  /// Whether one root signature can describe the module. Not so without an
  /// entry point, or for a library whose registers or root signatures are left
  /// to its state object.
  static bool appliesTo(ModuleOp module);

  /// The value for a `root_signature` attribute.
  SmallVector<int32_t> encode() const;

  /// Writes the string that `[RootSignature(...)]` takes.
  void print(raw_ostream &os) const;

  /// Where the application supplies a resource.
  struct Place {
    enum Kind { Table, Descriptor, Constants, StaticSampler } kind;
    /// Among the root parameters, or among the static samplers.
    uint32_t index;
    /// In descriptors from the start of a table.
    uint64_t offset;
  };

  /// The place that holds all of the resource's registers for `stage`.
  std::optional<Place> find(ResourceOp resource, Stage stage) const;

  bool hasFlag(llvm::dxbc::RootFlags flag) const {
    return description.Flags & llvm::to_underlying(flag);
  }

private:
  explicit RootSignature(llvm::mcdxbc::RootSignatureDesc description);
  bool overlaps(llvm::dxbc::ShaderVisibility visibility,
                llvm::dxil::ResourceClass type, uint32_t space, uint32_t first,
                uint64_t end) const;

  llvm::mcdxbc::RootSignatureDesc description;
  /// From visibility, class, space and first register to one past the last.
  std::map<std::tuple<llvm::dxbc::ShaderVisibility, llvm::dxil::ResourceClass,
                      uint32_t, uint32_t>,
           std::pair<uint64_t, Place>>
      ranges;
  bool hasConflict = false;
};

} // namespace mlir::hlslres

#endif // HLSLRES_ANALYSIS_ROOTSIGNATURE_H
