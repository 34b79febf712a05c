// Instructions that the stock spirv dialect lacks. They join that dialect,
// because `spirv.module` admits no other.

#ifndef HLSLRES_DIALECT_SPIRVEXT_OPS_TD
#define HLSLRES_DIALECT_SPIRVEXT_OPS_TD

include "HLSLRes/Dialect/HLSLRes/DebugValue.td"
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SPIRVExt_InstructionOpInterface : OpInterface<"InstructionOpInterface"> {
  let cppNamespace = "::mlir::hlslres::spirv_ext";
  let description = [{
    An operation that is one instruction, encoded like the stock operations of
    its family: result type, result, then operands and attributes.
  }];
  let methods = [
    StaticInterfaceMethod<"Returns the opcode or the GLSL.std.450 number.",
      "uint32_t", "getOpcode">,
    StaticInterfaceMethod<"Returns whether it belongs to GLSL.std.450.",
      "bool", "isGLSL">,
    StaticInterfaceMethod<"Returns the capability that it always needs.",
      "::mlir::spirv::Capability", "getCapability">
  ];
}

class SPIRVExt_Op<string mnemonic, list<Trait> traits = []>
    : Op<SPIRV_Dialect, "ext." # mnemonic, traits> {
  let cppNamespace = "::mlir::hlslres::spirv_ext";
}

class SPIRVExt_Instruction<string mnemonic, int opcode, list<Trait> traits = []>
    : SPIRVExt_Op<mnemonic, traits # [SPIRVExt_InstructionOpInterface]> {
  string capability = "Shader";
  string isGLSL = "false";
  let summary = "`Op" # mnemonic # "`";
  let assemblyFormat
      = "operands attr-dict `:` functional-type(operands, results)";
  let extraClassDeclaration = [{
    static uint32_t getOpcode() { return }] # opcode # [{; }
    static bool isGLSL() { return }] # isGLSL # [{; }
    static ::mlir::spirv::Capability getCapability() {
      return ::mlir::spirv::Capability::}] # capability # [{;
    }
  }];
}

defvar SPIRVExt_Floats = SPIRV_ScalarOrVectorOf<SPIRV_Float>;
defvar SPIRVExt_Integers = SPIRV_ScalarOrVectorOf<SPIRV_Integer>;

// Structure

def SPIRVExt_SelectionMergeOp : SPIRVExt_Op<"SelectionMerge"> {
  let summary = "Makes its block the header of a selection";
  let description = [{
    No branch can leave a `spirv.mlir.selection`, so a selection that holds a
    `break` or `continue` lies flat among the blocks of its loop or switch.

    - (C1) It stands just before a conditional branch or a switch.
    - (C2) Its one user is a `spirv.ext.MergeBlock` in another block.
  }];
  let results = (outs NoneType:$selection);
  let assemblyFormat = "attr-dict `:` type($selection)";
  let hasVerifier = 1;
}

def SPIRVExt_MergeBlockOp : SPIRVExt_Op<"MergeBlock"> {
  let summary = "Makes its block the merge block of a selection";
  let description = "- (C1) Its operand comes from `spirv.ext.SelectionMerge`.";
  let arguments = (ins NoneType:$selection);
  let assemblyFormat = "$selection attr-dict `:` type($selection)";
  let hasVerifier = 1;
}

def SPIRVExt_MaximalReconvergenceOp : SPIRVExt_Op<"MaximalReconvergence"> {
  let summary = "The execution mode `MaximallyReconvergesKHR`";
  let arguments = (ins FlatSymbolRefAttr:$fn);
  let assemblyFormat = "$fn attr-dict";
}

def SPIRVExt_RequireOp : SPIRVExt_Op<"Require"> {
  let summary = "Asks for capabilities, by number, and for extensions";
  let description = "It becomes no instruction.";
  let arguments = (ins DenseI32ArrayAttr:$capabilities, StrArrayAttr:$extensions);
  let assemblyFormat = "$capabilities $extensions attr-dict";
}

def SPIRVExt_DebugValueOp : SPIRVExt_Op<"DebugValue"> {
  let summary = "`DebugValue`; as `hlslres.debug_value`";
  let description = "Only a binary with non-semantic debug information has it.";
  let arguments = HLSLRes_DebugValue.arguments;
  let assemblyFormat = HLSLRes_DebugValue.format;
  let extraClassDefinition = HLSLRes_DebugValue.verifier;
  let hasVerifier = 1;
}

