// Everything that steers the choice of binding numbers.

#ifndef HLSLRES_BINDINGS_OPTIONS_H
#define HLSLRES_BINDINGS_OPTIONS_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "llvm/Support/Error.h"

#include <map>

namespace mlir::hlslres {

enum class BindingPolicy {
  /// As LLVM's back ends: dead resources take no place.
  LLVM,
  /// Exactly DXC's numbers.
  DXC,
  /// Every declaration and counter keeps its place, used or not.
  Declared,
  /// As `Declared`, with one number and space for both APIs.
  Portable,
};

/// A register in a space, or a binding in a descriptor set.
struct Slot {
  uint32_t space = 0;
  uint32_t number = 0;

  bool operator==(const Slot &other) const {
    return space == other.space && number == other.number;
  }
  bool operator!=(const Slot &other) const { return !(*this == other); }
};

struct BindingOptions {
  BindingPolicy policy = BindingPolicy::LLVM;
  /// -auto-binding-space
  std::optional<uint32_t> defaultSpace;
  /// -flegacy-resource-reservation
  bool reserveUnusedRegisters = false;
  /// -fvk-{b,s,t,u}-shift, by class and set. No set stands for `all`.
  std::map<std::pair<ResourceClass, std::optional<uint32_t>>, uint32_t> shifts;
  /// -fvk-auto-shift-bindings
  bool shiftImplicit = false;
  /// -fvk-bind-register, by class, space and register.
  std::map<std::tuple<ResourceClass, uint32_t, uint32_t>, Slot> registerMap;
  /// -fvk-bind-globals
  std::optional<Slot> globals;
  /// -fvk-bind-resource-heap, -fvk-bind-sampler-heap and -fvk-bind-counter-heap
  std::optional<Slot> resourceHeap, samplerHeap, counterHeap;
  /// -fspv-preserve-bindings
  bool preserveUnused = false;
  /// -fspv-flatten-resource-arrays
  bool flattenArrays = false;
  /// Says why each resource got its binding.
  bool remarks = false;
  /// --embed-root-signature
  bool embedRootSignature = false;

  /// -Wbinding-overlap, -Wlost-bindings and -Wnon-uniform-index
  bool warnOverlap = true;
  bool warnLostBindings = true;
  bool warnNonUniformIndex = true;
  /// -Wlayout-mismatch or -Wno-layout-mismatch
  std::optional<bool> warnLayoutMismatch;
  /// -Werror=layout-mismatch, which the driver adds when it builds both
  /// targets. -Wno-layout-mismatch overrides it.
  bool refuseLayoutMismatch = false;

  /// The flags that have been applied, so that a pass can print its options.
  std::string spelling;

  /// Whether both would choose the same numbers.
  bool assignsLike(const BindingOptions &other) const;

  /// Applies flags and values that spaces separate, as on a command line.
  llvm::Error applyFlags(StringRef flags);
};

struct BindingFlag {
  StringLiteral spelling;
  /// A word for each value that follows the flag.
  StringLiteral values;
  StringLiteral help;
  llvm::Error (*set)(BindingOptions &options, ArrayRef<StringRef> values);

  /// Calls `set`, and names the flag in any error.
  llvm::Error apply(BindingOptions &options, ArrayRef<StringRef> values) const;
  size_t getNumValues() const {
    return values.empty() ? 0 : values.count(' ') + 1;
  }
};

/// The command-line spellings of `BindingOptions`.
ArrayRef<BindingFlag> getBindingFlags();

} // namespace mlir::hlslres

#endif // HLSLRES_BINDINGS_OPTIONS_H
