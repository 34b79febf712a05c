// Enumerations of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_ENUMS_TD
#define HLSLRES_DIALECT_HLSLRES_ENUMS_TD

include "mlir/IR/EnumAttr.td"

// Bytecode stores these numbers: add cases at the end only.
class HLSLRes_Enum<string name, string summary, list<EnumCase> cases>
    : I32Enum<name, summary, cases> {
  let cppNamespace = "::mlir::hlslres";
}
class HLSLRes_Flags<string name, string summary, list<BitEnumCaseBase> cases>
    : I32BitEnum<name, summary, cases> {
  let cppNamespace = "::mlir::hlslres";
  let separator = "|";
}

def HLSLRes_ResourceClass : HLSLRes_Enum<"ResourceClass",
    "register class", [
  I32EnumCase<"SRV", 0, "t">,
  I32EnumCase<"UAV", 1, "u">,
  I32EnumCase<"CBV", 2, "b">,
  I32EnumCase<"Sampler", 3, "s">]>;

def HLSLRes_ResourceFlags : HLSLRes_Flags<"ResourceFlags",
    "qualifiers of a resource type", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"Writable", 0, "writable">,
  I32BitEnumCaseBit<"Coherent", 1, "coherent">,
  I32BitEnumCaseBit<"RasterizerOrdered", 2, "rasterizer_ordered">,
  I32BitEnumCaseBit<"Counter", 3, "counter">,
  I32BitEnumCaseBit<"Signed", 4, "signed">,
  I32BitEnumCaseBit<"Unorm", 5, "unorm">,
  I32BitEnumCaseBit<"Snorm", 6, "snorm">,
  I32BitEnumCaseBit<"Comparison", 7, "comparison">,
  I32BitEnumCaseBit<"PushConstant", 8, "push_constant">,
  I32BitEnumCaseBit<"TextureBuffer", 9, "texture_buffer">,
  I32BitEnumCaseBit<"ShaderRecord", 10, "shader_record">,
  I32BitEnumCaseBit<"Addressed", 11, "addressed">]>;

def HLSLRes_ResourceRole : HLSLRes_Enum<"ResourceRole",
    "what a declaration is beyond its type", [
  I32EnumCase<"Append", 0, "append">,
  I32EnumCase<"Consume", 1, "consume">,
  I32EnumCase<"Heap", 2, "heap">,
  I32EnumCase<"Combined", 3, "combined">]>;

def HLSLRes_TextureKind : HLSLRes_Enum<"TextureKind",
    "shape of a texture", [
  I32EnumCase<"Texture1D", 0, "Texture1D">,
  I32EnumCase<"Texture1DArray", 1, "Texture1DArray">,
  I32EnumCase<"Texture2D", 2, "Texture2D">,
  I32EnumCase<"Texture2DArray", 3, "Texture2DArray">,
  I32EnumCase<"Texture2DMS", 4, "Texture2DMS">,
  I32EnumCase<"Texture2DMSArray", 5, "Texture2DMSArray">,
  I32EnumCase<"Texture3D", 6, "Texture3D">,
  I32EnumCase<"TextureCube", 7, "TextureCube">,
  I32EnumCase<"TextureCubeArray", 8, "TextureCubeArray">]>;

