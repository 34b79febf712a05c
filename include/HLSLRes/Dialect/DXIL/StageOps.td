// dx.op calls that talk to the pipeline or to other lanes.

#ifndef HLSLRES_DIALECT_DXIL_STAGEOPS_TD
#define HLSLRES_DIALECT_DXIL_STAGEOPS_TD

include "HLSLRes/Dialect/DXIL/MathOps.td"

class DXIL_SignatureOp<string mnemonic, int opcode, string opClass, string kind,
                       string doc, DXIL_Behaviour behaviour, dag rest>
    : DXIL_Op<mnemonic, opcode, opClass, behaviour> {
  let summary = doc;
  let overloads = "f16 f32 i16 i32";
  let signature = kind;
  let arguments = !con((ins I32:$id, I32:$row, I8:$column), rest);
}

class DXIL_SignatureLoadOp<string mnemonic, int opcode, string opClass,
                           string kind, string doc, dag rest = (ins)>
    : DXIL_SignatureOp<mnemonic, opcode, opClass, kind, doc, DXIL_Pure, rest> {
  let results = (outs DXIL_Scalar:$result);
}

class DXIL_SignatureStoreOp<string mnemonic, int opcode, string opClass,
                            string kind, string doc, dag rest = (ins)>
    : DXIL_SignatureOp<mnemonic, opcode, opClass, kind, doc, DXIL_Writes,
                       !con((ins DXIL_Scalar:$value), rest)> {
  let overloadOperand = 3;
}

def DXIL_LoadInputOp : DXIL_SignatureLoadOp<"load_input", 4, "loadInput", "Input",
    "Reads a component of a signature element", (ins I32:$vertex)>;
def DXIL_StoreOutputOp : DXIL_SignatureStoreOp<"store_output", 5, "storeOutput",
    "Output", "Writes a component of a signature element">;

let stages = DXIL_InPixel in {
  let overloads = "f16 f32" in {
    def DXIL_EvalSnappedOp : DXIL_SignatureLoadOp<"eval_snapped", 87, "evalSnapped",
        "Input", "`EvaluateAttributeSnapped`", (ins I32:$offset_x, I32:$offset_y)>;
    def DXIL_EvalSampleOp : DXIL_SignatureLoadOp<"eval_sample", 88,
        "evalSampleIndex", "Input", "`EvaluateAttributeAtSample`", (ins I32:$sample)>;
    def DXIL_EvalCentroidOp : DXIL_SignatureLoadOp<"eval_centroid", 89,
        "evalCentroid", "Input", "`EvaluateAttributeCentroid`">;
  }
  let minor = 1, flag = "Barycentrics" in
  def DXIL_AttributeAtVertexOp : DXIL_SignatureLoadOp<"attribute_at_vertex", 137,
      "attributeAtVertex", "Input", "`GetAttributeAtVertex`", (ins I8:$vertex)>;
}

class DXIL_SystemValueOp<string mnemonic, int opcode, string opClass, string doc>
    : DXIL_Op<mnemonic, opcode, opClass, DXIL_Pure> {
  let summary = doc;
  let overloads = "i32";
  let results = (outs I32:$result);
}

let stages = DXIL_InPixel in {
  def DXIL_DiscardOp : DXIL_Op<"discard", 82, "discard", DXIL_Writes> {
    let summary = "Drops the pixel if the condition holds";
    let arguments = (ins I1:$condition);
  }
  def DXIL_SampleIndexOp
      : DXIL_SystemValueOp<"sample_index", 90, "sampleIndex", "`SV_SampleIndex`">;
  def DXIL_CoverageOp
      : DXIL_SystemValueOp<"coverage", 91, "coverage", "`SV_Coverage`">;
  let flag = "InnerCoverage" in
  def DXIL_InnerCoverageOp : DXIL_SystemValueOp<"inner_coverage", 92,
      "innerCoverage", "`SV_InnerCoverage`">;
  def DXIL_TargetSamplePositionOp : DXIL_Op<"target_sample_position", 76,
      "renderTargetGetSamplePosition", DXIL_ReadsConstant> {
    let summary = "`GetRenderTargetSamplePosition`";
    let arguments = (ins I32:$sample);
    let results = (outs DXIL_Struct<"SamplePos">:$result);
  }
  def DXIL_TargetSampleCountOp : DXIL_Op<"target_sample_count", 77,
      "renderTargetGetSampleCount", DXIL_ReadsConstant> {
    let summary = "`GetRenderTargetSampleCount`";
    let results = (outs I32:$result);
  }
}

