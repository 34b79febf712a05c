#!/bin/sh
# Prints a script whose one step is `transform.apply_patterns.hlslres.$2`, in the form `greedy` or `module`.
echo 'module attributes {transform.with_named_sequence} {'
if [ "$1" = greedy ]; then
  echo 'transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {'
  echo "transform.apply_patterns to %root { transform.apply_patterns.hlslres.$2 } : !transform.any_op"
else
  echo 'transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {'
  echo "%new = transform.apply_patterns.hlslres.$2 to %root : (!transform.any_op) -> !transform.any_op"
fi
echo 'transform.yield } }'
