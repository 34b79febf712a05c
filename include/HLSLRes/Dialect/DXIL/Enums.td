// Enumerations of the dxil dialect. Their numbers are DXIL's own.

#ifndef HLSLRES_DIALECT_DXIL_ENUMS_TD
#define HLSLRES_DIALECT_DXIL_ENUMS_TD

include "mlir/IR/EnumAttr.td"

class DXIL_Enum<string name, string summary, list<EnumCase> cases>
    : I32Enum<name, summary, cases> {
  let cppNamespace = "::mlir::hlslres::dxil";
}

def DXIL_RegisterClass : DXIL_Enum<"RegisterClass",
    "register class", [
  I32EnumCase<"SRV", 0, "srv">,
  I32EnumCase<"UAV", 1, "uav">,
  I32EnumCase<"CBV", 2, "cbv">,
  I32EnumCase<"Sampler", 3, "sampler">]>;

def DXIL_ResourceKind : DXIL_Enum<"ResourceKind",
    "shape of a resource", [
  I32EnumCase<"Texture1D", 1, "Texture1D">,
  I32EnumCase<"Texture2D", 2, "Texture2D">,
  I32EnumCase<"Texture2DMS", 3, "Texture2DMS">,
  I32EnumCase<"Texture3D", 4, "Texture3D">,
  I32EnumCase<"TextureCube", 5, "TextureCube">,
  I32EnumCase<"Texture1DArray", 6, "Texture1DArray">,
  I32EnumCase<"Texture2DArray", 7, "Texture2DArray">,
  I32EnumCase<"Texture2DMSArray", 8, "Texture2DMSArray">,
  I32EnumCase<"TextureCubeArray", 9, "TextureCubeArray">,
  I32EnumCase<"TypedBuffer", 10, "TypedBuffer">,
  I32EnumCase<"RawBuffer", 11, "RawBuffer">,
  I32EnumCase<"StructuredBuffer", 12, "StructuredBuffer">,
  I32EnumCase<"CBuffer", 13, "CBuffer">,
  I32EnumCase<"Sampler", 14, "Sampler">,
  I32EnumCase<"TBuffer", 15, "TBuffer">,
  I32EnumCase<"AccelerationStructure", 16, "AccelerationStructure">,
  I32EnumCase<"FeedbackTexture2D", 17, "FeedbackTexture2D">,
  I32EnumCase<"FeedbackTexture2DArray", 18, "FeedbackTexture2DArray">]>;

def DXIL_ComponentType : DXIL_Enum<"ComponentType",
    "type of a texel or signature component", [
  I32EnumCase<"Invalid", 0, "invalid">,
  I32EnumCase<"I1", 1, "i1">,
  I32EnumCase<"I16", 2, "i16">,
  I32EnumCase<"U16", 3, "u16">,
  I32EnumCase<"I32", 4, "i32">,
  I32EnumCase<"U32", 5, "u32">,
  I32EnumCase<"I64", 6, "i64">,
  I32EnumCase<"U64", 7, "u64">,
  I32EnumCase<"F16", 8, "f16">,
  I32EnumCase<"F32", 9, "f32">,
  I32EnumCase<"F64", 10, "f64">,
  I32EnumCase<"SNormF16", 11, "snorm_f16">,
  I32EnumCase<"UNormF16", 12, "unorm_f16">,
  I32EnumCase<"SNormF32", 13, "snorm_f32">,
  I32EnumCase<"UNormF32", 14, "unorm_f32">,
  I32EnumCase<"SNormF64", 15, "snorm_f64">,
  I32EnumCase<"UNormF64", 16, "unorm_f64">]>;

def DXIL_ShaderKind : DXIL_Enum<"ShaderKind",
    "pipeline stage", [
  I32EnumCase<"Pixel", 0, "pixel">,
  I32EnumCase<"Vertex", 1, "vertex">,
  I32EnumCase<"Geometry", 2, "geometry">,
  I32EnumCase<"Hull", 3, "hull">,
  I32EnumCase<"Domain", 4, "domain">,
  I32EnumCase<"Compute", 5, "compute">,
  I32EnumCase<"Library", 6, "library">,
  I32EnumCase<"RayGeneration", 7, "raygeneration">,
  I32EnumCase<"Intersection", 8, "intersection">,
  I32EnumCase<"AnyHit", 9, "anyhit">,
  I32EnumCase<"ClosestHit", 10, "closesthit">,
  I32EnumCase<"Miss", 11, "miss">,
  I32EnumCase<"Callable", 12, "callable">,
  I32EnumCase<"Mesh", 13, "mesh">,
  I32EnumCase<"Amplification", 14, "amplification">]>;

