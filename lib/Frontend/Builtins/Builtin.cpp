// Finds the records of the table, and reads their signatures.

#include "Builtin.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::frontend {

SmallVector<BuiltinFamily> getBuiltinFamilies() {
  return {
      getArithmeticBuiltins(), getBitBuiltins(),     getGeometryBuiltins(),
      getStageBuiltins(),      getAtomicBuiltins(),  getWaveBuiltins(),
      getBufferBuiltins(),     getTextureBuiltins(), getPrimitiveBuiltins(),
      getRayBuiltins(),        getVulkanBuiltins(),  getUnloweredBuiltins()};
}

SmallVector<const Builtin *, 2> findBuiltins(StringRef name,
                                             const ObjectClass *object) {
  SmallVector<const Builtin *, 2> found;
  for (const BuiltinFamily &family : getBuiltinFamilies())
    for (const Builtin &record : family.records)
      if (record.name == name &&
          (record.isMethodOf ? object && record.isMethodOf(*object) : !object))
        found.push_back(&record);
  return found;
}

bool BuiltinSignature::takes(size_t numArguments) const {
  return numArguments == parameters.size() ||
         (numArguments < parameters.size() &&
          parameters[numArguments].isOptional);
}

static BuiltinParameter readParameter(StringRef text) {
  BuiltinParameter parameter;
  parameter.isOut = text.consume_front("out ");
  parameter.isReference = text.consume_front("ref ");
  std::tie(parameter.base, parameter.name) = text.split(' ');
  if (parameter.base.size() > 1 &&
      StringRef("*NCLD234").contains(parameter.base.back())) {
    parameter.shape = parameter.base.back();
    parameter.base = parameter.base.drop_back();
  }
  return parameter;
}

static bool hasUseFor(const ObjectClass &object,
                      const BuiltinParameter &parameter) {
  if (object.family != ObjectClass::Texture &&
      object.family != ObjectClass::FeedbackTexture)
    return true;
  return llvm::StringSwitch<bool>(parameter.name)
      .Case("sampler", !object.hasSampler)
      .Case("offset", !object.isCube() && !object.has(ResourceFlags::Writable))
      .Cases({"sample", "samples"}, object.isMultisampled())
      .Case("height", object.getNumDimensions() > 1)
      .Case("depth", object.kind == TextureKind::Texture3D)
      .Case("elements", object.isArray())
      .Default(true);
}

BuiltinSignature Builtin::getSignature(const ObjectClass *object) const {
  auto [result, rest] = signature.split(" (");
  BuiltinSignature read{readParameter(result), {}};
  bool isOptional = false;
  for (rest = rest.rtrim("])"); !rest.empty();) {
    auto [text, others] = rest.split(", ");
    BuiltinParameter parameter = readParameter(text.rtrim('['));
    parameter.isOptional = isOptional;
    if (!object || hasUseFor(*object, parameter))
      read.parameters.push_back(parameter);
    isOptional |= text.ends_with("[");
    rest = others;
  }
  return read;
}

} // namespace mlir::hlslres::frontend