// The numbers are SPIR-V's, and the words those of `vk::image_format`.
def HLSLRes_ImageFormat : HLSLRes_Enum<"ImageFormat",
    "format of an image's view", [
  I32EnumCase<"Unknown", 0, "unknown">,
  I32EnumCase<"Rgba32f", 1, "rgba32f">,
  I32EnumCase<"Rgba16f", 2, "rgba16f">,
  I32EnumCase<"R32f", 3, "r32f">,
  I32EnumCase<"Rgba8", 4, "rgba8">,
  I32EnumCase<"Rgba8Snorm", 5, "rgba8snorm">,
  I32EnumCase<"Rg32f", 6, "rg32f">,
  I32EnumCase<"Rg16f", 7, "rg16f">,
  I32EnumCase<"R11fG11fB10f", 8, "r11g11b10f">,
  I32EnumCase<"R16f", 9, "r16f">,
  I32EnumCase<"Rgba16", 10, "rgba16">,
  I32EnumCase<"Rgb10A2", 11, "rgb10a2">,
  I32EnumCase<"Rg16", 12, "rg16">,
  I32EnumCase<"Rg8", 13, "rg8">,
  I32EnumCase<"R16", 14, "r16">,
  I32EnumCase<"R8", 15, "r8">,
  I32EnumCase<"Rgba16Snorm", 16, "rgba16snorm">,
  I32EnumCase<"Rg16Snorm", 17, "rg16snorm">,
  I32EnumCase<"Rg8Snorm", 18, "rg8snorm">,
  I32EnumCase<"R16Snorm", 19, "r16snorm">,
  I32EnumCase<"R8Snorm", 20, "r8snorm">,
  I32EnumCase<"Rgba32i", 21, "rgba32i">,
  I32EnumCase<"Rgba16i", 22, "rgba16i">,
  I32EnumCase<"Rgba8i", 23, "rgba8i">,
  I32EnumCase<"R32i", 24, "r32i">,
  I32EnumCase<"Rg32i", 25, "rg32i">,
  I32EnumCase<"Rg16i", 26, "rg16i">,
  I32EnumCase<"Rg8i", 27, "rg8i">,
  I32EnumCase<"R16i", 28, "r16i">,
  I32EnumCase<"R8i", 29, "r8i">,
  I32EnumCase<"Rgba32ui", 30, "rgba32ui">,
  I32EnumCase<"Rgba16ui", 31, "rgba16ui">,
  I32EnumCase<"Rgba8ui", 32, "rgba8ui">,
  I32EnumCase<"R32ui", 33, "r32ui">,
  I32EnumCase<"Rgb10a2ui", 34, "rgb10a2ui">,
  I32EnumCase<"Rg32ui", 35, "rg32ui">,
  I32EnumCase<"Rg16ui", 36, "rg16ui">,
  I32EnumCase<"Rg8ui", 37, "rg8ui">,
  I32EnumCase<"R16ui", 38, "r16ui">,
  I32EnumCase<"R8ui", 39, "r8ui">,
  I32EnumCase<"R64ui", 40, "r64ui">,
  I32EnumCase<"R64i", 41, "r64i">,
  I32EnumCase<"Inferred", 42, "inferred">]>;

def HLSLRes_ScalarFlags : HLSLRes_Flags<"ScalarFlags",
    "what HLSL says of a scalar beyond its bits", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"Signed", 0, "signed">,
  I32BitEnumCaseBit<"Unsigned", 1, "unsigned">,
  I32BitEnumCaseBit<"Bool", 2, "bool">,
  I32BitEnumCaseBit<"Min16", 3, "min16">,
  I32BitEnumCaseBit<"Unorm", 4, "unorm">,
  I32BitEnumCaseBit<"Snorm", 5, "snorm">]>;

def HLSLRes_BindingModel : HLSLRes_Enum<"BindingModel",
    "API whose numbering is meant", [
  I32EnumCase<"D3D12", 0, "d3d12">,
  I32EnumCase<"Vulkan", 1, "vulkan">]>;

def HLSLRes_Access : HLSLRes_Flags<"Access",
    "what an operation does to a resource", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"Read", 0, "read">,
  I32BitEnumCaseBit<"Write", 1, "write">,
  I32BitEnumCaseBit<"Atomic", 2, "atomic">,
  I32BitEnumCaseBit<"Increment", 3, "increment">,
  I32BitEnumCaseBit<"Decrement", 4, "decrement">]>;

def HLSLRes_MemorySpace : HLSLRes_Enum<"MemorySpace",
    "who shares a variable", [
  I32EnumCase<"Local", 0, "local">,
  I32EnumCase<"Static", 1, "static">,
  I32EnumCase<"Groupshared", 2, "groupshared">,
  I32EnumCase<"RayPayload", 3, "ray_payload">,
  I32EnumCase<"CallData", 4, "call_data">,
  I32EnumCase<"HitAttributes", 5, "hit_attributes">,
  I32EnumCase<"MeshPayload", 6, "mesh_payload">,
  I32EnumCase<"Input", 7, "input">,
  I32EnumCase<"Output", 8, "output">,
  I32EnumCase<"Buffer", 9, "buffer">,
  I32EnumCase<"Addressed", 10, "addressed">,
  I32EnumCase<"OutgoingPayload", 11, "outgoing_payload">,
  I32EnumCase<"OutgoingCallData", 12, "outgoing_call_data">]>;

