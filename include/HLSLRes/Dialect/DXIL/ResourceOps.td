// dx.op calls that make handles and access buffers and textures.

#ifndef HLSLRES_DIALECT_DXIL_RESOURCEOPS_TD
#define HLSLRES_DIALECT_DXIL_RESOURCEOPS_TD

include "HLSLRes/Dialect/DXIL/OpBase.td"

let results = (outs DXIL_Handle:$result) in {
  def DXIL_CreateHandleOp
      : DXIL_Op<"create_handle", 57, "createHandle", DXIL_ReadsConstant> {
    let summary = "A handle to a register, up to shader model 6.5";
    let arguments = (ins I8:$register_class, I32:$id, I32:$index, I1:$non_uniform);
  }

  let minor = 3, libraryMinor = 0 in
  def DXIL_CreateHandleForLibOp : DXIL_Op<"create_handle_for_lib", 160,
      "createHandleForLib", DXIL_ReadsConstant> {
    let summary = "A handle to an element of a library's resource";
    let description = [{
      The call itself takes what is loaded from the resource's global variable.
    }];
    let arguments = (ins I8:$register_class, I32:$id, I32:$index, I1:$non_uniform);
  }

  let minor = 6 in {
    let libraryMinor = 0 in
    def DXIL_AnnotateHandleOp
        : DXIL_Op<"annotate_handle", 216, "annotateHandle", DXIL_Pure> {
      let summary = "Says what kind of resource a handle is for";
      let arguments = (ins DXIL_Handle:$handle,
                           DXIL_Struct<"ResourceProperties">:$shape);
    }

    def DXIL_CreateHandleFromBindingOp : DXIL_Op<"create_handle_from_binding",
        217, "createHandleFromBinding", DXIL_Pure> {
      let summary = "A handle to a register";
      let arguments = (ins DXIL_Struct<"ResBind">:$binding, I32:$index,
                           I1:$non_uniform);
    }

    def DXIL_CreateHandleFromHeapOp : DXIL_Op<"create_handle_from_heap", 218,
        "createHandleFromHeap", DXIL_Pure> {
      let summary = "A handle to an entry of a descriptor heap";
      let arguments = (ins I32:$index, I1:$is_sampler, I1:$non_uniform);
    }
  }
}

defvar DXIL_Narrow = "f16 f32 i16 i32";
defvar DXIL_Wide = "f16 f32 f64 i16 i32 i64";
defvar DXIL_Element = (ins DXIL_Handle:$handle, I32:$index, I32:$offset);
defvar DXIL_Texel = (ins DXIL_Handle:$handle, I32:$x, I32:$y, I32:$z);
defvar DXIL_Offsets = (ins I32:$offset_x, I32:$offset_y, I32:$offset_z);
defvar DXIL_Values = (ins DXIL_Scalar:$v0, DXIL_Scalar:$v1, DXIL_Scalar:$v2,
                          DXIL_Scalar:$v3, I8:$mask);

class DXIL_LoadOp<string mnemonic, int opcode, string opClass, string doc,
                  dag operands, DXIL_Behaviour behaviour = DXIL_Reads>
    : DXIL_Op<mnemonic, opcode, opClass, behaviour> {
  let summary = doc;
  let overloads = DXIL_Narrow;
  let access = "Read";
  let arguments = DXIL_Arguments<operands, behaviour>.arguments;
  let results = (outs DXIL_ResRet:$result);
}

class DXIL_StoreOp<string mnemonic, int opcode, string opClass, string doc,
                   dag place, dag rest = (ins)>
    : DXIL_Op<mnemonic, opcode, opClass, DXIL_Writes,
              [AllTypesMatch<["v0", "v1", "v2", "v3"]>]> {
  let summary = doc;
  let overloads = DXIL_Narrow;
  let overloadOperand = !size(place);
  let access = "Write";
  let arguments = !con(place, DXIL_Values, rest);
}

def DXIL_CBufferLoadOp : DXIL_LoadOp<"cbuffer_load", 59, "cbufferLoadLegacy",
    "Reads a row of 16 bytes", (ins DXIL_Handle:$handle, I32:$row),
    DXIL_ReadsConstant> {
  let overloads = DXIL_Wide;
  let results = (outs DXIL_Struct<"CBufRet">:$result);
}

def DXIL_BufferLoadOp : DXIL_LoadOp<"buffer_load", 68, "bufferLoad",
    "Reads four components of a buffer", DXIL_Element>;
def DXIL_BufferStoreOp : DXIL_StoreOp<"buffer_store", 69, "bufferStore",
    "Writes up to four components of a buffer", DXIL_Element>;

let minor = 2, libraryMinor = 0, overloads = DXIL_Wide in {
  def DXIL_RawBufferLoadOp : DXIL_LoadOp<"raw_buffer_load", 139, "rawBufferLoad",
      "Reads from a raw or structured buffer",
      !con(DXIL_Element, (ins I8:$mask, I32:$alignment))>;
  def DXIL_RawBufferStoreOp : DXIL_StoreOp<"raw_buffer_store", 140,
      "rawBufferStore", "Writes to a raw or structured buffer", DXIL_Element,
      (ins I32:$alignment)>;
}