let minor = 6 in
def DXIL_IsHelperLaneOp : DXIL_Op<"is_helper_lane", 221, "isHelperLane", DXIL_Reads> {
  let summary = "`IsHelperLane`";
  let overloads = "i1";
  let results = (outs I1:$result);
}

let minor = 1, stages = DXIL_Stages<[0, 1, 2, 3, 4, 13]>.mask, flag = "ViewID" in
def DXIL_ViewIdOp : DXIL_SystemValueOp<"view_id", 138, "viewID", "`SV_ViewID`">;

let minor = 8, stages = DXIL_InVertex, flag = "ExtendedCommandInfo" in {
  def DXIL_StartVertexOp : DXIL_SystemValueOp<"start_vertex", 256,
      "startVertexLocation", "`SV_StartVertexLocation`">;
  def DXIL_StartInstanceOp : DXIL_SystemValueOp<"start_instance", 257,
      "startInstanceLocation", "`SV_StartInstanceLocation`">;
}

let stages = DXIL_InGroups in {
  let arguments = (ins I32:$component) in {
    def DXIL_ThreadIdOp : DXIL_SystemValueOp<"thread_id", 93, "threadId",
        "`SV_DispatchThreadID`">;
    def DXIL_GroupIdOp
        : DXIL_SystemValueOp<"group_id", 94, "groupId", "`SV_GroupID`">;
    def DXIL_ThreadIdInGroupOp : DXIL_SystemValueOp<"thread_id_in_group", 95,
        "threadIdInGroup", "`SV_GroupThreadID`">;
  }
  def DXIL_GroupIndexOp : DXIL_SystemValueOp<"group_index", 96,
      "flattenedThreadIdInGroup", "`SV_GroupIndex`">;
}

def DXIL_BarrierOp : DXIL_Op<"barrier", 80, "barrier", DXIL_Waits> {
  let summary = "Waits (1) and fences resources (2; 4 within the group) or groupshared memory (8)";
  let arguments = HLSLRes_Unique<(ins I32:$mode)>.arguments;
}

class DXIL_DerivativeOp<string mnemonic, int opcode, string doc>
    : DXIL_SameTypeOp<mnemonic, opcode, "unary", "f16 f32", doc, DXIL_Derives> {
  let stages = DXIL_InQuads;
  let derives = 1;
  let arguments = HLSLRes_Unique<(ins DXIL_Scalar:$value)>.arguments;
}

def DXIL_DdxCoarseOp : DXIL_DerivativeOp<"ddx_coarse", 83, "`ddx_coarse`">;
def DXIL_DdyCoarseOp : DXIL_DerivativeOp<"ddy_coarse", 84, "`ddy_coarse`">;
def DXIL_DdxFineOp : DXIL_DerivativeOp<"ddx_fine", 85, "`ddx_fine`">;
def DXIL_DdyFineOp : DXIL_DerivativeOp<"ddy_fine", 86, "`ddy_fine`">;

class DXIL_WaveOp<string mnemonic, int opcode, string opClass, string doc,
                  dag operands, Type result,
                  DXIL_Behaviour behaviour = DXIL_Exchanges,
                  list<Trait> traits = []>
    : DXIL_Op<mnemonic, opcode, opClass, behaviour, traits> {
  let summary = doc;
  let flag = "WaveOps";
  let arguments = DXIL_Arguments<operands, behaviour>.arguments;
  let results = (outs result:$result);
}

def DXIL_WaveIsFirstLaneOp : DXIL_WaveOp<"wave_is_first_lane", 110,
    "waveIsFirstLane", "`WaveIsFirstLane`", (ins), I1>;
def DXIL_WaveLaneIndexOp : DXIL_WaveOp<"wave_lane_index", 111,
    "waveGetLaneIndex", "`WaveGetLaneIndex`", (ins), I32, DXIL_Reads>;
def DXIL_WaveLaneCountOp : DXIL_WaveOp<"wave_lane_count", 112,
    "waveGetLaneCount", "`WaveGetLaneCount`", (ins), I32, DXIL_Pure>;
def DXIL_WaveAnyTrueOp : DXIL_WaveOp<"wave_any_true", 113, "waveAnyTrue",
    "`WaveActiveAnyTrue`", (ins I1:$condition), I1>;
