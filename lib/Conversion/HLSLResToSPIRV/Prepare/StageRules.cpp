#include "StageRules.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::spirv_lowering {

bool takesDerivative(Operation *op) {
  if (auto sample = dyn_cast<TextureSampleOp>(op))
    return !sample.getLevel() && !sample.getDdx();
  return isa<DerivativeOp, TextureCalculateLodOp>(op);
}

bool isRasterizerOrdered(Operation *op) {
  auto handle = dyn_cast<HandleFromBindingOp>(op);
  return handle && handle.getType().has(ResourceFlags::RasterizerOrdered);
}

static bool hasProperty(Stage stage, RayProperty property) {
  bool isHit = stage == Stage::AnyHit || stage == Stage::ClosestHit;
  if (property <= RayProperty::LaunchSize)
    return isRayStage(stage);
  if (property == RayProperty::HitKind)
    return isHit;
  return isHit || stage == Stage::Intersection ||
         (stage == Stage::Miss && property <= RayProperty::T);
}

static bool needsGroup(BarrierFlags flags) {
  return bitEnumContainsAny(flags, BarrierFlags::GroupSync) ||
         !bitEnumContainsAny(flags, BarrierFlags::DeviceMemory);
}

StringRef getFeatureLackedBy(Stage stage, Operation *op) {
  auto unless = [](bool isAllowed, StringRef feature) {
    return isAllowed ? "" : feature;
  };
  bool isPixel = stage == Stage::Pixel, hasGroups = hasThreadGroups(stage);
  bool traces = stage == Stage::RayGeneration || stage == Stage::ClosestHit ||
                stage == Stage::Miss;
  if (takesDerivative(op))
    return unless(isPixel || hasGroups,
                  "a derivative or implicit level of detail");
  if (isRasterizerOrdered(op))
    return unless(isPixel, "a rasterizer-ordered view");
  return llvm::TypeSwitch<Operation *, StringRef>(op)
      .Case([&](DiscardOp) { return unless(isPixel, "'discard'"); })
      .Case([&](SubpassLoadOp) { return unless(isPixel, "a subpass input"); })
      .Case([&](InputEvaluateOp) { return unless(isPixel, "interpolation"); })
      .Case([&](HandleFromBindingOp handle) {
        return unless(isRayStage(stage) ||
                          !handle.getType().has(ResourceFlags::ShaderRecord),
                      "a shader record");
      })
      .Case([&](AddressOfOp address) {
        return unless(hasGroups || address.getType().getSpace() !=
                                       MemorySpace::Groupshared,
                      "groupshared memory");
      })
      .Case([&](BarrierOp barrier) {
        return unless(hasGroups || !needsGroup(barrier.getFlags()),
                      "a barrier for a thread group");
      })
      .Case([&](SystemValueOp value) {
        return unless(hasGroups || value.getKind() > SystemValue::GroupIndex,
                      "a thread or group id");
      })
      .Case<StreamEmitOp, StreamCutOp>([&](Operation *) {
        return unless(stage == Stage::Geometry, "a stream");
      })
      .Case<MeshSetCountsOp, MeshStoreIndicesOp>([&](Operation *) {
        return unless(stage == Stage::Mesh, "the outputs of a mesh");
      })
      .Case([&](MeshDispatchOp) {
        return unless(stage == Stage::Amplification, "'DispatchMesh'");
      })
      .Case([&](RayTraceOp) { return unless(traces, "'TraceRay'"); })
      .Case([&](RayCallOp) {
        return unless(traces || stage == Stage::Callable, "'CallShader'");
      })
      .Case([&](RayReportHitOp) {
        return unless(stage == Stage::Intersection, "'ReportHit'");
      })
      .Case([&](RayEndHitOp) {
        return unless(stage == Stage::AnyHit,
                      "'IgnoreHit' or 'AcceptHitAndEndSearch'");
      })
      .Case([&](RayValueOp value) {
        return unless(hasProperty(stage, value.getProperty()),
                      "this property of a ray");
      })
      .Default(StringRef());
}

} // namespace mlir::hlslres::spirv_lowering
