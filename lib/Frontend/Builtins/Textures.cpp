// The methods of textures.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

Type getTexelType(C c) {
  return cast<TextureType>(c.handle.getType()).getElementType();
}

/// A texture holds a `bool` as a word.
Value finishTexel(C c, Value texel) {
  return c.expr.type->scalar == Scalar::Bool ? c.b.isNonZero(texel) : texel;
}

Value getSampler(C c) { return c.ownSampler ? c.ownSampler : c["sampler"]; }

Value loadTexel(C c) {
  unsigned count = c.object->getNumCoordinates();
  Value coordinates = c.b.getLanes(c.x, 0, count);
  Value mip = c.object->hasMips() ? c.b.getLane(c.x, count) : Value();
  auto access = [&](Type type) -> Value {
    return TextureLoadOp::create(c.b, type, c.handle, coordinates, mip,
                                 c["sample"], c["offset"]);
  };
  Value texel = finishTexel(c, access(getTexelType(c)));
  c.giveStatus([&] { return access(c.b.getI1Type()); });
  return texel;
}

Value sampleTexture(C c) {
  Value level = c.expr.builtin->name.ends_with("Zero")
                    ? c.b.real(c["compare"], 0)
                    : c["level"];
  auto access = [&](Type type) -> Value {
    return TextureSampleOp::create(
        c.b, type, c.handle, getSampler(c), c["location"], c["compare"],
        c["bias"], level, c["ddx"], c["ddy"], c["offset"], c["clamp"]);
  };
  Value texel =
      finishTexel(c, access(c["compare"] ? c.b.getF32Type() : getTexelType(c)));
  c.giveStatus([&] { return access(c.b.getI1Type()); });
  return texel;
}

template <unsigned Component>
Value gatherTexels(C c) {
  ValueBuilder &b = c.b;
  Value compare = c["compare"];
  Type type = VectorType::get(
      4, compare ? b.getF32Type() : getElementTypeOrSelf(getTexelType(c)));
  SmallVector<Value, 4> offsets{c["offset"]};
  if (c["offset1"])
    offsets = {c["offset1"], c["offset2"], c["offset3"], c["offset4"]};
  auto access = [&](Type result, Value offset) -> Value {
    return TextureGatherOp::create(b, result, c.handle, getSampler(c),
                                   c["location"], Component, compare, offset);
  };
  MathBuilder::Lanes lanes;
  for (Value offset : offsets) {
    Value texels = access(type, offset);
    lanes.push_back(offsets.size() == 1 ? texels
                                        : b.getLane(texels, lanes.size()));
  }
  c.giveStatus([&] {
    Value all;
    for (Value offset : offsets) {
      Value own = access(b.getI1Type(), offset);
      all = all ? b.both(all, own) : own;
    }
    return all;
  });
  return compare
             ? b.convertLanes(b.join(lanes), Scalar::Float, c.expr.type->scalar)
             : finishTexel(c, b.join(lanes));
}

Value gatherBits(C c) {
  auto access = [&](Type type) -> Value {
    return TextureGatherRawOp::create(c.b, type, c.handle, getSampler(c),
                                      c["location"], c["offset"]);
  };
  if (!isInteger(c.objectType->element->scalar) ||
      c.objectType->element->numLeaves != 1)
    return c.refuse("'GatherRaw' needs a texture of one integer");
  Value texels = access(c.getResultType());
  c.giveStatus([&] { return access(c.b.getI1Type()); });
  return texels;
}

Value writeFeedback(C c) {
  FeedbackWriteOp::create(c.b, c.handle, c["texture"], c["sampler"],
                          c["location"], c["bias"], c["level"], c["ddx"],
                          c["ddy"], c["clamp"]);
  return {};
}

Value measureFeedback(C c) {
  unsigned next = 0;
  Value size = FeedbackSizeOp::create(
      c.b, c.b.getLanesType(Scalar::UInt, c.object->getNumCoordinates()),
      c.handle);
  for (StringRef name : {"width", "height", "elements"})
    if (c.find(name))
      c.give(name, c.b.getLane(size, next++));
  return {};
}