def SPIRVExt_ExecutionModeOp : SPIRVExt_Op<"ExecutionMode"> {
  let summary = "An execution mode by its number, then its literals or constants";
  let description = [{
    `symbols` has an item for each word. A symbol there names a specialization
    constant that takes the word's place.
  }];
  let arguments = (ins FlatSymbolRefAttr:$fn,
                       ConfinedAttr<DenseI32ArrayAttr,
                                    [DenseArrayMinCt<1>]>:$words,
                       UnitAttr:$by_ids, OptionalAttr<ArrayAttr>:$symbols);
  let assemblyFormat =
      "$fn $words (`by_ids` $by_ids^)? (`symbols` $symbols^)? attr-dict";
}

def SPIRVExt_InstructionOp : SPIRVExt_Op<"Instruction"> {
  let summary = "Any instruction; as `hlslres.spirv.instruction`";
  let arguments = (ins I32Attr:$opcode, OptionalAttr<StrAttr>:$set,
                       ArrayAttr:$layout, Variadic<AnyType>:$values);
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = [{
    $opcode (`of` $set^)? $layout ` ` `(` $values `)` attr-dict `:`
    functional-type($values, results)
  }];
}

// Buffers

def SPIRVExt_ArrayLengthOp : SPIRVExt_Instruction<"ArrayLength", 68, [Pure]> {
  let arguments = (ins SPIRV_AnyPtr:$structure, I32Attr:$member);
  let results = (outs I32:$result);
}

// Images

def SPIRVExt_SampledImageOp : SPIRVExt_Instruction<"SampledImage", 86> {
  let description = "Its users must be in its block, so it is not `Pure`.";
  let arguments = (ins SPIRV_AnyImage:$image, SPIRV_AnyStruct:$sampler);
  let results = (outs SPIRV_AnySampledImage:$result);
}

def SPIRVExt_ImageTexelPointerOp
    : SPIRVExt_Instruction<"ImageTexelPointer", 60, [Pure]> {
  let arguments = (ins SPIRV_AnyPtr:$image, SPIRVExt_Integers:$coordinate,
                       I32:$sample);
  let results = (outs SPIRV_AnyPtr:$result);
}

// Where the stock dialect has the instruction, its verifier refuses offsets,
// samples, a minimum level and the level of a fetch.
class SPIRVExt_ImageAccess<string mnemonic, int opcode, dag fixed>
    : SPIRVExt_Instruction<mnemonic, opcode> {
  let description = "- (C1) The arguments are those that `image_operands` names.";
  let arguments = !con(fixed,
      (ins OptionalAttr<SPIRV_ImageOperandsAttr>:$image_operands,
           Variadic<SPIRV_Type>:$operand_arguments));
  let results = (outs SPIRV_Type:$result);
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() {
      return verifyImageOperands(*this, getImageOperands(),
                                 getOperandArguments().size());
    }
  }];
}

defvar SPIRVExt_Texel = (ins SPIRV_AnyImage:$image, SPIRVExt_Integers:$coordinate);
defvar SPIRVExt_Sample
    = (ins SPIRV_AnySampledImage:$sampled_image, SPIRVExt_Floats:$coordinate);
defvar SPIRVExt_Compare = !con(SPIRVExt_Sample, (ins F32:$dref));

def SPIRVExt_ImageSampleImplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSampleImplicitLod", 87, SPIRVExt_Sample>;
def SPIRVExt_ImageSampleExplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSampleExplicitLod", 88, SPIRVExt_Sample>;
def SPIRVExt_ImageSampleDrefImplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSampleDrefImplicitLod", 89, SPIRVExt_Compare>;
def SPIRVExt_ImageSampleDrefExplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSampleDrefExplicitLod", 90, SPIRVExt_Compare>;
def SPIRVExt_ImageFetchOp : SPIRVExt_ImageAccess<"ImageFetch", 95, SPIRVExt_Texel>;
def SPIRVExt_ImageGatherOp : SPIRVExt_ImageAccess<"ImageGather", 96,
    !con(SPIRVExt_Sample, (ins I32:$component))>;