def DXIL_WaveAllTrueOp : DXIL_WaveOp<"wave_all_true", 114, "waveAllTrue",
    "`WaveActiveAllTrue`", (ins I1:$condition), I1>;
def DXIL_WaveBallotOp : DXIL_WaveOp<"wave_ballot", 116, "waveActiveBallot",
    "`WaveActiveBallot`", (ins I1:$condition), DXIL_Struct<"fouri32">>;
def DXIL_WaveCountBitsOp : DXIL_WaveOp<"wave_count_bits", 135, "waveAllOp",
    "`WaveActiveCountBits`", (ins I1:$condition), I32>;
def DXIL_WavePrefixCountBitsOp : DXIL_WaveOp<"wave_prefix_count_bits", 136,
    "wavePrefixOp", "`WavePrefixCountBits`", (ins I1:$condition), I32>;

defvar DXIL_AnyLane = "f16 f32 f64 i1 i16 i32 i64";

let overloads = DXIL_AnyLane, overloadOperand = 0 in
def DXIL_WaveAllEqualOp : DXIL_WaveOp<"wave_all_equal", 115, "waveActiveAllEqual",
    "`WaveActiveAllEqual`", (ins DXIL_Scalar:$value), I1>;

class DXIL_ExchangeOp<string mnemonic, int opcode, string opClass, string doc,
                      dag rest>
    : DXIL_WaveOp<mnemonic, opcode, opClass, doc,
                  !con((ins DXIL_Scalar:$value), rest), DXIL_Scalar,
                  DXIL_Exchanges, [AllTypesMatch<["value", "result"]>]> {
  let overloads = DXIL_AnyLane;
}

def DXIL_WaveReadLaneOp : DXIL_ExchangeOp<"wave_read_lane", 117,
    "waveReadLaneAt", "`WaveReadLaneAt`", (ins I32:$lane)>;
def DXIL_WaveReadFirstLaneOp : DXIL_ExchangeOp<"wave_read_first_lane", 118,
    "waveReadLaneFirst", "`WaveReadLaneFirst`", (ins)>;
def DXIL_WaveActiveOp : DXIL_ExchangeOp<"wave_active_op", 119, "waveActiveOp",
    "Sum (0), product (1), minimum (2) or maximum (3) of the active lanes",
    (ins I8:$kind, I8:$is_unsigned)>;
let overloads = "i1 i16 i32 i64" in
def DXIL_WaveActiveBitOp : DXIL_ExchangeOp<"wave_active_bit", 120, "waveActiveBit",
    "And (0), or (1) or xor (2) of the active lanes", (ins I8:$kind)>;
let overloads = "f16 f32 f64 i16 i32 i64" in
def DXIL_WavePrefixOp : DXIL_ExchangeOp<"wave_prefix_op", 121, "wavePrefixOp",
    "Sum (0) or product (1) of the active lanes below this one",
    (ins I8:$kind, I8:$is_unsigned)>;

let minor = 5 in {
  let overloads = "f16 f32 f64 i16 i32 i64" in {
    let overloadOperand = 0 in
    def DXIL_WaveMatchOp : DXIL_WaveOp<"wave_match", 165, "waveMatch", "`WaveMatch`",
        (ins DXIL_Scalar:$value), DXIL_Struct<"fouri32">>;
    def DXIL_WaveMultiPrefixOp : DXIL_ExchangeOp<"wave_multi_prefix_op", 166,
        "waveMultiPrefixOp",
        "Sum (0), and (1), or (2), xor (3) or product (4) of a mask's lanes below this one",
        (ins I32:$mask0, I32:$mask1, I32:$mask2, I32:$mask3, I8:$kind, I8:$is_unsigned)>;
  }
}

let stages = DXIL_InQuads in {
  def DXIL_QuadReadLaneOp : DXIL_ExchangeOp<"quad_read_lane", 122,
      "quadReadLaneAt", "`QuadReadLaneAt`", (ins I32:$lane)>;
  let overloads = "f16 f32 f64 i16 i32 i64" in
  def DXIL_QuadReadAcrossOp : DXIL_ExchangeOp<"quad_read_across", 123, "quadOp",
      "Reads across x (0), y (1) or the diagonal (2)", (ins I8:$direction)>;
}

#endif // HLSLRES_DIALECT_DXIL_STAGEOPS_TD