Value calculateLevel(C c) {
  return TextureCalculateLodOp::create(
      c.b, c.handle, getSampler(c), c["location"],
      c.expr.builtin->name.ends_with("Unclamped"));
}

Value measureTexture(C c) {
  ValueBuilder &b = c.b;
  unsigned count = c.object->getNumCoordinates() - c.object->isCube(), next = 0;
  Value size = TextureSizeOp::create(b, b.getLanesType(Scalar::UInt, count),
                                     c.handle, c["mip"]);
  for (StringRef name : {"width", "height", "depth", "elements"})
    if (c.find(name))
      c.give(name, b.getLane(size, next++));
  if (c.find("levels"))
    c.give("levels", TextureMipCountOp::create(b, c.handle));
  if (c.find("samples"))
    c.give("samples", TextureSampleCountOp::create(b, c.handle));
  return {};
}

using O = const ObjectClass &;
constexpr auto isTexture = [](O o) { return o.family == ObjectClass::Texture; };
constexpr auto isSampled = [](O o) { return o.hasMips(); };
constexpr auto isCompared = [](O o) {
  return o.hasMips() && o.kind != TextureKind::Texture3D;
};
constexpr auto isFlat = [](O o) {
  return o.hasMips() && o.getNumDimensions() == 2;
};
constexpr auto isGathered = [](O o) { return isFlat(o) || o.isCube(); };

constexpr auto isFeedback = [](O o) {
  return o.family == ObjectClass::FeedbackTexture;
};

constexpr Builtin ofTexture(StringLiteral name, StringLiteral signature,
                            Value (*lower)(C), bool (*isMethodOf)(O),
                            Traits traits = Traits::None,
                            uint8_t minorModel = 0) {
  return {name, signature, Scalars::Any, lower, traits, minorModel, isMethodOf};
}

// clang-format off
constexpr StringLiteral
  gatherOne = "S4 (SamplerState sampler, floatC location[, int2 offset, out uint status])",
  gatherFour = "S4 (SamplerState sampler, floatC location, int2 offset1, int2 offset2, "
               "int2 offset3, int2 offset4[, out uint status])",
  compareOne = "S4 (SamplerComparisonState sampler, floatC location, float compare[, "
               "int2 offset, out uint status])",
  compareFour = "S4 (SamplerComparisonState sampler, floatC location, float compare, int2 offset1, "
                "int2 offset2, int2 offset3, int2 offset4[, out uint status])",
  levelOfDetail = "float (Sampler sampler, floatD location)";

