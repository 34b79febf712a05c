// Ray tracing: pipelines, queries, and the parts of a state object.

#ifndef HLSLRES_DIALECT_HLSLRES_RAYOPS_TD
#define HLSLRES_DIALECT_HLSLRES_RAYOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

// Other shaders run meanwhile, and may write any resource.
class HLSLRes_RayOp<string mnemonic, list<Trait> traits = []>
    : HLSLRes_Op<mnemonic, traits # [MemoryEffects<[MemRead, MemWrite]>]>;

class HLSLRes_TracingOp<string mnemonic>
    : HLSLRes_RayOp<mnemonic, [HLSLRes_ResourceAccessOpInterface]> {
  let extraClassDeclaration = [{
    Access getAccess(::mlir::OpOperand &) { return Access::Read; }
  }];
}

defvar HLSLRes_Ray = (ins HLSLRes_Float3:$origin, F32:$t_min,
                          HLSLRes_Float3:$direction, F32:$t_max);
defvar HLSLRes_RayFormat = "`ray` `(` $origin `,` $t_min `,` $direction `,` $t_max `)`";

def HLSLRes_RayTraceOp : HLSLRes_TracingOp<"ray.trace"> {
  let summary = "`TraceRay`";
  let description = "- (C1) The payload is a whole local variable of a struct.";
  let arguments = !con((ins HLSLRes_AccelerationStructureType:$scene, I32:$flags,
                            I32:$mask, I32:$hit_group, I32:$multiplier, I32:$miss),
                       HLSLRes_Ray, (ins HLSLRes_RefType:$payload));
  let assemblyFormat = !strconcat([{
    $scene `flags` $flags `mask` $mask `hit_group` $hit_group `,` $multiplier
    `miss` $miss }], HLSLRes_RayFormat, [{ $payload attr-dict `:`
    qualified(type($payload))
  }]);
  let hasVerifier = 1;
}

def HLSLRes_RayCallOp : HLSLRes_RayOp<"ray.call"> {
  let summary = "`CallShader`";
  let description = "- (C1) The data are a whole local variable of a struct.";
  let arguments = (ins I32:$shader, HLSLRes_RefType:$data);
  let assemblyFormat = "$shader `,` $data attr-dict `:` qualified(type($data))";
  let hasVerifier = 1;
}

def HLSLRes_RayReportHitOp : HLSLRes_RayOp<"ray.report_hit"> {
  let summary = "`ReportHit`";
  let description = "- (C1) The attributes are a whole local variable of a struct.";
  let arguments = (ins F32:$t, I32:$kind, HLSLRes_RefType:$hit_attributes);
  let results = (outs I1:$result);
  let assemblyFormat = [{
    $t `,` $kind `,` $hit_attributes attr-dict `:` qualified(type($hit_attributes))
  }];
  let hasVerifier = 1;
}

def HLSLRes_RayEndHitOp : HLSLRes_RayOp<"ray.end_hit"> {
  let summary = "`IgnoreHit` and `AcceptHitAndEndSearch`";
  let description = "Nothing after it runs.";
  let arguments = (ins HLSLRes_HitVerdictAttr:$verdict);
  let assemblyFormat = "`` $verdict attr-dict";
}

def HLSLRes_RayValueOp : HLSLRes_Op<"ray.value", [MemoryEffects<[MemRead]>]> {
  let summary = "`WorldRayOrigin`, `InstanceID` and their kin";
  let description = [{
    A transform is read one `column` at a time, from 0 to 3.

    - (C1) A pipeline has the property, and the result has its type.
  }];
  let arguments = (ins HLSLRes_RayPropertyAttr:$property,
                       OptionalAttr<I32Attr>:$column);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = "`` $property (`column` $column^)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def HLSLRes_QueryCreateOp : HLSLRes_Op<"query.create"> {
  let summary = "Makes a `RayQuery`";
  let description = [{
    The result stands for the query: it can be stored and chosen, but its value
    means nothing. `flags` hold for every ray of the query.

    ```mlir
    func.func @is_blocked(%scene: !hlslres.acceleration_structure, %zero: i32, %mask: i32,
                          %from: vector<3xf32>, %to: vector<3xf32>, %near: f32, %far: f32) -> i32 {
      %query = hlslres.query.create flags 1
      hlslres.query.trace %query, %scene flags %zero mask %mask ray(%from, %near, %to, %far)
      %more = hlslres.query.proceed %query
      %status = hlslres.query.get committed status %query : i32
      return %status : i32
    }
    ```
  }];
  let arguments = (ins I32Attr:$flags);
  let results = (outs Res<I32, "", [MemAlloc]>:$result);
  let assemblyFormat = "`flags` $flags attr-dict";
}

