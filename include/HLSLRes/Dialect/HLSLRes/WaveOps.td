// Operations across the lanes of a wave or quad.

#ifndef HLSLRES_DIALECT_HLSLRES_WAVEOPS_TD
#define HLSLRES_DIALECT_HLSLRES_WAVEOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

class HLSLRes_WaveOp<string mnemonic, list<Trait> traits = []>
    : HLSLRes_Op<mnemonic, traits # [HLSLRes_Convergent]>;

// Exchanges each component of `value` between lanes.
class HLSLRes_ExchangeOp<string mnemonic> : HLSLRes_WaveOp<mnemonic,
    [AllTypesMatch<["value", "result"]>, Elementwise, Scalarizable]> {
  let results = (outs HLSLRes_Data:$result);
}

def HLSLRes_WaveIsFirstLaneOp : HLSLRes_WaveOp<"wave.is_first_lane"> {
  let summary = "`WaveIsFirstLane`";
  let arguments = HLSLRes_Unique<>.arguments;
  let results = (outs I1:$result);
  let assemblyFormat = "attr-dict";
}

def HLSLRes_WaveVoteOp : HLSLRes_WaveOp<"wave.vote"> {
  let summary = "`WaveActiveAnyTrue` and `WaveActiveAllTrue`";
  let arguments = HLSLRes_Unique<(ins HLSLRes_WaveVoteAttr:$kind, I1:$condition)>.arguments;
  let results = (outs I1:$result);
  let assemblyFormat = "`` $kind $condition attr-dict";
}