constexpr Builtin textureBuiltins[] = {
  ofTexture("GetDimensions", "void (out uint width, out uint height, out uint depth, "
            "out uint elements, out uint samples)", measureTexture, isTexture),
  ofTexture("GetDimensions", "void (uint mip, out uint width, out uint height, out uint depth, "
            "out uint elements, out uint levels)", measureTexture, isSampled),
  ofTexture("GetSamplePosition", "float2 (int sample)", [](C c) -> Value {
    return TextureSamplePositionOp::create(c.b, c.handle, c.x); }, [](O o) { return o.isMultisampled(); }),
  ofTexture("Load", "E (intL location, int sample[, intD offset, out uint status])", loadTexel,
            [](O o) { return isTexture(o) && !o.isCube(); }),
  ofTexture("CalculateLevelOfDetail", levelOfDetail, calculateLevel, isSampled, Traits::Derivative),
  ofTexture("CalculateLevelOfDetailUnclamped", levelOfDetail, calculateLevel, isSampled, Traits::Derivative),

  ofTexture("Sample", "E (SamplerState sampler, floatC location[, intD offset, float clamp, "
            "out uint status])", sampleTexture, isSampled, Traits::Derivative),
  ofTexture("SampleBias", "E (SamplerState sampler, floatC location, float bias[, intD offset, "
            "float clamp, out uint status])", sampleTexture, isSampled, Traits::Derivative),
  ofTexture("SampleGrad", "E (SamplerState sampler, floatC location, floatD ddx, floatD ddy[, "
            "intD offset, float clamp, out uint status])", sampleTexture, isSampled),
  ofTexture("SampleLevel", "E (SamplerState sampler, floatC location, float level[, intD offset, "
            "out uint status])", sampleTexture, isSampled),
  ofTexture("SampleCmp", "float (SamplerComparisonState sampler, floatC location, float compare[, "
            "intD offset, float clamp, out uint status])", sampleTexture, isCompared, Traits::Derivative),
  ofTexture("SampleCmpLevelZero", "float (SamplerComparisonState sampler, floatC location, "
            "float compare[, intD offset, out uint status])", sampleTexture, isCompared),
  ofTexture("SampleCmpLevel", "float (SamplerComparisonState sampler, floatC location, float compare, "
            "float level[, intD offset, out uint status])", sampleTexture, isCompared, Traits::None, 7),
  ofTexture("SampleCmpBias", "float (SamplerComparisonState sampler, floatC location, float compare, "
            "float bias[, intD offset, float clamp, out uint status])", sampleTexture, isCompared,
            Traits::Derivative, 8),
  ofTexture("SampleCmpGrad", "float (SamplerComparisonState sampler, floatC location, float compare, "
            "floatD ddx, floatD ddy[, intD offset, float clamp, out uint status])", sampleTexture,
            isCompared, Traits::None, 8),

  ofTexture("Gather", gatherOne, gatherTexels<0>, isGathered),
  ofTexture("GatherRed", gatherOne, gatherTexels<0>, isGathered),
  ofTexture("GatherRed", gatherFour, gatherTexels<0>, isFlat),
  ofTexture("GatherGreen", gatherOne, gatherTexels<1>, isGathered),
  ofTexture("GatherGreen", gatherFour, gatherTexels<1>, isFlat),
  ofTexture("GatherBlue", gatherOne, gatherTexels<2>, isGathered),
  ofTexture("GatherBlue", gatherFour, gatherTexels<2>, isFlat),
  ofTexture("GatherAlpha", gatherOne, gatherTexels<3>, isGathered),
  ofTexture("GatherAlpha", gatherFour, gatherTexels<3>, isFlat),
  ofTexture("GatherCmp", compareOne, gatherTexels<0>, isGathered),
  ofTexture("GatherCmpRed", compareOne, gatherTexels<0>, isGathered),
  ofTexture("GatherCmpRed", compareFour, gatherTexels<0>, isFlat),
  ofTexture("GatherCmpGreen", compareOne, gatherTexels<1>, isGathered),
  ofTexture("GatherCmpGreen", compareFour, gatherTexels<1>, isFlat),
  ofTexture("GatherCmpBlue", compareOne, gatherTexels<2>, isGathered),
  ofTexture("GatherCmpBlue", compareFour, gatherTexels<2>, isFlat),
  ofTexture("GatherCmpAlpha", compareOne, gatherTexels<3>, isGathered),
  ofTexture("GatherCmpAlpha", compareFour, gatherTexels<3>, isFlat),
  ofTexture("GatherRaw", gatherOne, gatherBits, isFlat, Traits::None, 7),

  ofTexture("GetDimensions", "void (out uint width, out uint height, out uint elements)",
            measureFeedback, isFeedback, Traits::None, 5),
  ofTexture("WriteSamplerFeedback", "void (Texture texture, SamplerState sampler, floatC location[, "
            "float clamp])", writeFeedback, isFeedback, Traits::Effects | Traits::PixelOnly, 5),
  ofTexture("WriteSamplerFeedbackBias", "void (Texture texture, SamplerState sampler, floatC location, "
            "float bias[, float clamp])", writeFeedback, isFeedback, Traits::Effects | Traits::PixelOnly, 5),
  ofTexture("WriteSamplerFeedbackGrad", "void (Texture texture, SamplerState sampler, floatC location, "
            "floatD ddx, floatD ddy[, float clamp])", writeFeedback, isFeedback, Traits::Effects, 5),
  ofTexture("WriteSamplerFeedbackLevel", "void (Texture texture, SamplerState sampler, floatC location, "
            "float level)", writeFeedback, isFeedback, Traits::Effects, 5),
};
// clang-format on

} // namespace

BuiltinFamily getTextureBuiltins() {
  return {"Methods of textures", textureBuiltins};
}

} // namespace mlir::hlslres::frontend