let firstOffset = 5, numOffsets = 3 in
def DXIL_TextureLoadOp : DXIL_LoadOp<"texture_load", 66, "textureLoad",
    "Reads a texel", !con((ins DXIL_Handle:$handle, I32:$mip_or_sample, I32:$x,
                               I32:$y, I32:$z), DXIL_Offsets)>;
def DXIL_TextureStoreOp : DXIL_StoreOp<"texture_store", 67, "textureStore",
    "Writes a texel", DXIL_Texel>;
let minor = 7, flag = "AdvancedTextureOps" in
def DXIL_TextureStoreSampleOp : DXIL_StoreOp<"texture_store_sample", 225,
    "textureStoreSample", "Writes one sample of a texel", DXIL_Texel,
    (ins I32:$sample)>;

defvar DXIL_Sampled = (ins DXIL_Handle:$handle, DXIL_Handle:$sampler, F32:$x,
                           F32:$y, F32:$z, F32:$w);
defvar DXIL_Gradients = (ins F32:$ddx_x, F32:$ddx_y, F32:$ddx_z, F32:$ddy_x,
                             F32:$ddy_y, F32:$ddy_z);

// A sample at a given level of detail.
class DXIL_SampleAtLevel<string mnemonic, int opcode, string opClass, string doc,
                         dag rest, DXIL_Behaviour behaviour = DXIL_ReadsConstant>
    : DXIL_LoadOp<mnemonic, opcode, opClass, doc,
                  !con(DXIL_Sampled, DXIL_Offsets, rest), behaviour> {
  let firstOffset = 6;
  let numOffsets = 3;
}

// A sample whose level of detail comes from gradients, and may be clamped.
class DXIL_SampleByGradient<string mnemonic, int opcode, string opClass, string doc,
                        dag rest, DXIL_Behaviour behaviour = DXIL_ReadsConstant>
    : DXIL_SampleAtLevel<mnemonic, opcode, opClass, doc,
                         !con(rest, (ins F32:$clamp)), behaviour> {
  let clampOperand = !add(9, !size(rest));
}

// A sample whose gradients come from neighbouring lanes.
class DXIL_SampleByQuad<string mnemonic, int opcode, string opClass, string doc,
                        dag rest>
    : DXIL_SampleByGradient<mnemonic, opcode, opClass, doc, rest, DXIL_Samples> {
  let stages = DXIL_InQuads;
  let derives = 1;
}

def DXIL_SampleOp : DXIL_SampleByQuad<"sample", 60, "sample", "`Sample`", (ins)>;
def DXIL_SampleBiasOp : DXIL_SampleByQuad<"sample_bias", 61, "sampleBias",
    "`SampleBias`", (ins F32:$bias)>;
def DXIL_SampleLevelOp : DXIL_SampleAtLevel<"sample_level", 62, "sampleLevel",
    "`SampleLevel`", (ins F32:$level)>;
def DXIL_SampleGradOp : DXIL_SampleByGradient<"sample_grad", 63, "sampleGrad",
    "`SampleGrad`", DXIL_Gradients>;
def DXIL_SampleCmpOp : DXIL_SampleByQuad<"sample_cmp", 64, "sampleCmp",
    "`SampleCmp`", (ins F32:$compare)>;
def DXIL_SampleCmpLevelZeroOp : DXIL_SampleAtLevel<"sample_cmp_level_zero", 65,
    "sampleCmpLevelZero", "`SampleCmpLevelZero`", (ins F32:$compare)>;
let minor = 7, flag = "AdvancedTextureOps" in
def DXIL_SampleCmpLevelOp : DXIL_SampleAtLevel<"sample_cmp_level", 224,
    "sampleCmpLevel", "`SampleCmpLevel`", (ins F32:$compare, F32:$level)>;
let minor = 8, flag = "SampleCmpGradientOrBias" in {
  def DXIL_SampleCmpGradOp : DXIL_SampleByGradient<"sample_cmp_grad", 254,
      "sampleCmpGrad", "`SampleCmpGrad`", !con((ins F32:$compare), DXIL_Gradients)>;
  def DXIL_SampleCmpBiasOp : DXIL_SampleByQuad<"sample_cmp_bias", 255,
      "sampleCmpBias", "`SampleCmpBias`", (ins F32:$compare, F32:$bias)>;
}

defvar DXIL_Gathered =
    !con(DXIL_Sampled, (ins I32:$offset_x, I32:$offset_y, I32:$component));

def DXIL_TextureGatherOp : DXIL_LoadOp<"texture_gather", 73, "textureGather",
    "`Gather`", DXIL_Gathered, DXIL_ReadsConstant>;
