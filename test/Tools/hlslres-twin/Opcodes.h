// The numbers of the `dx.op` operations that a twin run treats specially.

#ifndef HLSLRES_TWIN_OPCODES_H
#define HLSLRES_TWIN_OPCODES_H

#include <cstdint>

namespace twin {

enum Opcode : uint32_t {
  LoadInput = 4,
  Cos = 12,
  Sin = 13,
  Frac = 22,
  Log = 23,
  ReciprocalSqrt = 25,
  MultiplyAdd = 46,
  Dot2 = 54,
  Dot4 = 56,
  CreateHandle = 57,
  Sample = 60,
  SampleBias = 61,
  SampleGradient = 63,
  SampleCompare = 64,
  SampleCompareLevelZero = 65,
  BufferLoad = 68,
  CalculateLod = 81,
  DerivativeX = 83,
  DerivativeY = 84,
  EvalSnapped = 87,
  EvalSampleIndex = 88,
  EvalCentroid = 89,
  Emit = 97,
  Cut = 98,
  EmitThenCut = 99,
  LoadOutputControlPoint = 103,
  LoadPatchConstant = 104,
  DomainLocation = 105,
  StorePatchConstant = 106,
  PackHalf = 130,
  AttributeAtVertex = 137,
  RawBufferLoad = 139,
  InstanceId = 141,
  RaysIndex = 145,
  RaysDimensions = 146,
  CurrentDistance = 154,
  IgnoreHit = 155,
  AcceptHit = 156,
  TraceRay = 157,
  ReportHit = 158,
  CallShader = 159,
  PrimitiveIndex = 161,
  SetMeshOutputCounts = 168,
  EmitIndices = 169,
  GetMeshPayload = 170,
  StoreVertexOutput = 171,
  StorePrimitiveOutput = 172,
  DispatchMesh = 173,
  GeometryIndex = 213,
  CreateHandleFromBinding = 217,
  CreateHandleFromHeap = 218,
  SampleCompareGradient = 254,
  SampleCompareBias = 255,
};

} // namespace twin

#endif // HLSLRES_TWIN_OPCODES_H
