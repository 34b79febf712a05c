// Derivatives, `clip`, barriers, and the marks on resources.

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
constexpr Traits ofNeighbours = Traits::Derivative, effects = Traits::Effects;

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
  {"CheckAccessFullyMapped", "bool (uint status)", Scalars::Any, [](C c) { return c.b.isNonZero(c.x); }},
  {"NonUniformResourceIndex", "T* (T* index)", Scalars::Words, markNonUniform},
};
// clang-format on

} // namespace

BuiltinFamily getStageBuiltins() {
  return {"Pixels, barriers and resources", stageBuiltins};
}

} // namespace mlir::hlslres::frontend