def HLSLRes_MatrixOrder : HLSLRes_Enum<"MatrixOrder",
    "storage order of a matrix", [
  I32EnumCase<"ColumnMajor", 0, "column_major">,
  I32EnumCase<"RowMajor", 1, "row_major">]>;

def HLSLRes_AtomicKind : HLSLRes_Enum<"AtomicKind",
    "atomic operation", [
  I32EnumCase<"Add", 0, "add">,
  I32EnumCase<"And", 1, "and">,
  I32EnumCase<"Or", 2, "or">,
  I32EnumCase<"Xor", 3, "xor">,
  I32EnumCase<"SMin", 4, "smin">,
  I32EnumCase<"SMax", 5, "smax">,
  I32EnumCase<"UMin", 6, "umin">,
  I32EnumCase<"UMax", 7, "umax">,
  I32EnumCase<"Exchange", 8, "exchange">,
  I32EnumCase<"CompareExchange", 9, "compare_exchange">]>;

def HLSLRes_CounterDirection : HLSLRes_Enum<"CounterDirection",
    "step of a counter", [
  I32EnumCase<"Increment", 0, "increment">,
  I32EnumCase<"Decrement", 1, "decrement">]>;

def HLSLRes_Stage : HLSLRes_Enum<"Stage",
    "pipeline stage", [
  I32EnumCase<"Compute", 0, "compute">,
  I32EnumCase<"Vertex", 1, "vertex">,
  I32EnumCase<"Pixel", 2, "pixel">,
  I32EnumCase<"Geometry", 3, "geometry">,
  I32EnumCase<"Hull", 4, "hull">,
  I32EnumCase<"Domain", 5, "domain">,
  I32EnumCase<"Mesh", 6, "mesh">,
  I32EnumCase<"Amplification", 7, "amplification">,
  I32EnumCase<"RayGeneration", 8, "raygeneration">,
  I32EnumCase<"Intersection", 9, "intersection">,
  I32EnumCase<"AnyHit", 10, "anyhit">,
  I32EnumCase<"ClosestHit", 11, "closesthit">,
  I32EnumCase<"Miss", 12, "miss">,
  I32EnumCase<"Callable", 13, "callable">]>;

def HLSLRes_SystemValue : HLSLRes_Enum<"SystemValue",
    "value that identifies a thread", [
  I32EnumCase<"DispatchThreadId", 0, "dispatch_thread_id">,
  I32EnumCase<"GroupId", 1, "group_id">,
  I32EnumCase<"GroupThreadId", 2, "group_thread_id">,
  I32EnumCase<"GroupIndex", 3, "group_index">,
  I32EnumCase<"LaneIndex", 4, "lane_index">,
  I32EnumCase<"LaneCount", 5, "lane_count">,
  I32EnumCase<"TargetSampleCount", 6, "target_sample_count">,
  I32EnumCase<"WaveIndex", 7, "wave_index">,
  I32EnumCase<"WaveCount", 8, "wave_count">]>;

def HLSLRes_Semantic : HLSLRes_Enum<"Semantic",
    "meaning of a stage variable", [
  I32EnumCase<"User", 0, "user">,
  I32EnumCase<"Position", 1, "position">,
  I32EnumCase<"Target", 2, "target">,
  I32EnumCase<"VertexId", 3, "vertex_id">,
  I32EnumCase<"InstanceId", 4, "instance_id">,
  I32EnumCase<"PrimitiveId", 5, "primitive_id">,
  I32EnumCase<"IsFrontFace", 6, "is_front_face">,
  I32EnumCase<"SampleIndex", 7, "sample_index">,
  I32EnumCase<"Coverage", 8, "coverage">,
  I32EnumCase<"Depth", 9, "depth">,
  I32EnumCase<"DepthGreaterEqual", 10, "depth_greater_equal">,
  I32EnumCase<"DepthLessEqual", 11, "depth_less_equal">,
  I32EnumCase<"StencilRef", 12, "stencil_ref">,
  I32EnumCase<"ClipDistance", 13, "clip_distance">,
  I32EnumCase<"CullDistance", 14, "cull_distance">,
  I32EnumCase<"RenderTargetArrayIndex", 15, "render_target_array_index">,
  I32EnumCase<"ViewportArrayIndex", 16, "viewport_array_index">,
  I32EnumCase<"ViewId", 17, "view_id">,
  I32EnumCase<"PointSize", 18, "point_size">,
  I32EnumCase<"DispatchThreadId", 19, "dispatch_thread_id">,
  I32EnumCase<"GroupId", 20, "group_id">,
  I32EnumCase<"GroupThreadId", 21, "group_thread_id">,
  I32EnumCase<"GroupIndex", 22, "group_index">,
  I32EnumCase<"OutputControlPointId", 23, "output_control_point_id">,
  I32EnumCase<"DomainLocation", 24, "domain_location">,
  I32EnumCase<"TessFactor", 25, "tess_factor">,
  I32EnumCase<"InsideTessFactor", 26, "inside_tess_factor">,
  I32EnumCase<"GSInstanceId", 27, "gs_instance_id">,
  I32EnumCase<"InnerCoverage", 28, "inner_coverage">,
  I32EnumCase<"Barycentrics", 29, "barycentrics">,
  I32EnumCase<"ShadingRate", 30, "shading_rate">,
  I32EnumCase<"CullPrimitive", 31, "cull_primitive">,
  I32EnumCase<"StartVertexLocation", 32, "start_vertex_location">,
  I32EnumCase<"StartInstanceLocation", 33, "start_instance_location">,
  I32EnumCase<"DrawIndex", 34, "draw_index">,
  I32EnumCase<"DeviceIndex", 35, "device_index">,
  I32EnumCase<"HelperInvocation", 36, "helper_invocation">]>;