def DXIL_TextureGatherCmpOp : DXIL_LoadOp<"texture_gather_cmp", 74,
    "textureGatherCmp", "`GatherCmp`", !con(DXIL_Gathered, (ins F32:$compare)),
    DXIL_ReadsConstant>;

let minor = 7, flag = "AdvancedTextureOps", overloads = "i16 i32 i64" in
def DXIL_TextureGatherRawOp : DXIL_LoadOp<"texture_gather_raw", 223,
    "textureGatherRaw", "`GatherRaw`",
    !con(DXIL_Sampled, (ins I32:$offset_x, I32:$offset_y)), DXIL_ReadsConstant>;

class DXIL_FeedbackOp<string mnemonic, int opcode, string name, dag rest>
    : DXIL_Op<mnemonic, opcode, "writeSamplerFeedback" # name, DXIL_Writes> {
  let summary = "`WriteSamplerFeedback" # name # "`";
  let minor = 5;
  let arguments = HLSLRes_Unique<
      !con((ins DXIL_Handle:$feedback), DXIL_Sampled, rest)>.arguments;
}

let stages = !or(DXIL_InPixel, DXIL_InLibrary) in {
  def DXIL_WriteFeedbackOp
      : DXIL_FeedbackOp<"write_feedback", 174, "", (ins F32:$clamp)>;
  def DXIL_WriteFeedbackBiasOp : DXIL_FeedbackOp<"write_feedback_bias", 175,
      "Bias", (ins F32:$bias, F32:$clamp)>;
}
def DXIL_WriteFeedbackLevelOp
    : DXIL_FeedbackOp<"write_feedback_level", 176, "Level", (ins F32:$level)>;
def DXIL_WriteFeedbackGradOp : DXIL_FeedbackOp<"write_feedback_grad", 177, "Grad",
    !con(DXIL_Gradients, (ins F32:$clamp))>;

def DXIL_CalculateLodOp
    : DXIL_Op<"calculate_lod", 81, "calculateLOD", DXIL_Samples> {
  let summary = "`CalculateLevelOfDetail`";
  let overloads = "f32";
  let stages = DXIL_InQuads;
  let derives = 1;
  let arguments = HLSLRes_Unique<(ins DXIL_Handle:$handle, DXIL_Handle:$sampler,
      F32:$x, F32:$y, F32:$z, I1:$clamped)>.arguments;
  let results = (outs F32:$result);
}

def DXIL_BufferUpdateCounterOp
    : DXIL_Op<"buffer_update_counter", 70, "bufferUpdateCounter", DXIL_Writes> {
  let summary = "Steps a counter by 1 or -1";
  let arguments = (ins DXIL_Handle:$handle, I8:$step);
  let results = (outs I32:$result);
}

def DXIL_CheckAccessFullyMappedOp : DXIL_Op<"check_access_fully_mapped", 71,
    "checkAccessFullyMapped", DXIL_ReadsConstant> {
  let summary = "Decodes the status of a load";
  let overloads = "i32";
  let overloadOperand = 0;
  let flag = "TiledResources";
  let arguments = (ins I32:$status);
  let results = (outs I1:$result);
}

def DXIL_GetDimensionsOp
    : DXIL_Op<"get_dimensions", 72, "getDimensions", DXIL_ReadsConstant> {
  let summary = "A resource's extent, and last its mips or samples";
  let arguments = (ins DXIL_Handle:$handle, I32:$mip);
  let results = (outs DXIL_Struct<"Dimensions">:$result);
}

def DXIL_SamplePositionOp : DXIL_Op<"sample_position", 75,
    "texture2DMSGetSamplePosition", DXIL_ReadsConstant> {
  let summary = "Where a sample of a texture lies";
  let arguments = (ins DXIL_Handle:$handle, I32:$sample);
  let results = (outs DXIL_Struct<"SamplePos">:$result);
}

let overloads = "i32 i64", access = "Atomic",
    results = (outs DXIL_Scalar:$result) in {
  def DXIL_AtomicBinOp : DXIL_Op<"atomic_bin_op", 78, "atomicBinOp", DXIL_Writes,
      [AllTypesMatch<["value", "result"]>]> {
    let summary = "Updates an integer and returns what it held";
    let arguments = (ins DXIL_Handle:$handle, I32:$kind, I32:$x, I32:$y, I32:$z,
                         DXIL_Scalar:$value);
  }

  def DXIL_AtomicCompareExchangeOp : DXIL_Op<"atomic_compare_exchange", 79,
      "atomicCompareExchange", DXIL_Writes,
      [AllTypesMatch<["compare", "value", "result"]>]> {
    let summary = "Replaces an integer if it is equal, and returns what it held";
    let arguments = !con(DXIL_Texel, (ins DXIL_Scalar:$compare, DXIL_Scalar:$value));
  }
}

#endif // HLSLRES_DIALECT_DXIL_RESOURCEOPS_TD
