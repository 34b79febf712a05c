// Matrices that a wave holds and multiplies together.

#ifndef HLSLRES_DIALECT_HLSLRES_WAVEMATRIXOPS_TD
#define HLSLRES_DIALECT_HLSLRES_WAVEMATRIXOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

class HLSLRes_WaveMatrixOp<string mnemonic, list<Trait> traits = []>
    : HLSLRes_Op<"wave_matrix." # mnemonic, traits>;

// A single `i8` travels in the low byte of an `i32`.
class HLSLRes_ElementOf<string matrix, string element>
    : TypesMatchWith<element # " is an element of " # matrix, matrix, element,
                     "::llvm::cast<WaveMatrixType>($_self).getScalarType()">;

class HLSLRes_WaveMatrixAccessOp<string mnemonic, string access>
    : HLSLRes_WaveMatrixOp<mnemonic, [HLSLRes_ResourceAccessOpInterface,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  dag place = (ins AnyTypeOf<[HLSLRes_StructuredBufferType, HLSLRes_RefType]>:$root,
                   I32:$offset, I32Attr:$stride, UnitAttr:$column_major);
  string placeFormat = [{
    $root `[` $offset `]` `stride` $stride (`column_major` $column_major^)?
    attr-dict `:` type($root) `,` qualified(type($matrix))
  }];
  let extraClassDeclaration =
      "Access getAccess(::mlir::OpOperand &) { return Access::" # access # "; }";
  let hasVerifier = 1;
}

def HLSLRes_WaveMatrixLoadOp : HLSLRes_WaveMatrixAccessOp<"load", "Read"> {
  let summary = "Reads a matrix from a buffer or from `groupshared` memory";
  let description = [{
    The first element lies at `offset`, and each row, or with `column_major`
    each column, `stride` further. Both count elements of the matrix.

    As for every access or product of wave matrices, all lanes of the wave must
    run it together, with the same operands.

    - (C1) The root is a structured buffer or a `groupshared` array, of the
      matrix's elements or of `i32`. Such a word holds the bits of one element;
      in a buffer, of as many as fit.

    ```mlir
    !Tile = !hlslres.wave_matrix<8, 8, f16, left>
    func.func @tile(%a: !hlslres.structured_buffer<f16>, %at: i32) -> !Tile {
      %0 = hlslres.wave_matrix.load %a[%at] stride 64
          : !hlslres.structured_buffer<f16>, !Tile
      return %0 : !Tile
    }
    ```
  }];
  let arguments = HLSLRes_Unique<place>.arguments;
  let results = (outs HLSLRes_WaveMatrixType:$matrix);
  let assemblyFormat = placeFormat;
}

def HLSLRes_WaveMatrixStoreOp : HLSLRes_WaveMatrixAccessOp<"store", "Write"> {
  let summary = "Writes a matrix where `hlslres.wave_matrix.load` would read it";
  let description = "- (C2) A buffer is `writable`.";
  let arguments =
      HLSLRes_Unique<!con((ins HLSLRes_WaveMatrixType:$matrix), place)>.arguments;
  let assemblyFormat = "$matrix `,` " # placeFormat;
}

def HLSLRes_WaveMatrixMultiplyOp : HLSLRes_WaveMatrixOp<"multiply",
    [HLSLRes_Convergent, AllTypesMatch<["sum", "result"]>]> {
  let summary = "Adds the product of two matrices to a third";
  let description = [{
    The order and the precision of its steps are the target's. Integers are
    unsigned unless they are marked.

    - (C1) The operands are a `left`, a `right` and an `accumulator` matrix, of
      M by K, K by N and M by N elements.
    - (C2) They are all of floats or all of integers.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_WaveMatrixType:$lhs,
      HLSLRes_WaveMatrixType:$rhs, HLSLRes_WaveMatrixType:$sum,
      UnitAttr:$lhs_signed, UnitAttr:$rhs_signed)>.arguments;
  let results = (outs HLSLRes_WaveMatrixType:$result);
  let assemblyFormat = [{
    $lhs (`signed` $lhs_signed^)? `,` $rhs (`signed` $rhs_signed^)? `,` $sum
    attr-dict `:` qualified(type($lhs)) `,` qualified(type($rhs)) `,`
    qualified(type($sum))
  }];
  let hasVerifier = 1;
}

def HLSLRes_WaveMatrixSplatOp : HLSLRes_WaveMatrixOp<"splat",
    [Pure, HLSLRes_ElementOf<"result", "value">]> {
  let summary = "A matrix whose elements are all one value";
  let arguments = (ins HLSLRes_Data:$value);
  let results = (outs HLSLRes_WaveMatrixType:$result);
  let assemblyFormat = "$value attr-dict `:` qualified(type($result))";
}

def HLSLRes_WaveMatrixElementwiseOp : HLSLRes_WaveMatrixOp<"elementwise",
    [NoMemoryEffect, SameOperandsAndResultType]> {
  let summary = "Combines two matrices element by element";
  let description = [{
    `divide` takes integers as signed. `fmin` and `fmax` give a NaN where either
    element is one.

    - (C1) `fmin` and `fmax` take floats, `udivide` integers.
  }];
  let arguments = (ins HLSLRes_MatrixArithmeticAttr:$kind,
                       HLSLRes_WaveMatrixType:$lhs, HLSLRes_WaveMatrixType:$rhs);
  let results = (outs HLSLRes_WaveMatrixType:$result);
  let assemblyFormat = "`` $kind $lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let hasVerifier = 1;
}

def HLSLRes_WaveMatrixConvertOp : HLSLRes_WaveMatrixOp<"convert", [NoMemoryEffect]> {
  let summary = "Gives a matrix of floats another width";
  let description = "- (C1) The two types differ in that width alone.";
  let arguments = (ins HLSLRes_WaveMatrixType:$value);
  let results = (outs HLSLRes_WaveMatrixType:$result);
  let assemblyFormat =
      "$value attr-dict `:` qualified(type($value)) `->` qualified(type($result))";
  let hasVerifier = 1;
}

def HLSLRes_WaveMatrixExtractOp : HLSLRes_WaveMatrixOp<"extract",
    [NoMemoryEffect, HLSLRes_ElementOf<"matrix", "result">]> {
  let summary = "One of the elements that this lane holds";
  let arguments = (ins HLSLRes_WaveMatrixType:$matrix, I32:$index);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = "$matrix `[` $index `]` attr-dict `:` qualified(type($matrix))";
}

def HLSLRes_WaveMatrixInsertOp : HLSLRes_WaveMatrixOp<"insert", [NoMemoryEffect,
    AllTypesMatch<["matrix", "result"]>, HLSLRes_ElementOf<"matrix", "value">]> {
  let summary = "Replaces one of the elements that this lane holds";
  let arguments = (ins HLSLRes_Data:$value, HLSLRes_WaveMatrixType:$matrix, I32:$index);
  let results = (outs HLSLRes_WaveMatrixType:$result);
  let assemblyFormat =
      "$value `,` $matrix `[` $index `]` attr-dict `:` qualified(type($matrix))";
}

#endif // HLSLRES_DIALECT_HLSLRES_WAVEMATRIXOPS_TD
