// The checks that every pattern's tests rely on can fail.
// RUN: hlslres-opt --hlslres-list-patterns | FileCheck %s --check-prefix=LIST
// RUN: not hlslres-opt %s --hlslres-apply-pattern=label=nothing 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not hlslres-opt %s --hlslres-apply-pattern="expect=decline label=mark-unused-resource" 2>&1 | FileCheck %s --check-prefix=FIRED
// RUN: not hlslres-opt %s --hlslres-apply-pattern="expect=fire label=erase-dead-global" 2>&1 | FileCheck %s --check-prefix=DECLINED

// LIST: erase-dead-global hlslres-remove-dead-resources
// UNKNOWN: error: no pattern has the label 'nothing'
// FIRED: error: the pattern 'mark-unused-resource' fired
// DECLINED: error: the pattern 'erase-dead-global' did not fire
hlslres.resource @Sampler : !hlslres.sampler