def SPIRVExt_ImageDrefGatherOp
    : SPIRVExt_ImageAccess<"ImageDrefGather", 97, SPIRVExt_Compare>;
def SPIRVExt_ImageReadOp : SPIRVExt_ImageAccess<"ImageRead", 98, SPIRVExt_Texel>;
def SPIRVExt_ImageWriteOp : SPIRVExt_ImageAccess<"ImageWrite", 99,
    !con(SPIRVExt_Texel, (ins SPIRV_Type:$texel))> {
  let results = (outs);
}

let capability = "SparseResidency" in {
def SPIRVExt_ImageSparseSampleImplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSparseSampleImplicitLod", 305, SPIRVExt_Sample>;
def SPIRVExt_ImageSparseSampleExplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSparseSampleExplicitLod", 306, SPIRVExt_Sample>;
def SPIRVExt_ImageSparseSampleDrefImplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSparseSampleDrefImplicitLod", 307, SPIRVExt_Compare>;
def SPIRVExt_ImageSparseSampleDrefExplicitLodOp
    : SPIRVExt_ImageAccess<"ImageSparseSampleDrefExplicitLod", 308, SPIRVExt_Compare>;
def SPIRVExt_ImageSparseGatherOp : SPIRVExt_ImageAccess<"ImageSparseGather", 314,
    !con(SPIRVExt_Sample, (ins I32:$component))>;
def SPIRVExt_ImageSparseDrefGatherOp
    : SPIRVExt_ImageAccess<"ImageSparseDrefGather", 315, SPIRVExt_Compare>;
def SPIRVExt_ImageSparseFetchOp
    : SPIRVExt_ImageAccess<"ImageSparseFetch", 313, SPIRVExt_Texel>;
def SPIRVExt_ImageSparseReadOp
    : SPIRVExt_ImageAccess<"ImageSparseRead", 320, SPIRVExt_Texel>;
def SPIRVExt_ImageSparseTexelsResidentOp
    : SPIRVExt_Instruction<"ImageSparseTexelsResident", 316, [Pure]> {
  let arguments = (ins I32:$code);
  let results = (outs I1:$result);
}
}

let capability = "ImageQuery" in {
def SPIRVExt_ImageQuerySizeLodOp
    : SPIRVExt_Instruction<"ImageQuerySizeLod", 103, [Pure]> {
  let arguments = (ins SPIRV_AnyImage:$image, I32:$lod);
  let results = (outs SPIRVExt_Integers:$result);
}
def SPIRVExt_ImageQueryLodOp : SPIRVExt_Instruction<"ImageQueryLod", 105> {
  let arguments = SPIRVExt_Sample;
  let results = (outs FixedVectorOfLengthAndType<[2], [F32]>:$result);
}
let arguments = (ins SPIRV_AnyImage:$image), results = (outs I32:$result) in {
def SPIRVExt_ImageQueryLevelsOp
    : SPIRVExt_Instruction<"ImageQueryLevels", 106, [Pure]>;
def SPIRVExt_ImageQuerySamplesOp
    : SPIRVExt_Instruction<"ImageQuerySamples", 107, [Pure]>;
}
}

// Pixels