def HLSLRes_StageModes : HLSLRes_Flags<"StageModes",
    "how a stage runs", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"DenormAny", 0, "denorm_any">,
  I32BitEnumCaseBit<"DenormPreserve", 1, "denorm_preserve">,
  I32BitEnumCaseBit<"DenormFlush", 2, "denorm_flush">,
  I32BitEnumCaseBit<"PackOptimized", 3, "pack_optimized">,
  I32BitEnumCaseBit<"EarlyAndLateTests", 4, "early_and_late_tests">,
  I32BitEnumCaseBit<"PostDepthCoverage", 5, "post_depth_coverage">,
  I32BitEnumCaseBit<"DepthUnchanged", 6, "depth_unchanged">,
  I32BitEnumCaseBit<"StencilUnchangedFront", 7, "stencil_ref_unchanged_front">,
  I32BitEnumCaseBit<"StencilGreaterFront", 8, "stencil_ref_greater_equal_front">,
  I32BitEnumCaseBit<"StencilLessFront", 9, "stencil_ref_less_equal_front">,
  I32BitEnumCaseBit<"StencilUnchangedBack", 10, "stencil_ref_unchanged_back">,
  I32BitEnumCaseBit<"StencilGreaterBack", 11, "stencil_ref_greater_equal_back">,
  I32BitEnumCaseBit<"StencilLessBack", 12, "stencil_ref_less_equal_back">,
  I32BitEnumCaseBit<"HelpersInWaves", 13, "helpers_in_waves">]>;

def HLSLRes_Rate : HLSLRes_Enum<"Rate",
    "what a stage variable has a value for", [
  I32EnumCase<"Vertex", 0, "vertex">,
  I32EnumCase<"Patch", 1, "patch">,
  I32EnumCase<"Primitive", 2, "primitive">]>;

def HLSLRes_Primitive : HLSLRes_Enum<"Primitive",
    "shape that a stage takes or gives", [
  I32EnumCase<"None", 0, "none">,
  I32EnumCase<"Point", 1, "point">,
  I32EnumCase<"Line", 2, "line">,
  I32EnumCase<"Triangle", 3, "triangle">,
  I32EnumCase<"LineAdjacent", 4, "line_adjacent">,
  I32EnumCase<"TriangleAdjacent", 5, "triangle_adjacent">,
  I32EnumCase<"TriangleClockwise", 6, "triangle_clockwise">,
  I32EnumCase<"TriangleCounterclockwise", 7, "triangle_counterclockwise">,
  I32EnumCase<"Quad", 8, "quad">]>;

def HLSLRes_Partitioning : HLSLRes_Enum<"Partitioning",
    "how the tessellator divides an edge", [
  I32EnumCase<"None", 0, "none">,
  I32EnumCase<"Integer", 1, "integer">,
  I32EnumCase<"Pow2", 2, "pow2">,
  I32EnumCase<"FractionalOdd", 3, "fractional_odd">,
  I32EnumCase<"FractionalEven", 4, "fractional_even">]>;

