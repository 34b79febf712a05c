// Numbers as jobs write them and as buffers and textures hold them.

#ifndef HLSLRES_LIB_RUNTIME_JOB_VALUES_H
#define HLSLRES_LIB_RUNTIME_JOB_VALUES_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace runner {

/// The type of one number. Its bits travel in the low end of a `uint64_t`.
struct Scalar {
  enum Kind { Unsigned, Signed, Float, Unorm } kind = Unsigned;
  unsigned bits = 32;

  /// Reads a name such as `u32`, `i16`, `f64` or `unorm8`.
  static std::optional<Scalar> fromName(llvm::StringRef name);

  unsigned getBytes() const { return (bits + 7) / 8; }
  bool isInteger() const { return kind == Unsigned || kind == Signed; }

  double toDouble(uint64_t value) const;
  uint64_t fromDouble(double value) const;

  /// A number that starts with `0x` is a bit pattern in every type.
  std::optional<uint64_t> parse(llvm::StringRef text) const;
  std::string print(uint64_t value) const;

  uint64_t load(const char *address) const;
  void store(char *address, uint64_t value) const;
};

/// The type of a texel or a vertex attribute.
struct Format {
  Scalar scalar{Scalar::Float, 32};
  unsigned channels = 4;
  bool isDepth = false;

  /// Reads a name such as `f32`, `unorm8x4` or `depth`.
  static std::optional<Format> fromName(llvm::StringRef name);

  unsigned getBytes() const { return scalar.getBytes() * channels; }
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_JOB_VALUES_H
