// Parts and copies of structs, arrays and matrices.

#ifndef HLSLRES_DIALECT_HLSLRES_AGGREGATEOPS_TD
#define HLSLRES_DIALECT_HLSLRES_AGGREGATEOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_PartOp : HLSLRes_Op<"part", [Pure, HLSLRes_PathOpInterface]> {
  let summary = "Returns a reference to a part of a variable";
  let description = [{
    It serves to pass a member or an element to a function, or to copy one.
    Steps and constraints are those of `hlslres.buffer.load`, and:

    - (C3) The result has the root's space.

    ```mlir
    !Rows = !hlslres.array<8 x !hlslres.array<2 x f32>>
    func.func @second(%rows: !hlslres.ref<!Rows>, %i: i32) -> f32 {
      %row = hlslres.part %rows[%i]
          : !hlslres.ref<!Rows> -> !hlslres.ref<!hlslres.array<2 x f32>>
      %0 = hlslres.load %row[1] : !hlslres.ref<!hlslres.array<2 x f32>> -> f32
      return %0 : f32
    }
    ```
  }];
  let arguments = !con((ins HLSLRes_RefType:$root), HLSLRes_PathArguments);
  let results = (outs HLSLRes_RefType:$result);
  let assemblyFormat = "$root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` qualified(type($root)) `->` qualified(type($result))";
  let builders = [HLSLRes_PathBuilder<(ins "RefType":$type), (ins),
                                      "type, root, indices, steps">];
  let hasVerifier = 1;
}

def HLSLRes_CopyOp : HLSLRes_Op<"copy"> {
  let summary = "Copies a whole variable or part to another";
  let description = "- (C1) Both references are to one type.";
  let arguments = (ins Arg<HLSLRes_RefType, "", [MemRead]>:$source,
                       Arg<HLSLRes_RefType, "", [MemWrite]>:$target);
  let assemblyFormat = [{
    $source `to` $target attr-dict `:` qualified(type($source)) `to`
    qualified(type($target))
  }];
  let hasVerifier = 1;
}

def HLSLRes_BufferLoadIntoOp : HLSLRes_AccessOp<"buffer.load_into",
    "Access::Read", [HLSLRes_PathOpInterface]> {
  let summary = "Copies a part of a buffer to a variable";
  let description = [{
    The path is as for `hlslres.buffer.load`, and ends at the variable's type.

    - (C3) The buffer is a structured or a constant one.
  }];
  let arguments = !con((ins HLSLRes_Buffer:$root), HLSLRes_PathArguments,
                       (ins HLSLRes_RefType:$target));
  let assemblyFormat = "$root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "`to` $target attr-dict `:` type($root) `to` qualified(type($target))";
}

def HLSLRes_BufferStoreFromOp : HLSLRes_AccessOp<"buffer.store_from",
    "Access::Write", [HLSLRes_PathOpInterface]> {
  let summary = "Copies a variable to a part of a buffer";
  let description = "As `hlslres.buffer.load_into`, to a `writable` buffer.";
  let arguments = !con((ins HLSLRes_RefType:$source, HLSLRes_Buffer:$root),
                       HLSLRes_PathArguments);
  let assemblyFormat = "$source `to` $root"
      # " `` custom<DynamicIndexList>($indices, $static_path) "
      # "attr-dict `:` qualified(type($source)) `to` type($root)";
}

#endif // HLSLRES_DIALECT_HLSLRES_AGGREGATEOPS_TD