def HLSLRes_Interpolation : HLSLRes_Flags<"Interpolation",
    "interpolation modifiers", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"NoInterpolation", 0, "nointerpolation">,
  I32BitEnumCaseBit<"NoPerspective", 1, "noperspective">,
  I32BitEnumCaseBit<"Centroid", 2, "centroid">,
  I32BitEnumCaseBit<"Sample", 3, "sample">]>;

def HLSLRes_EvaluationPoint : HLSLRes_Enum<"EvaluationPoint",
    "where in its pixel an input is taken", [
  I32EnumCase<"Centroid", 0, "centroid">,
  I32EnumCase<"Sample", 1, "sample">,
  I32EnumCase<"Offset", 2, "offset">,
  I32EnumCase<"Vertex", 3, "vertex">]>;

def HLSLRes_BarrierFlags : HLSLRes_Flags<"BarrierFlags",
    "what a barrier orders and whether it waits", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"GroupMemory", 0, "group_memory">,
  I32BitEnumCaseBit<"DeviceMemory", 1, "device_memory">,
  I32BitEnumCaseBit<"GroupSync", 2, "group_sync">,
  I32BitEnumCaseBit<"DeviceMemoryInGroup", 3, "device_memory_in_group">]>;

def HLSLRes_Axis : HLSLRes_Enum<"Axis",
    "screen axis", [
  I32EnumCase<"X", 0, "x">,
  I32EnumCase<"Y", 1, "y">]>;

def HLSLRes_DerivativePrecision : HLSLRes_Enum<"DerivativePrecision",
    "granularity of a derivative", [
  I32EnumCase<"Coarse", 0, "coarse">,
  I32EnumCase<"Fine", 1, "fine">]>;

def HLSLRes_WaveReduction : HLSLRes_Enum<"WaveReduction",
    "how lanes are combined", [
  I32EnumCase<"Sum", 0, "sum">,
  I32EnumCase<"Product", 1, "product">,
  I32EnumCase<"FMin", 2, "fmin">,
  I32EnumCase<"FMax", 3, "fmax">,
  I32EnumCase<"SMin", 4, "smin">,
  I32EnumCase<"SMax", 5, "smax">,
  I32EnumCase<"UMin", 6, "umin">,
  I32EnumCase<"UMax", 7, "umax">,
  I32EnumCase<"And", 8, "and">,
  I32EnumCase<"Or", 9, "or">,
  I32EnumCase<"Xor", 10, "xor">]>;

def HLSLRes_WaveVote : HLSLRes_Enum<"WaveVote",
    "question asked of all active lanes", [
  I32EnumCase<"Any", 0, "any">,
  I32EnumCase<"All", 1, "all">]>;

def HLSLRes_QuadDirection : HLSLRes_Enum<"QuadDirection",
    "neighbour within a quad", [
  I32EnumCase<"X", 0, "x">,
  I32EnumCase<"Y", 1, "y">,
  I32EnumCase<"Diagonal", 2, "diagonal">]>;

def HLSLRes_BranchHint : HLSLRes_Enum<"BranchHint",
    "`[branch]` or `[flatten]`", [
  I32EnumCase<"Branch", 0, "branch">,
  I32EnumCase<"Flatten", 1, "flatten">]>;

def HLSLRes_LoopHint : HLSLRes_Enum<"LoopHint",
    "`[loop]` or `[unroll]`", [
  I32EnumCase<"Loop", 0, "loop">,
  I32EnumCase<"Unroll", 1, "unroll">]>;

def HLSLRes_MatrixUse : HLSLRes_Enum<"MatrixUse",
    "place of a matrix in a product", [
  I32EnumCase<"Left", 0, "left">,
  I32EnumCase<"Right", 1, "right">,
  I32EnumCase<"Accumulator", 2, "accumulator">]>;

def HLSLRes_MatrixArithmetic : HLSLRes_Enum<"MatrixArithmetic",
    "operation on each element of a matrix", [
  I32EnumCase<"Add", 0, "add">,
  I32EnumCase<"Subtract", 1, "subtract">,
  I32EnumCase<"Multiply", 2, "multiply">,
  I32EnumCase<"Divide", 3, "divide">,
  I32EnumCase<"UDivide", 4, "udivide">,
  I32EnumCase<"FMin", 5, "fmin">,
  I32EnumCase<"FMax", 6, "fmax">]>;