def HLSLRes_QueryTraceOp : HLSLRes_TracingOp<"query.trace"> {
  let summary = "`TraceRayInline`";
  let arguments = !con((ins I32:$query, HLSLRes_AccelerationStructureType:$scene,
                            I32:$flags, I32:$mask), HLSLRes_Ray);
  let assemblyFormat = !strconcat("$query `,` $scene `flags` $flags `mask` $mask ",
                                  HLSLRes_RayFormat, " attr-dict");
}

def HLSLRes_QueryProceedOp : HLSLRes_RayOp<"query.proceed"> {
  let summary = "`Proceed`";
  let arguments = (ins I32:$query);
  let results = (outs I1:$result);
  let assemblyFormat = "$query attr-dict";
}

def HLSLRes_QueryAbortOp : HLSLRes_RayOp<"query.abort"> {
  let summary = "`Abort`";
  let arguments = (ins I32:$query);
  let assemblyFormat = "$query attr-dict";
}

def HLSLRes_QueryCommitOp : HLSLRes_RayOp<"query.commit"> {
  let summary = "Commits the candidate: a triangle, or with `t` a procedural primitive";
  let arguments = (ins I32:$query, Optional<F32>:$t);
  let assemblyFormat = "$query (`at` $t^)? attr-dict";
}

def HLSLRes_QueryGetOp : HLSLRes_Op<"query.get", [MemoryEffects<[MemRead]>]> {
  let summary = "Returns a property of a query's ray, or of one of its hits";
  let description = [{
    As `hlslres.ray.value`. A property of the ray is the same for both hits.
  }];
  let arguments = (ins HLSLRes_RayHitAttr:$hit, HLSLRes_RayPropertyAttr:$property,
                       I32:$query, OptionalAttr<I32Attr>:$column);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    `` $hit `` $property (`column` $column^)? $query attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def HLSLRes_SubobjectOp : HLSLRes_Op<"subobject", [HasParent<"::mlir::ModuleOp">]> {
  let summary = "A part of a Direct3D state object, which a library carries";
  let description = [{
    Vulkan ignores it.

    | Kind | `numbers` | `names` |
    |---|---|---|
    | `state_object_config` | Flags | |
    | `global_root_signature`, `local_root_signature` | The serialized words | |
    | `association` | | The subobject, then the exports |
    | `shader_config` | The most bytes of a payload, and of attributes | |
    | `pipeline_config`, `pipeline_config1` | The greatest depth; then flags | |
    | `hit_group` | 0 for triangles, 1 for procedural primitives | The any-hit, closest-hit and intersection shaders, or "" |

    - (C1) It has the numbers and names of its kind.

    ```mlir
    hlslres.subobject shader_config "limits" numbers [16, 8] names []
    ```
  }];
  let arguments = (ins HLSLRes_SubobjectKindAttr:$kind, StrAttr:$subobject_name,
                       DenseI32ArrayAttr:$numbers, StrArrayAttr:$names);
  let assemblyFormat = [{
    `` $kind $subobject_name `numbers` $numbers `names` $names attr-dict
  }];
  let hasVerifier = 1;
}

def HLSLRes_PayloadAccessOp
    : HLSLRes_Op<"payload_access", [HasParent<"::mlir::ModuleOp">]> {
  let summary = "The `read` and `write` qualifiers of a payload's members";
  let description = [{
    A member's mask has four bits each for the caller, closest-hit, miss and
    any-hit shaders, from the lowest up: 1 reads and 2 writes. Vulkan ignores it.

    - (C1) There is a mask for each member.
  }];
  let arguments = (ins TypeAttrOf<HLSLRes_StructType>:$type, DenseI32ArrayAttr:$masks);
  let assemblyFormat = "$masks attr-dict `:` $type";
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_HLSLRES_RAYOPS_TD
