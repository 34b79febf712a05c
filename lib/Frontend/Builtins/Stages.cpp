// Derivatives, interpolation, `clip`, barriers, and the marks on resources.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

template <Axis Along, DerivativePrecision... Precision>
Value derive(C c) {
  DerivativePrecisionAttr precision{
      c.b.getAttr<DerivativePrecisionAttr>(Precision)...};
  return DerivativeOp::create(c.b, Along, c.x, precision);
}

Value clipPixel(C c) {
  Value isOutside;
  for (Value part : c.getWhole(0).parts)
    for (Value lane : c.b.split(c.b.isNegative(part)))
      isOutside = isOutside ? c.b.either(isOutside, lane) : lane;
  DiscardOp::create(c.b, isOutside);
  return {};
}

template <BarrierFlags... Flags>
Value placeBarrier(C c) {
  BarrierOp::create(c.b, (Flags | ...));
  return {};
}

/// It orders all resources where the shader names one, which is never wrong.
Value placeGeneralBarrier(C c) {
  constexpr uint32_t views = 1, shared = 2, allMemory = 15;
  constexpr uint32_t waits = 1, inGroup = 2, inDevice = 4;
  const Lowering &lowering = c.lowering;
  if (lowering.options.minorModel < 8 && !lowering.source.isForVulkan())
    return c.refuse("'Barrier' needs shader model 6.8");
  const ObjectClass *resource = c.expr.parameterTypes[0]->object;
  if (resource && !resource->has(ResourceFlags::Writable))
    return c.refuse("'Barrier' takes flags or a writable resource");
  std::optional<uint32_t> memory = resource ? views : c.getConstant(0),
                          semantics = c.getConstant(1);
  if (!memory || !semantics)
    return {};
  if (*memory > allMemory || *semantics > (waits | inGroup | inDevice))
    return c.refuse(
        "'Barrier' has a flag that is unknown, or of shader model 6.9");
  if (*memory != allMemory && *memory > (views | shared))
    return c.refuse("only a work graph has the memory of nodes");
  if (std::optional<Stage> stage = lowering.root->stage;
      stage && !hasThreadGroups(*stage)) {
    if ((*memory != allMemory && (*memory & shared)) ||
        (*semantics & (waits | inGroup)))
      return c.refuse(describeShader(*stage) +
                      " has no group for this barrier");
    *memory &= views;
  }
  BarrierFlags flags = BarrierFlags::None;
  if ((*memory & views) && (*semantics & (inGroup | inDevice)))
    flags = *semantics & inDevice ? BarrierFlags::DeviceMemory
                                  : BarrierFlags::DeviceMemoryInGroup;
  if (((*memory & shared) && *semantics) ||
      ((*semantics & waits) && flags == BarrierFlags::None))
    flags = flags | BarrierFlags::GroupMemory;
  if (flags != BarrierFlags::None)
    BarrierOp::create(c.b, *semantics & waits ? flags | BarrierFlags::GroupSync
                                              : flags);
  return {};
}

template <EvaluationPoint Point>
Value evaluateInput(C c) {
  return EvaluateOp::create(c.b, Point, c.x, c.y);
}

Value markNonUniform(C c) {
  MathBuilder::Lanes lanes =
      c.b.split(c.b.convertLanes(c.x, c.scalar, Scalar::UInt));
  for (Value &lane : lanes)
    lane = NonUniformOp::create(c.b, lane);
  return c.b.join(lanes);
}

constexpr BarrierFlags group = BarrierFlags::GroupMemory,
                       device = BarrierFlags::DeviceMemory,
                       sync = BarrierFlags::GroupSync;
constexpr DerivativePrecision coarse = DerivativePrecision::Coarse,
                              fine = DerivativePrecision::Fine;
constexpr StringLiteral slope = "T* (T* x)";
constexpr Traits ofNeighbours = Traits::Derivative, effects = Traits::Effects,
                 ofInputs = Traits::PixelOnly | Traits::EvaluatesInput;

// clang-format off
constexpr Builtin stageBuiltins[] = {
  {"clip", "void (T* x)", Scalars::Floats, clipPixel, effects | Traits::Whole | Traits::PixelOnly},
  {"ddx", slope, Scalars::Floats, derive<Axis::X>, ofNeighbours},
  {"ddx_coarse", slope, Scalars::Floats, derive<Axis::X, coarse>, ofNeighbours},
  {"ddx_fine", slope, Scalars::Floats, derive<Axis::X, fine>, ofNeighbours},
  {"ddy", slope, Scalars::Floats, derive<Axis::Y>, ofNeighbours},
  {"ddy_coarse", slope, Scalars::Floats, derive<Axis::Y, coarse>, ofNeighbours},
  {"ddy_fine", slope, Scalars::Floats, derive<Axis::Y, fine>, ofNeighbours},
  {"fwidth", slope, Scalars::Floats, [](C c) {
     Value across = c.b.abs(derive<Axis::X>(c));
     return c.b.add(across, c.b.abs(derive<Axis::Y>(c))); }, ofNeighbours},
  {"EvaluateAttributeCentroid", "T* (T* value)", Scalars::Numbers,
   evaluateInput<EvaluationPoint::Centroid>, ofInputs},
  {"EvaluateAttributeAtSample", "T* (T* value, uint sample)", Scalars::Numbers,
   evaluateInput<EvaluationPoint::Sample>, ofInputs},
  {"EvaluateAttributeSnapped", "T* (T* value, int2 offset)", Scalars::Numbers,
   evaluateInput<EvaluationPoint::Offset>, ofInputs},
  {"GetAttributeAtVertex", "T* (T* value, uint vertex)", Scalars::Any,
   evaluateInput<EvaluationPoint::Vertex>, ofInputs, 1},
  {"IsHelperLane", "bool ()", Scalars::Any, [](C c) -> Value { return IsHelperLaneOp::create(c.b); }},
  {"GetRenderTargetSampleCount", "uint ()", Scalars::Any, [](C c) -> Value {
    return SystemValueOp::create(c.b, SystemValue::TargetSampleCount); }, Traits::PixelOnly},
  {"GetRenderTargetSamplePosition", "float2 (int sample)", Scalars::Any, [](C c) -> Value {
    return TargetSamplePositionOp::create(c.b, c.x); }, Traits::PixelOnly},
  {"AllMemoryBarrier", "void ()", Scalars::Any, placeBarrier<group, device>, effects},
  {"AllMemoryBarrierWithGroupSync", "void ()", Scalars::Any, placeBarrier<group, device, sync>, effects},
  {"DeviceMemoryBarrier", "void ()", Scalars::Any, placeBarrier<device>, effects},
  {"DeviceMemoryBarrierWithGroupSync", "void ()", Scalars::Any, placeBarrier<device, sync>, effects},
  {"GroupMemoryBarrier", "void ()", Scalars::Any, placeBarrier<group>, effects},
  {"GroupMemoryBarrierWithGroupSync", "void ()", Scalars::Any, placeBarrier<group, sync>, effects},
  {"Barrier", "void (any memory, uint semantics)", Scalars::Any, placeGeneralBarrier, effects, 8},
  {"CheckAccessFullyMapped", "bool (uint status)", Scalars::Any, [](C c) { return c.b.isNonZero(c.x); }},
  {"NonUniformResourceIndex", "T* (T* index)", Scalars::Words, markNonUniform},
};
// clang-format on

} // namespace

BuiltinFamily getStageBuiltins() {
  return {"Pixels, barriers and resources", stageBuiltins};
}

} // namespace mlir::hlslres::frontend