def HLSLRes_RayProperty : HLSLRes_Enum<"RayProperty",
    "what a shader can ask of a ray or of its hit", [
  I32EnumCase<"LaunchIndex", 0, "launch_index">,
  I32EnumCase<"LaunchSize", 1, "launch_size">,
  I32EnumCase<"Flags", 2, "flags">,
  I32EnumCase<"WorldOrigin", 3, "world_origin">,
  I32EnumCase<"WorldDirection", 4, "world_direction">,
  I32EnumCase<"TMin", 5, "t_min">,
  I32EnumCase<"T", 6, "t">,
  I32EnumCase<"ObjectOrigin", 7, "object_origin">,
  I32EnumCase<"ObjectDirection", 8, "object_direction">,
  I32EnumCase<"ObjectToWorld", 9, "object_to_world">,
  I32EnumCase<"WorldToObject", 10, "world_to_object">,
  I32EnumCase<"InstanceIndex", 11, "instance_index">,
  I32EnumCase<"InstanceId", 12, "instance_id">,
  I32EnumCase<"GeometryIndex", 13, "geometry_index">,
  I32EnumCase<"PrimitiveIndex", 14, "primitive_index">,
  I32EnumCase<"HitKind", 15, "hit_kind">,
  I32EnumCase<"Status", 16, "status">,
  I32EnumCase<"HitGroupOffset", 17, "hit_group_offset">,
  I32EnumCase<"Barycentrics", 18, "barycentrics">,
  I32EnumCase<"IsFrontFace", 19, "is_front_face">,
  I32EnumCase<"IsNonOpaqueBox", 20, "is_non_opaque_box">]>;

def HLSLRes_RayHit : HLSLRes_Enum<"RayHit",
    "which hit of a query is meant", [
  I32EnumCase<"Candidate", 0, "candidate">,
  I32EnumCase<"Committed", 1, "committed">]>;

def HLSLRes_HitVerdict : HLSLRes_Enum<"HitVerdict",
    "how an any-hit shader ends early", [
  I32EnumCase<"Ignore", 0, "ignore">,
  I32EnumCase<"AcceptAndEndSearch", 1, "accept_and_end_search">]>;

def HLSLRes_FeedbackKind : HLSLRes_Enum<"FeedbackKind",
    "what a feedback texture records", [
  I32EnumCase<"MinMip", 0, "min_mip">,
  I32EnumCase<"MipRegionUsed", 1, "mip_region_used">]>;

def HLSLRes_SubobjectKind : HLSLRes_Enum<"SubobjectKind",
    "part of a ray-tracing state object", [
  I32EnumCase<"StateObjectConfig", 0, "state_object_config">,
  I32EnumCase<"GlobalRootSignature", 1, "global_root_signature">,
  I32EnumCase<"LocalRootSignature", 2, "local_root_signature">,
  I32EnumCase<"Association", 3, "association">,
  I32EnumCase<"ShaderConfig", 4, "shader_config">,
  I32EnumCase<"PipelineConfig", 5, "pipeline_config">,
  I32EnumCase<"HitGroup", 6, "hit_group">,
  I32EnumCase<"PipelineConfig1", 7, "pipeline_config1">]>;

def HLSLRes_GraphicsAPI : HLSLRes_Enum<"GraphicsAPI", "graphics API", [
  I32EnumCase<"Vulkan", 0, "vulkan">,
  I32EnumCase<"D3D12", 1, "d3d12">]>;

def HLSLRes_ProfileFlags : HLSLRes_Flags<"ProfileFlags",
    "options that a module was compiled with", [
  I32BitEnumCaseNone<"None", "none">,
  I32BitEnumCaseBit<"Native16Bit", 0, "native_16bit">,
  I32BitEnumCaseBit<"ResMayAlias", 1, "res_may_alias">,
  I32BitEnumCaseBit<"AllResourcesBound", 2, "all_resources_bound">,
  I32BitEnumCaseBit<"DisableOptimizations", 3, "disable_optimizations">,
  I32BitEnumCaseBit<"D3D12BindingsOnly", 4, "d3d12_bindings_only">,
  I32BitEnumCaseBit<"VulkanBindingsOnly", 5, "vulkan_bindings_only">,
  I32BitEnumCaseBit<"Library", 6, "library">]>;

#endif // HLSLRES_DIALECT_HLSLRES_ENUMS_TD
