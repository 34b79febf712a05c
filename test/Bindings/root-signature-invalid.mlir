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
