// The checks that every pattern's tests rely on can fail.
// RUN: hlslres-opt --hlslres-list-patterns | FileCheck %s --check-prefix=LIST
// RUN: not hlslres-opt %s --hlslres-apply-pattern=label=nothing 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not hlslres-opt %s --hlslres-apply-pattern="expect=decline label=mark-unused-resource" 2>&1 | FileCheck %s --check-prefix=FIRED
// RUN: not hlslres-opt %s --hlslres-apply-pattern="expect=fire label=erase-dead-global" 2>&1 | FileCheck %s --check-prefix=DECLINED

// A name selects one pattern, and a family all of its own.
// RUN: hlslres-opt %s --hlslres-apply-pattern="expect=fire label=use-power-of-two/arith.muli" | FileCheck %s --check-prefix=ONE
// RUN: hlslres-opt %s --hlslres-apply-pattern="expect=fire label=use-power-of-two" | FileCheck %s --check-prefix=FAMILY
// RUN: hlslres-opt %s --hlslres-apply-pattern="expect=each label=use-power-of-two/arith.muli" | FileCheck %s --check-prefix=ONE
// RUN: not hlslres-opt %s --hlslres-apply-pattern="expect=each label=use-power-of-two" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=EACH --implicit-check-not=error:
// RUN: not hlslres-opt %s --hlslres-apply-pattern="expect=all label=use-power-of-two" 2>&1 | FileCheck %s --check-prefix=MODE

// What runs `with` a pattern does not fire in its place.
// RUN: hlslres-opt %s --hlslres-apply-pattern="expect=decline label=drop-mask with=use-power-of-two" | FileCheck %s --check-prefix=FAMILY
// RUN: not hlslres-opt %s --hlslres-apply-pattern="label=drop-mask with=spirv-wave" 2>&1 | FileCheck %s --check-prefix=WITH

// WITH: error: no pattern of 'hlslres-simplify' has the label 'spirv-wave'
// LIST: erase-dead-global hlslres-remove-dead-resources
// LIST: use-power-of-two hlslres-simplify{{$}}
// LIST-NEXT: use-power-of-two/arith.divui hlslres-simplify use-power-of-two
// ONE: arith.shli
// ONE: arith.divui
// FAMILY: arith.shli
// FAMILY: arith.shrui
// EACH: error: the pattern 'use-power-of-two/arith.remui' did not fire
// MODE: error: 'expect' is 'fire', 'each' or 'decline', not 'all'
// UNKNOWN: error: no pattern has the label 'nothing'
// FIRED: error: the pattern 'mark-unused-resource' fired
// DECLINED: error: the pattern 'erase-dead-global' did not fire
hlslres.resource @Sampler : !hlslres.sampler
func.func @f(%x: i32) -> i32 {
  %four = arith.constant 4 : i32
  %0 = arith.muli %x, %four : i32
  %1 = arith.divui %0, %four : i32
  return %1 : i32
}
