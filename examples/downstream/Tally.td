// A dialect for histograms, with one operation that accesses a resource.

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def Tally_Dialect : Dialect {
  let name = "tally";
  let cppNamespace = "::tally";
  let dependentDialects = ["::mlir::hlslres::HLSLResDialect"];
}

def Tally_CountOp : Op<Tally_Dialect, "count",
    [DeclareOpInterfaceMethods<HLSLRes_ResourceAccessOpInterface>]> {
  let summary = "Adds a weight to a bin, safely from any number of threads";
  let arguments = (ins
    Arg<HLSLRes_StructuredBufferType, "", [MemRead, MemWrite]>:$bins,
    I32:$bin, AnyTypeOf<[I32, I64]>:$weight);
  let assemblyFormat = [{
    $bins `[` $bin `]` `,` $weight attr-dict `:` qualified(type($bins)) `,`
    type($weight)
  }];
  let hasVerifier = 1;
}
