// test/EndToEnd/Language/aggregates.mlir checks the values.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/fold-part.mlir --hlslres-apply-pattern="label=fold-part expect=fire" | FileCheck %s --check-prefix=FOLD-PART
// RUN: hlslres-opt %t/no-fold-part.mlir --hlslres-apply-pattern="label=fold-part expect=decline"
// RUN: hlslres-opt %t/forward-copy.mlir --hlslres-apply-pattern="label=forward-copy expect=fire" | FileCheck %s --check-prefix=FORWARD-COPY
// RUN: hlslres-opt %t/no-forward-copy.mlir --hlslres-apply-pattern="label=forward-copy expect=decline"
// RUN: hlslres-opt %t/indexed.mlir --hlslres-apply-pattern="label=forward-indexed-copy expect=fire" | FileCheck %s --check-prefix=INDEXED
// RUN: hlslres-opt %t/no-indexed.mlir --hlslres-apply-pattern="label=forward-indexed-copy expect=decline"
// RUN: hlslres-opt %t/split-copy.mlir --hlslres-apply-pattern="label=split-copy expect=fire" | FileCheck %s --check-prefix=SPLIT-COPY
// RUN: hlslres-opt %t/no-split-copy.mlir --hlslres-apply-pattern="label=split-copy expect=decline"

//--- fold-part.mlir
// FOLD-PART: hlslres.load %arg0[%arg1, 2]
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.ref<!hlslres.array<3 x !Row>>
!Table = !hlslres.constant_buffer<!hlslres.struct<"Table" {row: !Row}>>
hlslres.resource @Table : !Table register <0>
func.func @f(%v: !Rows, %i: i32) -> i32 {
  %p = hlslres.part %v[%i] : !Rows -> !hlslres.ref<!Row>
  %r = hlslres.load %p[2] : !hlslres.ref<!Row> -> i32
  return %r : i32
}

//--- no-fold-part.mlir
// The root is a whole variable.
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.ref<!hlslres.array<3 x !Row>>
!Table = !hlslres.constant_buffer<!hlslres.struct<"Table" {row: !Row}>>
hlslres.resource @Table : !Table register <0>
func.func @f(%v: !Rows) -> i32 {
  %r = hlslres.load %v[1, 2] : !Rows -> i32
  return %r : i32
}

//--- forward-copy.mlir
// FORWARD-COPY-NOT: load_into
// FORWARD-COPY: hlslres.buffer.load %{{.*}}[0, %arg0]
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.ref<!hlslres.array<3 x !Row>>
!Table = !hlslres.constant_buffer<!hlslres.struct<"Table" {row: !Row}>>
hlslres.resource @Table : !Table register <0>
func.func @f(%x: i32) -> i32 {
  %t = hlslres.handle_from_binding @Table : !Table
  %v = hlslres.variable : !hlslres.ref<!Row>
  hlslres.buffer.load_into %t[0] to %v : !Table to !hlslres.ref<!Row>
  %r = hlslres.load %v[%x] : !hlslres.ref<!Row> -> i32
  return %r : i32
}

//--- no-forward-copy.mlir
// The copy is changed.
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.ref<!hlslres.array<3 x !Row>>
!Table = !hlslres.constant_buffer<!hlslres.struct<"Table" {row: !Row}>>
hlslres.resource @Table : !Table register <0>
func.func @f(%x: i32) -> i32 {
  %t = hlslres.handle_from_binding @Table : !Table
  %v = hlslres.variable : !hlslres.ref<!Row>
  hlslres.buffer.load_into %t[0] to %v : !Table to !hlslres.ref<!Row>
  hlslres.store %x, %v[1] : i32, !hlslres.ref<!Row>
  %r = hlslres.load %v[%x] : !hlslres.ref<!Row> -> i32
  return %r : i32
}

//--- split-copy.mlir
// SPLIT-COPY: %[[LAST:.*]] = hlslres.load %arg0[2, 3]
// SPLIT-COPY-NEXT: hlslres.store %[[LAST]], %arg1[2, 3]
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.ref<!hlslres.array<3 x !Row>>
!Table = !hlslres.constant_buffer<!hlslres.struct<"Table" {row: !Row}>>
hlslres.resource @Table : !Table register <0>
func.func @f(%a: !Rows, %b: !Rows) {
  hlslres.copy %a to %b : !Rows to !Rows
  return
}

//--- no-split-copy.mlir
// A loop cannot be added inside a region.
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.ref<!hlslres.array<3 x !Row>>
!Table = !hlslres.constant_buffer<!hlslres.struct<"Table" {row: !Row}>>
hlslres.resource @Table : !Table register <0>
func.func @f(%c: i1, %a: !Rows, %b: !Rows) {
  scf.if %c {
  hlslres.copy %a to %b : !Rows to !Rows
  }
  return
}

//--- indexed.mlir
// INDEXED: %[[FOUND:.*]] = hlslres.buffer.load %arg0[%arg1, %arg2]
// INDEXED: return %[[FOUND]]
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.structured_buffer<!Row>
func.func @f(%rows: !Rows, %i: i32, %j: i32) -> i32 {
  %first = hlslres.variable : !hlslres.ref<!Row>
  %second = hlslres.variable : !hlslres.ref<!Row>
  hlslres.buffer.load_into %rows[%i] to %first : !Rows to !hlslres.ref<!Row>
  hlslres.copy %first to %second : !hlslres.ref<!Row> to !hlslres.ref<!Row>
  %r = hlslres.load %second[%j] : !hlslres.ref<!Row> -> i32
  return %r : i32
}

//--- no-indexed.mlir
!Row = !hlslres.array<4 x i32>
!Rows = !hlslres.structured_buffer<!Row>
!Writable = !hlslres.structured_buffer<!Row, writable>
func.func @may_change(%rows: !Writable, %i: i32, %j: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<!Row>
  hlslres.buffer.load_into %rows[%i] to %v : !Writable to !hlslres.ref<!Row>
  %r = hlslres.load %v[%j] : !hlslres.ref<!Row> -> i32
  return %r : i32
}
func.func @written_too(%rows: !Rows, %i: i32, %j: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<!Row>
  hlslres.buffer.load_into %rows[%i] to %v : !Rows to !hlslres.ref<!Row>
  hlslres.store %i, %v[2] : i32, !hlslres.ref<!Row>
  %r = hlslres.load %v[%j] : !hlslres.ref<!Row> -> i32
  return %r : i32
}
func.func @from_the_last_round(%rows: !Rows, %j: i32) -> i32 {
  %v = hlslres.variable : !hlslres.ref<!Row>
  cf.br ^head(%j : i32)
^head(%i: i32):
  %r = hlslres.load %v[%j] : !hlslres.ref<!Row> -> i32
  hlslres.buffer.load_into %rows[%i] to %v : !Rows to !hlslres.ref<!Row>
  %again = arith.cmpi ne, %r, %i : i32
  cf.cond_br %again, ^head(%r : i32), ^end
^end:
  return %r : i32
}
