// dx.op calls of the geometry, tessellation and mesh stages.

#ifndef HLSLRES_DIALECT_DXIL_PRIMITIVEOPS_TD
#define HLSLRES_DIALECT_DXIL_PRIMITIVEOPS_TD

include "HLSLRes/Dialect/DXIL/StageOps.td"

let stages = DXIL_InGeometry in {
  let arguments = (ins I8:$stream) in {
    let summary = "Makes a vertex of the outputs" in
    def DXIL_EmitStreamOp : DXIL_Op<"emit_stream", 97, "emitStream", DXIL_Writes>;
    let summary = "Ends a strip" in
    def DXIL_CutStreamOp : DXIL_Op<"cut_stream", 98, "cutStream", DXIL_Writes>;
  }
  def DXIL_GSInstanceIdOp : DXIL_SystemValueOp<"gs_instance_id", 100,
      "gsInstanceID", "`SV_GSInstanceID`">;
}

let stages = !or(DXIL_InHull, DXIL_InDomain) in {
  def DXIL_LoadControlPointOp : DXIL_SignatureLoadOp<"load_control_point", 103,
      "loadOutputControlPoint", "Output", "Reads a hull shader's output",
      (ins I32:$vertex)>;
  def DXIL_LoadPatchConstantOp : DXIL_SignatureLoadOp<"load_patch_constant", 104,
      "loadPatchConstant", "Patch", "Reads a patch's constant">;
}

let stages = DXIL_InDomain in
def DXIL_DomainLocationOp
    : DXIL_Op<"domain_location", 105, "domainLocation", DXIL_Pure> {
  let summary = "`SV_DomainLocation`";
  let overloads = "f32";
  let arguments = (ins I8:$component);
  let results = (outs F32:$result);
}

let stages = DXIL_InHull in {
  def DXIL_StorePatchConstantOp : DXIL_SignatureStoreOp<"store_patch_constant",
      106, "storePatchConstant", "Patch", "Writes a patch's constant">;
  def DXIL_ControlPointIdOp : DXIL_SystemValueOp<"control_point_id", 107,
      "outputControlPointID", "`SV_OutputControlPointID`">;
}

let stages = !or(DXIL_InGeometry, DXIL_InHull, DXIL_InDomain) in
def DXIL_PrimitiveIdOp
    : DXIL_SystemValueOp<"primitive_id", 108, "primitiveID", "`SV_PrimitiveID`">;

def DXIL_Pointer : Type<CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">,
                        "pointer">;

let minor = 5, stages = DXIL_InMesh in {
  def DXIL_SetMeshCountsOp
      : DXIL_Op<"set_mesh_counts", 168, "setMeshOutputCounts", DXIL_Writes> {
    let summary = "`SetMeshOutputCounts`";
    let arguments = (ins I32:$vertices, I32:$primitives);
  }
  def DXIL_EmitIndicesOp : DXIL_Op<"emit_indices", 169, "emitIndices", DXIL_Writes> {
    let summary = "Names the vertices of a line or a triangle";
    let arguments = (ins I32:$primitive, I32:$first, I32:$second, I32:$third);
  }
  def DXIL_GetMeshPayloadOp
      : DXIL_Op<"get_mesh_payload", 170, "getMeshPayload", DXIL_ReadsConstant> {
    let summary = "Points to what the amplification shader has passed";
    let overloads = "struct";
    let arguments = (ins TypeAttr:$pointee);
    let results = (outs DXIL_Pointer:$result);
  }
  def DXIL_StoreVertexOutputOp : DXIL_SignatureStoreOp<"store_vertex_output", 171,
      "storeVertexOutput", "Output", "Writes an output of a mesh's vertex",
      (ins I32:$vertex)>;
  def DXIL_StorePrimitiveOutputOp : DXIL_SignatureStoreOp<"store_primitive_output",
      172, "storePrimitiveOutput", "Patch", "Writes an output of a mesh's primitive",
      (ins I32:$primitive)>;
}

let minor = 5, stages = DXIL_InAmplification in
def DXIL_DispatchMeshOp : DXIL_Op<"dispatch_mesh", 173, "dispatchMesh", DXIL_Writes> {
  let summary = "`DispatchMesh`";
  let overloads = "struct";
  let arguments = (ins I32:$x, I32:$y, I32:$z, DXIL_Pointer:$payload);
}

#endif // HLSLRES_DIALECT_DXIL_PRIMITIVEOPS_TD
