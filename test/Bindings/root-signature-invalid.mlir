// RUN: hlslres-opt %s --split-input-file --hlslres-check-root-signature --verify-diagnostics

// The static samplers start past the end.
// expected-error @below {{the root signature of 'main' is malformed}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature [2, 0, 24, 0, 4000, 0]
func.func @main() { return }

// -----

// One table has a sampler and a buffer.
// expected-error @below {{the root signature of 'main' is malformed}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 1, 24, 0, 92, 0, 0, 0, 36, 2, 44, 3, 1, 0, 0, 0, -1, 1, 1, 0, 0, 0, -1]
func.func @main() { return }

// -----

// u0 to u2, and u2 again.
// expected-error @below {{the root signature of 'main' binds a register twice}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 1, 24, 0, 92, 0, 0, 0, 36, 2, 44, 1, 3, 0, 0, 0, -1, 1, 1, 2, 0, 0, -1]
func.func @main() { return }

// -----

// u0 to u2, and u3.
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 1, 24, 0, 92, 0, 0, 0, 36, 2, 44, 1, 3, 0, 0, 0, -1, 1, 1, 3, 0, 0, -1]
func.func @main() { return }

// -----

// expected-error @below {{has version 1.2}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [3, 0, 24, 0, 24, 0]
func.func @main() { return }

// -----

// expected-error @below {{whose mipLODBias is not from -16 to 15.99}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 0, 24, 1, 24, 0, 85, 1, 1, 1, 1107296256, 16, 4, 2, 0, 2139095039, 0, 0, 0]
func.func @main() { return }

// -----

// expected-error @below {{whose maxAnisotropy is above 16}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 0, 24, 1, 24, 0, 85, 1, 1, 1, 0, 17, 4, 2, 0, 2139095039, 0, 0, 0]
func.func @main() { return }

// -----

// expected-error @below {{whose minLOD or maxLOD is no number}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 0, 24, 1, 24, 0, 85, 1, 1, 1, 0, 16, 4, 2, 2143289344, 2139095039, 0, 0, 0]
func.func @main() { return }

// -----

// expected-error @below {{has a descriptor table without a range}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 1, 24, 0, 44, 0, 0, 0, 36, 0, 44]
func.func @main() { return }

// -----

// The offsets of its table pass 32 bits.
// expected-error @below {{is malformed}}
hlslres.entry_point compute @main threads [1, 1, 1] root_signature
  [2, 1, 24, 0, 68, 0, 0, 0, 36, 1, 44, 0, 4, 0, 0, 0, -3]
func.func @main() { return }
