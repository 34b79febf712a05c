// A container as a list of named parts, to read, change and sign again.

#ifndef HLSLRES_TARGET_DXIL_CONTAINERPARTS_H
#define HLSLRES_TARGET_DXIL_CONTAINERPARTS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir::hlslres {

/// The four letters of the parts that are added, taken out or read alone.
namespace part_names {
inline constexpr StringLiteral program = "DXIL", reflection = "STAT",
                               runtimeData = "RDAT", rootSignature = "RTS0",
                               hash = "HASH", debugProgram = "ILDB",
                               debugName = "ILDN", sources = "SRCI",
                               privateData = "PRIV";
} // namespace part_names

class ContainerParts {
public:
  struct Part {
    std::string name, bytes;
  };

  /// Calls `visit` with the name and the bytes of each part, in place.
  static llvm::Error forEach(StringRef container,
                             function_ref<void(StringRef, StringRef)> visit);
  static llvm::Expected<ContainerParts> parse(StringRef container);

  /// Null if there is no such part.
  const std::string *find(StringRef name) const;
  /// Replaces the part of this name, or adds it at the end.
  void set(StringRef name, StringRef bytes);
  void erase(StringRef name);

  /// The signed container.
  std::string encode() const;

  /// The reflection as `-Fre` stores it: its parts, without a container.
  std::string encodeReflection() const;
  static llvm::Expected<ContainerParts> parseReflection(StringRef bytes);

  /// The PDB file, which holds the parts that debuggers read.
  std::string encodePDB() const;

  /// Lists the parts, and prints the program as IR that LLVM 22 reads. LLVM's
  /// reader may crash on a damaged program.
  llvm::Error print(raw_ostream &os) const;

  std::vector<Part> parts;
};

struct PDBContents {
  /// The 16 bytes of the shader's hash.
  std::string hash;
  std::string container;
};

bool isPDB(StringRef bytes);
llvm::Expected<PDBContents> readPDB(StringRef file);

} // namespace mlir::hlslres

#endif // HLSLRES_TARGET_DXIL_CONTAINERPARTS_H
