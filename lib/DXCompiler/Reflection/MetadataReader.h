// Reads the types and the metadata of a DXIL program.
//
// LLVM's own reader drops the types that pointers point to, which reflection
// needs, and may crash on damaged bytes.

#ifndef HLSLRES_LIB_DXCOMPILER_REFLECTION_METADATAREADER_H
#define HLSLRES_LIB_DXCOMPILER_REFLECTION_METADATAREADER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <deque>
#include <string>
#include <vector>

namespace mlir::hlslres::dxc {

struct ProgramType {
  enum Kind { Other, Number, Pointer, Array, Vector, Struct } kind = Other;
  /// A number's bits, or a length.
  uint64_t count = 0;
  /// They have been read before this type, so there is no cycle.
  std::vector<const ProgramType *> elements = {};
  std::string name = {};
};

/// Whatever a node lacks reads as empty or 0, so damage cannot mislead a reader
/// beyond its bounds.
struct Node {
  const Node &operator[](size_t index) const;
  /// In a list of tags and values, the value of this tag.
  const Node &findNumber(uint32_t tag) const;
  template <typename Tag>
  const Node &findTag(Tag tag) const {
    return findNumber(uint32_t(tag));
  }
  size_t size() const { return operands.size(); }

  std::vector<const Node *> operands;
  std::string text;
  /// Of a constant.
  const ProgramType *type = nullptr;
  uint64_t number = 0;
  bool exists = false;
};

class ProgramMetadata {
public:
  /// `part` starts with a program's header.
  llvm::Error read(StringRef part);

  /// The operands of named metadata.
  const Node &operator[](StringRef name) const;

  /// The header's, which has the stage above its low 16 bits.
  uint32_t version = 0;
  /// Whether 16-bit numbers take 32 bits in memory.
  bool hasMinimumPrecision = false;

private:
  friend class MetadataReader;
  std::deque<ProgramType> types;
  std::deque<Node> nodes;
  llvm::StringMap<Node> named;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_REFLECTION_METADATAREADER_H
