#include "Slots.h"

#include "SourceDecorations.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::BuiltIn;
using spirv::StorageClass;

static void decorate(spirv::GlobalVariableOp variable,
                     Interpolation interpolation) {
  static constexpr std::pair<Interpolation, StringLiteral> decorations[] = {
      {Interpolation::NoInterpolation, "flat"},
      {Interpolation::NoPerspective, "no_perspective"},
      {Interpolation::Centroid, "centroid"},
      {Interpolation::Sample, "sample"}};
  for (auto [flag, name] : decorations)
    if (bitEnumContainsAny(interpolation, flag))
      variable->setDiscardableAttr(name, UnitAttr::get(variable.getContext()));
}

static Type getPointerType(const StageSlot &slot) {
  return spirv::PointerType::get(
      slot.instances ? spirv::ArrayType::get(slot.type, slot.instances)
                     : slot.type,
      slot.isInput ? StorageClass::Input : StorageClass::Output);
}

/// Whether tracing a ray or reporting a hit can change the built-in.
static bool changesWithRays(Stage stage, std::optional<BuiltIn> builtIn) {
  if (builtIn == BuiltIn::RayTmaxKHR)
    return stage == Stage::Intersection;
  return isRayStage(stage) && stage != Stage::AnyHit &&
         (builtIn == BuiltIn::SubgroupSize ||
          builtIn == BuiltIn::SubgroupLocalInvocationId);
}

StringAttr declareSlot(Lowering &l, EntryState &entry, const StageSlot &slot) {
  int32_t identity[] = {
      slot.isInput, slot.builtIn.has_value(),
      int32_t(slot.blendIndex.value_or(0)), int32_t(slot.component),
      int32_t(slot.builtIn ? uint32_t(*slot.builtIn) : slot.location)};
  StringAttr &symbol = entry.declared[l.builder.getDenseI32ArrayAttr(identity)];
  if (symbol)
    return symbol;
  std::string name =
      slot.builtIn ? "gl_" + stringifyBuiltIn(*slot.builtIn).str() : slot.name;
  symbol = l.state.makeSymbol(name);
  spirv::GlobalVariableOp variable =
      l.declare(symbol, name, getPointerType(slot));
  variable->setLoc(slot.source);
  if (slot.builtIn)
    variable.setBuiltIn(stringifyBuiltIn(*slot.builtIn));
  else
    variable.setLocation(slot.location);
  if (slot.blendIndex)
    variable->setDiscardableAttr("index",
                                 l.builder.getI32IntegerAttr(*slot.blendIndex));
  if (slot.stream && !slot.builtIn)
    variable->setDiscardableAttr("stream",
                                 l.builder.getI32IntegerAttr(slot.stream));
  if (slot.isOfPatch)
    variable->setDiscardableAttr("patch", l.builder.getUnitAttr());
  if (!slot.decorations.empty())
    variable->setDiscardableAttr(spirv_ext::decorationsAttrName,
                                 l.builder.getArrayAttr(slot.decorations));
  // A discard changes the helper's value.
  if ((slot.builtIn == BuiltIn::HelperInvocation &&
       l.state.version >= spirv::Version::V_1_6) ||
      changesWithRays(entry.stage, slot.builtIn))
    variable->setDiscardableAttr("volatile", l.builder.getUnitAttr());
  decorate(variable, slot.interpolation);
  decorateWithSemantic(l, variable, StringRef(slot.name).split(".var.").second);
  return symbol;
}

Value pointAtSlot(Lowering &l, EntryState &entry, const StageSlot &slot) {
  return l.addressOf(declareSlot(l, entry, slot), getPointerType(slot));
}

Value pointAtBuiltIn(Lowering &l, EntryState &entry, BuiltIn builtIn,
                     Type type) {
  StageSlot slot{l.location,       Semantic::User, "",
                 /*isInput=*/true, type,           builtIn};
  if (entry.stage == Stage::Pixel && !isBool(type))
    slot.interpolation = Interpolation::NoInterpolation;
  return pointAtSlot(l, entry, slot);
}

Value loadBuiltIn(Lowering &l, BuiltIn builtIn, Type type) {
  EntryState &entry = l.getEntry();
  return l.load(pointAtBuiltIn(l, entry, builtIn, type),
                changesWithRays(entry.stage, builtIn));
}

} // namespace mlir::hlslres::spirv_lowering
