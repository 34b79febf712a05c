// RUN: hlslres-opt %s --split-input-file --transform-interpreter --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %root {
      // expected-error @below {{has no pattern with the label "drop-mask"}}
      transform.apply_patterns.hlslres.scalarize labels ["scalarize-elementwise", "drop-mask"]
    } : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{cannot rewrite the module that holds the script}}
    %0 = transform.apply_patterns.hlslres.inline to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{the target}}
  func.func private @f()
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a 'builtin.module', not a 'func.func'}}
    %0 = transform.apply_patterns.hlslres.inline to %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  module @shader {}
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match attributes {sym_name = "shader"} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{has no pattern with the label "outline"}}
    %0 = transform.apply_patterns.hlslres.inline labels ["outline"] to %m : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  module @shader {}
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match attributes {sym_name = "shader"} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{needs the pattern set 'tally', which is not registered}}
    %0 = transform.apply_patterns.hlslres.set "tally" to %m : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  module @shader {
    hlslres.entry_point compute @main threads [1, 1, 1]
    func.func @main() {
      %x = arith.constant 1.0 : f64
      // expected-error @below {{cannot compile 'math.sin' to SPIR-V}}
      %0 = math.sin %x : f64
      return
    }
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match attributes {sym_name = "shader"} in %root : (!transform.any_op) -> !transform.any_op
    %0 = transform.apply_patterns.hlslres.convert_hlslres_to_spirv to %m : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