def DXIL_SemanticKind : DXIL_Enum<"SemanticKind",
    "meaning of a signature element", [
  I32EnumCase<"Arbitrary", 0, "arbitrary">,
  I32EnumCase<"VertexId", 1, "vertex_id">,
  I32EnumCase<"InstanceId", 2, "instance_id">,
  I32EnumCase<"Position", 3, "position">,
  I32EnumCase<"RenderTargetArrayIndex", 4, "render_target_array_index">,
  I32EnumCase<"ViewportArrayIndex", 5, "viewport_array_index">,
  I32EnumCase<"ClipDistance", 6, "clip_distance">,
  I32EnumCase<"CullDistance", 7, "cull_distance">,
  I32EnumCase<"PrimitiveId", 10, "primitive_id">,
  I32EnumCase<"SampleIndex", 12, "sample_index">,
  I32EnumCase<"IsFrontFace", 13, "is_front_face">,
  I32EnumCase<"Coverage", 14, "coverage">,
  I32EnumCase<"Target", 16, "target">,
  I32EnumCase<"Depth", 17, "depth">,
  I32EnumCase<"DepthLessEqual", 18, "depth_less_equal">,
  I32EnumCase<"DepthGreaterEqual", 19, "depth_greater_equal">,
  I32EnumCase<"StencilRef", 20, "stencil_ref">,
  I32EnumCase<"TessFactor", 25, "tess_factor">,
  I32EnumCase<"InsideTessFactor", 26, "inside_tess_factor">,
  I32EnumCase<"Barycentrics", 28, "barycentrics">,
  I32EnumCase<"ShadingRate", 29, "shading_rate">,
  I32EnumCase<"CullPrimitive", 30, "cull_primitive">]>;

def DXIL_InterpolationMode : DXIL_Enum<"InterpolationMode",
    "interpolation of a signature element", [
  I32EnumCase<"Undefined", 0, "undefined">,
  I32EnumCase<"Constant", 1, "constant">,
  I32EnumCase<"Linear", 2, "linear">,
  I32EnumCase<"LinearCentroid", 3, "linear_centroid">,
  I32EnumCase<"LinearNoperspective", 4, "linear_noperspective">,
  I32EnumCase<"LinearNoperspectiveCentroid", 5, "linear_noperspective_centroid">,
  I32EnumCase<"LinearSample", 6, "linear_sample">,
  I32EnumCase<"LinearNoperspectiveSample", 7, "linear_noperspective_sample">]>;

def DXIL_ShaderFlags : I64BitEnum<"ShaderFlags", "shader flags", [
  I64BitEnumCaseNone<"None", "none">,
  I64BitEnumCaseBit<"DisableOptimizations", 0>,
  I64BitEnumCaseBit<"Doubles", 2>,
  I64BitEnumCaseBit<"ForceEarlyDepthStencil", 3>,
  I64BitEnumCaseBit<"RawAndStructuredBuffers", 4>,
  I64BitEnumCaseBit<"LowPrecisionPresent", 5>,
  I64BitEnumCaseBit<"DoubleExtensions", 6>,
  I64BitEnumCaseBit<"MaskedDifferences", 7>,
  I64BitEnumCaseBit<"AllResourcesBound", 8>,
  I64BitEnumCaseBit<"ViewportAndRTArrayIndex", 9>,
  I64BitEnumCaseBit<"InnerCoverage", 10>,
  I64BitEnumCaseBit<"StencilRef", 11>,
  I64BitEnumCaseBit<"TiledResources", 12>,
  I64BitEnumCaseBit<"TypedUAVLoadAdditionalFormats", 13>,
  I64BitEnumCaseBit<"Max64UAVs", 15>,
  I64BitEnumCaseBit<"UAVsAtEveryStage", 16>,
  I64BitEnumCaseBit<"ROVs", 18>,
  I64BitEnumCaseBit<"WaveOps", 19>,
  I64BitEnumCaseBit<"Int64Ops", 20>,
  I64BitEnumCaseBit<"ViewID", 21>,
  I64BitEnumCaseBit<"Barycentrics", 22>,
  I64BitEnumCaseBit<"UseNativeLowPrecision", 23>,
  I64BitEnumCaseBit<"ShadingRate", 24>,
  I64BitEnumCaseBit<"RaytracingTier1_1", 25>,
  I64BitEnumCaseBit<"SamplerFeedback", 26>,
  I64BitEnumCaseBit<"AtomicInt64OnTypedResource", 27>,
  I64BitEnumCaseBit<"AtomicInt64OnGroupShared", 28>,
  I64BitEnumCaseBit<"DerivativesInMeshAndAmpShaders", 29>,
  I64BitEnumCaseBit<"ResourceDescriptorHeapIndexing", 30>,
  I64BitEnumCaseBit<"SamplerDescriptorHeapIndexing", 31>,
  I64BitEnumCaseBit<"AtomicInt64OnHeapResource", 32>,
  I64BitEnumCaseBit<"ResMayNotAlias", 33>,
  I64BitEnumCaseBit<"AdvancedTextureOps", 34>,
  I64BitEnumCaseBit<"WriteableMSAATextures", 35>,
  I64BitEnumCaseBit<"SampleCmpGradientOrBias", 37>,
  I64BitEnumCaseBit<"ExtendedCommandInfo", 38>]> {
  let cppNamespace = "::mlir::hlslres::dxil";
  let separator = "|";
}

#endif // HLSLRES_DIALECT_DXIL_ENUMS_TD
