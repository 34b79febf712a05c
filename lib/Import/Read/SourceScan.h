// What HLSL declarations say and clang's IR loses.

#ifndef HLSLRES_LIB_IMPORT_READ_SOURCESCAN_H
#define HLSLRES_LIB_IMPORT_READ_SOURCESCAN_H

#include "SourceError.h"

#include "llvm/ADT/StringSet.h"

#include <deque>

namespace llvm::hlslres {

struct WrittenBinding {
  std::optional<uint32_t> number;
  std::optional<uint32_t> space;

  explicit operator bool() const { return number || space; }
};

struct MatrixSize {
  unsigned rows;
  unsigned columns;
  bool isRowMajor = false;
};

struct WrittenWord {
  StringRef text;
  SourcePosition position;
};

/// A global variable, a cbuffer, or a member of a cbuffer or a struct.
struct WrittenDeclaration {
  SourcePosition position;
  /// The namespaces around it, as in `Sky::Clouds::`.
  std::string scope;
  /// Counts up through the source.
  unsigned rank = 0;
  bool isStatic = false;
  bool isInConstantBuffer = false;
  /// Whether `#pragma pack_matrix(row_major)` holds here.
  bool packsRows = false;
  /// By register class: t, u, b and s.
  SmallDenseMap<char, WrittenBinding, 2> registers;
  WrittenBinding vulkan;
  std::optional<uint32_t> vulkanCounter;
  /// From `packoffset` or `register(cN)`, in bytes.
  std::optional<uint32_t> offset;
  /// From `vk::offset`.
  std::optional<uint32_t> vulkanOffset;
  std::optional<uint32_t> vulkanLocation;
  /// Of a function. An argument that cannot be worked out is 0.
  SmallVector<int32_t, 0> waveSize;
  /// The argument of `vk::builtin`.
  StringRef vulkanBuiltIn;
  /// The argument of `vk::image_format`.
  std::optional<WrittenWord> imageFormat;
  /// The name of a `vk::` attribute that cannot be ignored.
  std::optional<WrittenWord> unsupportedAttribute;
  /// Of the variable or of its arrays' elements.
  std::optional<MatrixSize> matrix;
  /// Every word before the name, such as `nointerpolation` and the type's,
  /// and those that a `typedef` among them stands for.
  SmallVector<StringRef, 2> specifiers;
};

class SourceScan {
public:
  /// Skims the preprocessed text in the module's `!hlslres.source`, which the
  /// driver adds. Returns null if there is none. Clang has accepted that text,
  /// so nothing here checks its syntax.
  static Expected<std::unique_ptr<SourceScan>> create(const Module &module);

  /// Names are qualified as in `Lights::Point::color`; a cbuffer's is not.
  /// `main(0)` is a function's result with its attributes, `main(1)` its first
  /// parameter.
  const WrittenDeclaration *lookup(StringRef name) const;
  /// Also finds the members of a struct that has no name.
  const WrittenDeclaration *lookupMember(StringRef owner,
                                         const DIDerivedType &member) const;
  /// A handle's name leaves out its namespace.
  const WrittenDeclaration *lookupResource(StringRef name) const;
  /// All the globals that such a name may stand for, in the source's order.
  ArrayRef<const WrittenDeclaration *> lookupNamesakes(StringRef name) const;
  /// The member of a struct variable that a path such as `lights.0.map` leads
  /// to, or the last one on the way that is found.
  const WrittenDeclaration *lookupPart(const WrittenDeclaration &whole,
                                       StringRef path) const;
  /// Several may have one name.
  const WrittenDeclaration *lookupConstantBuffer(StringRef name,
                                                 unsigned occurrence) const;

  /// Whether the source says `precise` anywhere.
  bool hasPrecise = false;
  bool hasRowMajor = false;
  /// The driver says so; it may use the SPIR-V triple for Direct3D too.
  bool isForVulkan = false;
  /// The driver says so for -fspv-use-unknown-image-format.
  /// The qualified names of the structs that have a base.
  StringSet<> derivedStructs;

private:
  friend class Skimmer;

  StringMap<WrittenDeclaration> variables;
  StringMap<std::vector<WrittenDeclaration>> constantBuffers;
  /// By "NAME:LINE".
  StringMap<WrittenDeclaration> members;
  /// By "STRUCT::NAME", without the scopes around the struct.
  StringMap<const WrittenDeclaration *> ownMembers;
  /// The globals within namespaces by their own names.
  StringMap<SmallVector<const WrittenDeclaration *, 1>> unqualified;
  std::deque<std::string> fileNames;
};

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_READ_SOURCESCAN_H
