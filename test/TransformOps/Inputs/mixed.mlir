// Mixes a filtered set with one of MLIR's, and goes on with the handle that a whole-module set gives.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %module = transform.apply_patterns.hlslres.remove_dead_resources labels ["mark-unused-resource"] to %root
        : (!transform.any_op) -> !transform.any_op
    %function = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.hlslres.expand_math labels ["expand-math-formula/math.sincos", "expand-math-precise"]
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}
