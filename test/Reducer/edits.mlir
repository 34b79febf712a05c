// Each case keeps one operation, which lies behind something that must go.
// DEFINE: %{keep} = hlslres-reduce %s --hlslres-shrink='test=%S/Inputs/mentions.sh test-arg='
// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{cf\.|arith\.select}}' --check-prefix

// RUN: %{keep}hlslres.barrier | %{check}=CASE
// CASE: func.func @middle_case
// CASE-NEXT: hlslres.barrier
// CASE-NEXT: return
func.func @middle_case(%i: i32) {
  cf.switch %i : i32, [default: ^end, 1: ^wanted, 2: ^other]
^wanted:
  hlslres.barrier group_memory
  cf.br ^end
^other:
  return
^end:
  return
}

// RUN: %{keep}hlslres.discard | %{check}=REGION
// REGION: func.func @regions
// REGION: hlslres.discard
func.func @regions(%c: i1, %n: i32) {
  scf.for %i = %n to %n step %n : i32 {
    scf.if %c {
    } else {
      %odd = arith.trunci %i : i32 to i1
      hlslres.discard %odd
    }
  }
  return
}

// RUN: %{keep}hlslres.buffer.size | %{check}=HANDLE
// HANDLE-COUNT-1: hlslres.resource
// HANDLE-NEXT: func.func @choice
// HANDLE-NEXT: %[[HANDLE:.*]] = hlslres.handle_from_implicit_binding
// HANDLE-NEXT: hlslres.buffer.size %[[HANDLE]]
hlslres.resource @A : !hlslres.raw_buffer
hlslres.resource @B : !hlslres.raw_buffer
func.func @choice(%c: i1) {
  %a = hlslres.handle_from_implicit_binding @A : !hlslres.raw_buffer
  %b = hlslres.handle_from_implicit_binding @B : !hlslres.raw_buffer
  %chosen = arith.select %c, %a, %b : !hlslres.raw_buffer
  %size = hlslres.buffer.size %chosen : !hlslres.raw_buffer
  return
}

// MLIR's own reducers run too, and can call our passes.
// RUN: hlslres-reduce %s --reduction-tree="test=%S/Inputs/mentions.sh test-arg=@regions" 2> /dev/null \
// RUN:   | FileCheck %s --check-prefix=TREE --implicit-check-not=@choice
// TREE: func.func @regions
// RUN: hlslres-reduce %s --opt-reduction-pass="opt-pass=hlslres-simplify test=%S/Inputs/mentions.sh test-arg=@regions" \
// RUN:   | FileCheck %s --check-prefix=PASS --implicit-check-not=hlslres.buffer.size
// PASS: func.func @choice