class SPIRVExt_Derivative<string mnemonic, int opcode>
    : SPIRVExt_Instruction<mnemonic, opcode, [SameOperandsAndResultType]> {
  let arguments = (ins SPIRV_ScalarOrVectorOf<F32>:$value);
  let results = (outs SPIRV_ScalarOrVectorOf<F32>:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def SPIRVExt_DPdxOp : SPIRVExt_Derivative<"DPdx", 207>;
def SPIRVExt_DPdyOp : SPIRVExt_Derivative<"DPdy", 208>;
let capability = "DerivativeControl" in {
def SPIRVExt_DPdxFineOp : SPIRVExt_Derivative<"DPdxFine", 210>;
def SPIRVExt_DPdyFineOp : SPIRVExt_Derivative<"DPdyFine", 211>;
def SPIRVExt_DPdxCoarseOp : SPIRVExt_Derivative<"DPdxCoarse", 213>;
def SPIRVExt_DPdyCoarseOp : SPIRVExt_Derivative<"DPdyCoarse", 214>;
}

let assemblyFormat = "attr-dict" in {
let capability = "DemoteToHelperInvocation" in
def SPIRVExt_DemoteToHelperInvocationOp
    : SPIRVExt_Instruction<"DemoteToHelperInvocation", 5380>;
let capability = "FragmentShaderPixelInterlockEXT" in {
def SPIRVExt_BeginInvocationInterlockOp
    : SPIRVExt_Instruction<"BeginInvocationInterlockEXT", 5364>;
def SPIRVExt_EndInvocationInterlockOp
    : SPIRVExt_Instruction<"EndInvocationInterlockEXT", 5365>;
}
}

let capability = "DemoteToHelperInvocation" in
def SPIRVExt_IsHelperInvocationOp
    : SPIRVExt_Instruction<"IsHelperInvocationEXT", 5381> {
  let results = (outs I1:$result);
}

class SPIRVExt_Interpolate<string name, int number, dag rest = (ins)>
    : SPIRVExt_Instruction<"GL.InterpolateAt" # name, number, [Pure]> {
  let summary = "`InterpolateAt" # name # "` of GLSL.std.450";
  let isGLSL = "true";
  let capability = "InterpolationFunction";
  let arguments = !con((ins SPIRV_AnyPtr:$input), rest);
  let results = (outs SPIRVExt_Floats:$result);
}

def SPIRVExt_InterpolateAtCentroidOp : SPIRVExt_Interpolate<"Centroid", 76>;
def SPIRVExt_InterpolateAtSampleOp
    : SPIRVExt_Interpolate<"Sample", 77, (ins I32:$sample)>;
def SPIRVExt_InterpolateAtOffsetOp
    : SPIRVExt_Interpolate<"Offset", 78, (ins SPIRVExt_Floats:$offset)>;

// Primitives and rays. What ends a shader is no terminator here: the serializer
// gives the operations after it a block that nothing reaches.

class SPIRVExt_StageInstruction<string mnemonic, int opcode, string needed,
                                dag operands = (ins)>
    : SPIRVExt_Instruction<mnemonic, opcode> {
  let capability = needed;
  let arguments = operands;
}

def SPIRVExt_EmitStreamVertexOp : SPIRVExt_StageInstruction<"EmitStreamVertex", 220,
    "GeometryStreams", (ins I32:$stream)>;
def SPIRVExt_EndStreamPrimitiveOp : SPIRVExt_StageInstruction<"EndStreamPrimitive",
    221, "GeometryStreams", (ins I32:$stream)>;
def SPIRVExt_EmitMeshTasksOp : SPIRVExt_StageInstruction<"EmitMeshTasksEXT", 5294,
    "MeshShadingEXT", (ins I32:$x, I32:$y, I32:$z, SPIRV_AnyPtr:$payload)>;

defvar SPIRVExt_Ray = (ins SPIRVExt_Floats:$origin, F32:$t_min,
                           SPIRVExt_Floats:$direction, F32:$t_max);

def SPIRVExt_TraceRayOp : SPIRVExt_StageInstruction<"TraceRayKHR", 4445,
    "RayTracingKHR",
    !con((ins SPIRV_AnyStruct:$scene, I32:$flags, I32:$mask, I32:$hit_group,
              I32:$multiplier, I32:$miss), SPIRVExt_Ray, (ins SPIRV_AnyPtr:$payload))>;
def SPIRVExt_ExecuteCallableOp : SPIRVExt_StageInstruction<"ExecuteCallableKHR",
    4446, "RayTracingKHR", (ins I32:$shader, SPIRV_AnyPtr:$data)>;
def SPIRVExt_IgnoreIntersectionOp
    : SPIRVExt_StageInstruction<"IgnoreIntersectionKHR", 4448, "RayTracingKHR">;
def SPIRVExt_TerminateRayOp
    : SPIRVExt_StageInstruction<"TerminateRayKHR", 4449, "RayTracingKHR">;
let results = (outs I1:$result) in
def SPIRVExt_ReportIntersectionOp : SPIRVExt_StageInstruction<
    "ReportIntersectionKHR", 5334, "RayTracingKHR", (ins F32:$t, I32:$kind)>;

class SPIRVExt_QueryInstruction<string name, int opcode, dag rest = (ins)>
    : SPIRVExt_StageInstruction<"RayQuery" # name # "KHR", opcode, "RayQueryKHR",
                                !con((ins SPIRV_AnyPtr:$query), rest)>;

def SPIRVExt_RayQueryInitializeOp : SPIRVExt_QueryInstruction<"Initialize", 4473,
    !con((ins SPIRV_AnyStruct:$scene, I32:$flags, I32:$mask), SPIRVExt_Ray)>;
def SPIRVExt_RayQueryTerminateOp : SPIRVExt_QueryInstruction<"Terminate", 4474>;
def SPIRVExt_RayQueryGenerateOp
    : SPIRVExt_QueryInstruction<"GenerateIntersection", 4475, (ins F32:$t)>;
def SPIRVExt_RayQueryConfirmOp
    : SPIRVExt_QueryInstruction<"ConfirmIntersection", 4476>;
let results = (outs I1:$result) in
def SPIRVExt_RayQueryProceedOp : SPIRVExt_QueryInstruction<"Proceed", 4477>;

// Waves

def SPIRVExt_GroupNonUniformBroadcastFirstOp : SPIRVExt_Instruction<
    "GroupNonUniformBroadcastFirst", 338, [AllTypesMatch<["value", "result"]>]> {
  let capability = "GroupNonUniformBallot";
  let arguments = (ins SPIRV_ScopeAttr:$execution_scope,
                       SPIRV_ScalarOrVector:$value);
  let results = (outs SPIRV_ScalarOrVector:$result);
}

def SPIRVExt_GroupNonUniformQuadBroadcastOp : SPIRVExt_Instruction<
    "GroupNonUniformQuadBroadcast", 365, [AllTypesMatch<["value", "result"]>]> {
  let capability = "GroupNonUniformQuad";
  let arguments = (ins SPIRV_ScopeAttr:$execution_scope,
                       SPIRV_ScalarOrVector:$value, I32:$index);
  let results = (outs SPIRV_ScalarOrVector:$result);
}

// Math

let arguments = (ins SPIRV_ScalarOrVectorOf<SPIRV_Bool>:$vector),
    results = (outs I1:$result) in {
def SPIRVExt_AnyOp : SPIRVExt_Instruction<"Any", 154, [Pure]>;
def SPIRVExt_AllOp : SPIRVExt_Instruction<"All", 155, [Pure]>;
}

class SPIRVExt_GL<string name, int number, dag operands,
                  list<Trait> traits = [SameOperandsAndResultType]>
    : SPIRVExt_Instruction<"GL." # name, number, traits # [Pure]> {
  let summary = "`" # name # "` of GLSL.std.450";
  let isGLSL = "true";
  let arguments = operands;
  let results = (outs SPIRVExt_Floats:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

defvar SPIRVExt_Two = (ins SPIRVExt_Floats:$a, SPIRVExt_Floats:$b);
defvar SPIRVExt_Three = !con(SPIRVExt_Two, (ins SPIRVExt_Floats:$c));

def SPIRVExt_GLTruncOp : SPIRVExt_GL<"Trunc", 3, (ins SPIRVExt_Floats:$a)>;
def SPIRVExt_GLAtan2Op : SPIRVExt_GL<"Atan2", 25, SPIRVExt_Two>;
def SPIRVExt_GLSmoothStepOp : SPIRVExt_GL<"SmoothStep", 49, SPIRVExt_Three>;
def SPIRVExt_GLNMinOp : SPIRVExt_GL<"NMin", 79, SPIRVExt_Two>;
def SPIRVExt_GLNMaxOp : SPIRVExt_GL<"NMax", 80, SPIRVExt_Two>;
def SPIRVExt_GLNClampOp : SPIRVExt_GL<"NClamp", 81, SPIRVExt_Three>;
def SPIRVExt_GLRefractOp : SPIRVExt_GL<"Refract", 72,
    !con(SPIRVExt_Two, (ins SPIRV_Float:$eta)),
    [AllTypesMatch<["a", "b", "result"]>]> {
  let assemblyFormat = "operands attr-dict `:` type($result) `,` type($eta)";
}

#endif // HLSLRES_DIALECT_SPIRVEXT_OPS_TD
