// What the JSON of -Fre says of a shader's resources and stage variables.

#ifndef HLSLRES_TWIN_REFLECTION_H
#define HLSLRES_TWIN_REFLECTION_H

#include "Runtime/DXIL/Shader.h"

namespace twin {

using namespace runner;

/// A scalar, vector or matrix, or an array of them.
struct NumericType {
  /// Takes what it does not know, such as an enumeration, for a `uint`.
  static NumericType parse(llvm::StringRef text);

  /// As a buffer holds it.
  Scalar scalar;
  bool isBool = false;
  /// How a matrix is stored: a number of vectors with `width` components.
  uint32_t vectors = 1, width = 1;
  uint32_t elements = 1;
};

/// One number in an element of a buffer.
struct Leaf {
  /// It is the same in every layout, and so names the number.
  std::string path;
  uint32_t offset;
  Scalar type;
  enum Range { Usual, Bool, BitFields } range = Usual;
};

/// A resource or an array of them, or one way to view the descriptor heap.
struct Declaration {
  /// Describes the resource of a handle, as far as DXIL tells.
  static Declaration fromHandle(const Range &range, bool isFromHeap);

  /// It has no data.
  Resource prototype;
  /// Equal for the declarations that hold the same data on both targets.
  std::string identity;
  /// 0 is unbounded.
  uint32_t count = 1;
  bool isHeap = false, compares = false;
  /// Whether `stride` is the whole size, as of a `cbuffer` or a `tbuffer`.
  bool isSingle = false;
  uint32_t stride = 0;
  /// A texel of three channels is stored with four.
  uint32_t channels = 4;
  std::vector<Leaf> leaves;
};

struct StageVariable {
  std::string semantic;
  uint32_t semanticIndex;
  NumericType type;
  std::optional<uint32_t> location;
};

struct Reflection {
  /// `api` is `d3d12` or `vulkan`.
  Reflection(llvm::StringRef path, llvm::StringRef api);

  const Declaration *find(llvm::StringRef identity) const;

  std::vector<Declaration> declarations;
  /// Those that the first entry point uses.
  std::vector<StageVariable> inputs, outputs;
};

} // namespace twin

#endif // HLSLRES_TWIN_REFLECTION_H
