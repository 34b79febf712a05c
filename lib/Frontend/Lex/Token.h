// The words and signs that are left after preprocessing.

#ifndef HLSLRES_LIB_FRONTEND_LEX_TOKEN_H
#define HLSLRES_LIB_FRONTEND_LEX_TOKEN_H

#include "mlir/Support/LLVM.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::hlslres::frontend {

namespace tok = clang::tok;
LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// The number of a token. Positions are ordered as the source is read.
using Position = uint32_t;

// clang-format off
enum class Keyword : uint8_t {
  None, Break, Case, CBuffer, Class, Continue, Decltype, Default, Discard, Do, Else, Enum,
  False, For, If, Interface, Namespace, Operator, PackOffset, Register, Return,
  SamplerBlock, Sizeof, StaticAssert, Struct, Switch, TBuffer, Technique,
  Template, This, True, Typename, Using, While,
  /// One of `Specifiers`.
  Specifier,
  /// A word of C++ that HLSL keeps from being a name.
  Reserved,
};

/// The words that may stand beside a type in a declaration.
enum class Specifiers : uint64_t {
  None = 0,
  Const = 1 << 0, Static = 1 << 1, Extern = 1 << 2, Uniform = 1 << 3,
  Groupshared = 1 << 4, Volatile = 1 << 5, Precise = 1 << 6, Inline = 1 << 7,
  Export = 1 << 8, Typedef = 1 << 9, In = 1 << 10, Out = 1 << 11,
  RowMajor = 1 << 12, ColumnMajor = 1 << 13, Unorm = 1 << 14, Snorm = 1 << 15,
  Coherent = 1 << 16, Unsigned = 1 << 17, Linear = 1 << 18, Centroid = 1 << 19,
  NoInterpolation = 1 << 20, NoPerspective = 1 << 21, Sample = 1 << 22,
  /// `shared` and `center`, which change nothing.
  Idle = 1 << 23,
  /// What a geometry shader takes, in the order of `Primitive`.
  Point = 1 << 24, Line = 1 << 25, Triangle = 1 << 26, LineAdjacent = 1 << 27,
  TriangleAdjacent = 1 << 28,
  /// What a mesh shader exchanges.
  Indices = 1 << 29, Vertices = 1 << 30, Primitives = 1ULL << 31, Payload = 1ULL << 32,
  LLVM_MARK_AS_BITMASK_ENUM(Payload)
};
// clang-format on

inline bool hasAny(Specifiers all, Specifiers wanted) {
  return (all & wanted) != Specifiers::None;
}

/// A spelling, which exists once: two names are equal if their addresses are.
struct Word {
  StringRef text;
  Keyword keyword = Keyword::None;
  /// Without the keyword `Specifier`, the word may also be a name.
  Specifiers specifier = Specifiers::None;
  /// Counts the words from 0, so that a table of them needs no hashing.
  uint32_t number = 0;
  /// Of the text, and so the same in every compile.
  uint32_t hash = 0;
};

struct Token {
  /// Every word is an `identifier`.
  tok::TokenKind kind;
  /// Clang's encoding of a location.
  uint32_t source;
  /// Null for a sign.
  const Word *word;

  bool is(Keyword keyword) const {
    return kind == tok::identifier && word->keyword == keyword;
  }
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_TOKEN_H
