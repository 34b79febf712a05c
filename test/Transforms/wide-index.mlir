// RUN: hlslres-opt %s --split-input-file --hlslres-lower-to-cfg --verify-diagnostics

func.func @constant() -> index {
  // expected-error @below {{the index 4294967297 does not fit the 32 bits}}
  %wide = arith.constant 4294967297 : index
  return %wide : index
}

// -----

func.func @cases(%value: index) {
  // expected-error @below {{has the case 1 twice, since an index has 32 bits}}
  scf.index_switch %value
  case 1 { scf.yield }
  case 4294967297 { scf.yield }
  default { scf.yield }
  return
}

// -----

func.func @lanes() -> vector<2xindex> {
  // expected-error @below {{the index -4294967296 does not fit the 32 bits}}
  %wide = arith.constant dense<[1, -4294967296]> : vector<2xindex>
  return %wide : vector<2xindex>
}