def HLSLRes_WaveAllEqualOp : HLSLRes_WaveOp<"wave.all_equal", [
    Elementwise, Scalarizable,
    TypesMatchWith<"result is i1 in the value's shape", "value", "result",
        "::mlir::hlslres::withScalarType($_self, "
        "::mlir::IntegerType::get($_self.getContext(), 1))">]> {
  let summary = "`WaveActiveAllEqual`, for each component";
  let arguments = HLSLRes_Unique<(ins HLSLRes_Data:$value)>.arguments;
  let results = (outs HLSLRes_Integers:$result);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def HLSLRes_WaveBallotOp : HLSLRes_WaveOp<"wave.ballot"> {
  let summary = "`WaveActiveBallot`";
  let arguments = HLSLRes_Unique<(ins I1:$condition)>.arguments;
  let results = (outs FixedVectorOfLengthAndType<[4], [I32]>:$result);
  let assemblyFormat = "$condition attr-dict `:` type($result)";
}

def HLSLRes_WaveCountBitsOp : HLSLRes_WaveOp<"wave.count_bits"> {
  let summary = "`WaveActiveCountBits` and `WavePrefixCountBits`";
  let arguments = HLSLRes_Unique<(ins I1:$condition, UnitAttr:$prefix)>.arguments;
  let results = (outs I32:$result);
  let assemblyFormat = "(`prefix` $prefix^)? $condition attr-dict";
}

def HLSLRes_WaveReduceOp : HLSLRes_ExchangeOp<"wave.reduce"> {
  let summary = "`WaveActiveSum`, `WavePrefixSum` and their kin";
  let description = [{
    With `prefix` it combines the active lanes below this one.

    - (C1) `fmin` and `fmax` take floats, `sum` and `product` any number, the
      others integers; none takes `i1`.
    - (C2) Only `sum` and `product` have a `prefix` form.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_WaveReductionAttr:$kind, HLSLRes_Data:$value,
                       UnitAttr:$prefix)>.arguments;
  let assemblyFormat = "(`prefix` $prefix^)? `` $kind $value attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def HLSLRes_WaveReadLaneOp : HLSLRes_ExchangeOp<"wave.read_lane"> {
  let summary = "`WaveReadLaneAt`";
  let arguments = HLSLRes_Unique<(ins HLSLRes_Data:$value, I32:$lane)>.arguments;
  let assemblyFormat = "$value `,` $lane attr-dict `:` type($value)";
}

def HLSLRes_WaveReadFirstLaneOp : HLSLRes_ExchangeOp<"wave.read_first_lane"> {
  let summary = "`WaveReadLaneFirst`";
  let arguments = HLSLRes_Unique<(ins HLSLRes_Data:$value)>.arguments;
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def HLSLRes_WaveLaneIndexOp : HLSLRes_WaveOp<"wave.lane_index"> {
  let summary = "`WaveGetLaneIndex`, where tracing a ray may change it";
  let arguments = HLSLRes_Unique<>.arguments;
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
}

def HLSLRes_WaveMatchOp : HLSLRes_WaveOp<"wave.match"> {
  let summary = "`WaveMatch`: the active lanes whose scalar has the same bits";
  let arguments = HLSLRes_Unique<(ins AnyTypeOf<[AnySignlessInteger, AnyFloat]>:$value)>.arguments;
  let results = (outs HLSLRes_LaneMask:$result);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def HLSLRes_WaveMultiPrefixOp : HLSLRes_WaveOp<"wave.multi_prefix",
    [AllTypesMatch<["value", "result"]>]> {
  let summary = "`WaveMultiPrefixSum` and its kin";
  let description = [{
    Combines a scalar over the active lanes of `mask` that are below this one.

    - (C1) `sum` and `product` take a number, and `and`, `or` and `xor` an integer
      that is no `i1`.
  }];
  let arguments = HLSLRes_Unique<(ins HLSLRes_WaveReductionAttr:$kind,
      AnyTypeOf<[AnySignlessInteger, AnyFloat]>:$value, HLSLRes_LaneMask:$mask)>.arguments;
  let results = (outs AnyTypeOf<[AnySignlessInteger, AnyFloat]>:$result);
  let assemblyFormat = "`` $kind $value `,` $mask attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def HLSLRes_QuadReadAcrossOp : HLSLRes_ExchangeOp<"quad.read_across"> {
  let summary = "`QuadReadAcrossX`, `QuadReadAcrossY` and `QuadReadAcrossDiagonal`";
  let arguments = HLSLRes_Unique<(ins HLSLRes_QuadDirectionAttr:$direction, HLSLRes_Data:$value)>.arguments;
  let assemblyFormat = "`` $direction $value attr-dict `:` type($value)";
}

def HLSLRes_QuadReadLaneOp : HLSLRes_ExchangeOp<"quad.read_lane"> {
  let summary = "`QuadReadLaneAt`";
  let arguments = HLSLRes_Unique<(ins HLSLRes_Data:$value, I32:$lane)>.arguments;
  let assemblyFormat = "$value `,` $lane attr-dict `:` type($value)";
}

def HLSLRes_ConvergenceGuardOp : HLSLRes_WaveOp<"convergence_guard"> {
  let summary = "A `true` that no pass may fold";
  let description = [{
    In a control flow graph, the code before a `break` lies outside its loop, so
    lanes would wait for each other before a wave operation there. A branch on
    this value, whose other edge goes back into the loop, keeps that code inside.
  }];
  let arguments = HLSLRes_Unique<>.arguments;
  let results = (outs I1:$result);
  let assemblyFormat = "attr-dict";
}

def HLSLRes_AnchorOp
    : HLSLRes_Op<"anchor", [MemoryEffects<[MemWrite<HLSLRes_Lanes>]>]> {
  let summary = "Keeps its block from being merged or skipped";
  let description = [{
    It does for operations of other dialects what a wave operation does for
    itself. It stands before a call that leads to one, and at the head of a loop
    around a loop that holds one. It becomes no instruction.
  }];
  let arguments = HLSLRes_Unique<>.arguments;
  let assemblyFormat = "attr-dict";
}

#endif // HLSLRES_DIALECT_HLSLRES_WAVEOPS_TD
