// dx.op calls that trace rays.

#ifndef HLSLRES_DIALECT_DXIL_RAYOPS_TD
#define HLSLRES_DIALECT_DXIL_RAYOPS_TD

include "HLSLRes/Dialect/DXIL/PrimitiveOps.td"
include "HLSLRes/Dialect/HLSLRes/Attributes.td"

defvar DXIL_Ray = (ins F32:$origin_x, F32:$origin_y, F32:$origin_z, F32:$t_min,
                       F32:$direction_x, F32:$direction_y, F32:$direction_z, F32:$t_max);

class DXIL_RayOp<string mnemonic, int opcode, string opClass, string doc,
                 dag operands, DXIL_Behaviour behaviour = DXIL_Writes>
    : DXIL_Op<mnemonic, opcode, opClass, behaviour> {
  let summary = "`" # doc # "`";
  let arguments = operands;
}

let minor = 3 in {
  let stages = DXIL_Stages<[9]>.mask in {
    def DXIL_IgnoreHitOp
        : DXIL_RayOp<"ignore_hit", 155, "ignoreHit", "IgnoreHit", (ins), DXIL_Ends>;
    def DXIL_AcceptHitOp : DXIL_RayOp<"accept_hit", 156, "acceptHitAndEndSearch",
        "AcceptHitAndEndSearch", (ins), DXIL_Ends>;
  }

  let overloads = "struct" in {
    let stages = DXIL_Stages<[6, 7, 10, 11]>.mask in
    def DXIL_TraceRayOp : DXIL_RayOp<"trace_ray", 157, "traceRay", "TraceRay",
        !con((ins DXIL_Handle:$scene, I32:$flags, I32:$mask, I32:$hit_group,
                  I32:$multiplier, I32:$miss), DXIL_Ray, (ins DXIL_Pointer:$payload))>;
    let stages = DXIL_Stages<[6, 8]>.mask, results = (outs I1:$result) in
    def DXIL_ReportHitOp : DXIL_RayOp<"report_hit", 158, "reportHit", "ReportHit",
        (ins F32:$t, I32:$kind, DXIL_Pointer:$hit_attributes)>;
    let stages = DXIL_Stages<[6, 7, 10, 11, 12]>.mask in
    def DXIL_CallShaderOp : DXIL_RayOp<"call_shader", 159, "callShader",
        "CallShader", (ins I32:$shader, DXIL_Pointer:$data)>;
  }
}

let minor = 5 in {
  let flag = "RaytracingTier1_1", results = (outs I32:$result) in
  def DXIL_AllocateQueryOp : DXIL_RayOp<"allocate_query", 178, "allocateRayQuery",
      "RayQuery", (ins I32:$flags)>;
  def DXIL_QueryTraceOp : DXIL_RayOp<"query_trace", 179, "rayQuery_TraceRayInline",
      "TraceRayInline",
      !con((ins I32:$query, DXIL_Handle:$scene, I32:$flags, I32:$mask), DXIL_Ray)>;
  let overloads = "i1", results = (outs I1:$result) in
  def DXIL_QueryProceedOp : DXIL_RayOp<"query_proceed", 180, "rayQuery_Proceed",
      "Proceed", (ins I32:$query)>;
  def DXIL_QueryAbortOp
      : DXIL_RayOp<"query_abort", 181, "rayQuery_Abort", "Abort", (ins I32:$query)>;
  def DXIL_QueryCommitTriangleOp : DXIL_RayOp<"query_commit_triangle", 182,
      "rayQuery_CommitNonOpaqueTriangleHit", "CommitNonOpaqueTriangleHit",
      (ins I32:$query)>;
  def DXIL_QueryCommitProceduralOp : DXIL_RayOp<"query_commit_procedural", 183,
      "rayQuery_CommitProceduralPrimitiveHit", "CommitProceduralPrimitiveHit",
      (ins I32:$query, F32:$t)>;
}

def DXIL_RayValueOp : Op<DXIL_Dialect, "ray_value",
    [MemoryEffects<[MemRead]>, DXIL_IntrinsicOpInterface]> {
  let summary = "One scalar of a ray's property; with `hit`, of a query's";
  let description = [{
    The property chooses the opcode. The operands are any query, then a vector's
    lane as `i8`, or a transform's row as `i32` and its column as `i8`.

    - (C1) The property exists there, and has these operands and this scalar.
  }];
  let arguments = (ins HLSLRes_RayPropertyAttr:$property,
                       OptionalAttr<HLSLRes_RayHitAttr>:$hit,
                       Variadic<AnyTypeOf<[I8, I32]>>:$arguments);
  let results = (outs DXIL_Scalar:$result);
  let assemblyFormat = [{
    `` $property (`of` `` $hit^)? operands attr-dict `:`
    functional-type(operands, results)
  }];
  let extraClassDeclaration = [{
    const IntrinsicInfo &getInfo();
    ::mlir::Type getOverload() { return getType(); }
  }];
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_DXIL_RAYOPS_TD
