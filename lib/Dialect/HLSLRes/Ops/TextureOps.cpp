// Verifiers of texture accesses.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// Runs checks on one op until the first of them fails.
class Checks {
public:
  Checks(Operation *op, TextureType texture) : op(op), texture(texture) {}
  operator LogicalResult() const { return success(passed); }

  template <typename... Parts>
  Checks &require(bool holds, const Parts &...fault) {
    if (passed && !holds) {
      (op->emitOpError() << ... << fault);
      passed = false;
    }
    return *this;
  }

  Checks &components(StringRef what, Value value, unsigned count) {
    if (!value)
      return *this;
    return require(getNumParts(value.getType()) == (count == 1 ? 0 : count),
                   what, " of a ", stringifyEnum(texture.getKind()),
                   " must have ", count, " component(s), but the type is ",
                   value.getType());
  }

  Checks &position(Value coordinates, Value offset) {
    return components("coordinates", coordinates, texture.getNumCoordinates())
        .require(!offset || !texture.isCube(), "a cube takes no offset")
        .components("an offset", offset, texture.getNumDimensions());
  }

  Checks &element(Type type) {
    return require(type == texture.getElementType(),
                   "the texel must have the texture's element type ",
                   texture.getElementType(), ", not ", type);
  }

  Checks &texel(Value coordinates, Value offset, Value sample, Type type) {
    return require(!texture.isCube(), "a cube has no texel coordinates")
        .position(coordinates, offset)
        .require(texture.isMultisampled() == bool(sample),
                 "takes a sample exactly for a multisampled texture, but has ",
                 StringRef(sample ? "one" : "none"), " for ", texture)
        .element(type);
  }

  Checks &mips(bool areUsed) {
    return require(
        !areUsed || isPlain(),
        "a writable or multisampled texture has no mips, and this is ",
        texture);
  }

  Checks &sampled() {
    return require(
        isPlain(),
        "cannot sample a writable or multisampled texture, and this is ",
        texture);
  }

  /// The operands that choose the level of detail.
  template <typename OpT>
  Checks &level(OpT access) {
    int numChoices = bool(access.getBias()) + bool(access.getLevel()) +
                     bool(access.getDdx());
    return require(bool(access.getDdx()) == bool(access.getDdy()),
                   "needs both gradients, but has one")
        .require(numChoices <= 1,
                 "takes at most one of 'bias', 'level' and 'gradients', not ",
                 numChoices)
        .require(!access.getLevel() || !access.getClamp(),
                 "takes no 'clamp' with 'level'");
  }

  Checks &multisampled() {
    return require(texture.isMultisampled(),
                   "needs a multisampled texture, not ", texture);
  }

private:
  bool isPlain() const {
    return !texture.has(ResourceFlags::Writable) && !texture.isMultisampled();
  }

  Operation *op;
  TextureType texture;
  bool passed = true;
};

template <typename OpT>
Checks check(OpT *op) {
  return Checks(*op, op->getTexture().getType());
}

} // namespace

LogicalResult TextureLoadOp::verify() {
  return check(this)
      .texel(getCoordinates(), getOffset(), getSample(),
             getType().isInteger(1) ? getTexture().getType().getElementType()
                                    : getType())
      .mips(bool(getMip()));
}

LogicalResult TextureStoreOp::verify() {
  if (failed(verifyWritable(*this, getTexture())))
    return failure();
  return check(this).texel(getCoordinates(), {}, getSample(),
                           getValue().getType());
}

LogicalResult TextureAtomicOp::verify() {
  if (failed(verifyWritable(*this, getTexture())) ||
      failed(verifyAtomicOperands(*this, getKind(), getCompare())))
    return failure();
  return check(this).texel(getCoordinates(), {}, {}, getType());
}

LogicalResult TextureSampleOp::verify() {
  TextureType texture = getTexture().getType();
  Checks checks = check(this);
  checks.sampled()
      .position(getCoordinates(), getOffset())
      .level(*this)
      .components("gradients", getDdx(), texture.getNumDimensions())
      .components("gradients", getDdy(), texture.getNumDimensions());
  if (getType().isInteger(1))
    return checks;
  if (getCompare())
    return checks.require(getType().isF32(), "a comparison returns f32, not ",
                          getType());
  return checks.element(getType());
}

LogicalResult TextureGatherOp::verify() {
  TextureType texture = getTexture().getType();
  Type component = getCompare()
                       ? Float32Type::get(getContext())
                       : getElementTypeOrSelf(texture.getElementType());
  Type expected = VectorType::get(4, component);
  return check(this)
      .sampled()
      .require(texture.getNumDimensions() == 2 || texture.isCube(),
               "needs a two-dimensional texture or a cube, not ", texture)
      .position(getCoordinates(), getOffset())
      .require(getType() == expected || getType().isInteger(1), "must return ",
               expected, ", not ", getType());
}

LogicalResult TextureGatherRawOp::verify() {
  TextureType texture = getTexture().getType();
  Type element = texture.getElementType();
  Checks checks = check(this);
  checks.sampled()
      .position(getCoordinates(), getOffset())
      .require(texture.getNumDimensions() == 2 && element.isInteger(),
               "needs a two-dimensional texture of one integer, not ", texture);
  if (!element.isInteger() || getType().isInteger(1))
    return checks;
  Type four = VectorType::get(4, element);
  return checks.require(getType() == four, "must return ", four, ", not ",
                        getType());
}

LogicalResult FeedbackWriteOp::verify() {
  TextureKind kind = getFeedback().getType().getKind();
  return check(this)
      .sampled()
      .require(getTexture().getType().getKind() == kind, "needs a ",
               stringifyEnum(kind), ", not ", getTexture().getType())
      .position(getCoordinates(), {})
      .level(*this);
}

LogicalResult FeedbackSizeOp::verify() {
  unsigned count =
      getFeedback().getType().getKind() == TextureKind::Texture2D ? 2 : 3;
  if (getNumParts(getType()) != count)
    return emitOpError("must return ")
           << count << " components, not " << getType();
  return success();
}

LogicalResult TextureCalculateLodOp::verify() {
  return check(this).sampled().components(
      "coordinates", getCoordinates(),
      getTexture().getType().getNumDimensions());
}

LogicalResult TextureSizeOp::verify() {
  TextureType texture = getTexture().getType();
  return check(this)
      .components("the size", getResult(),
                  texture.getNumCoordinates() - texture.isCube())
      .mips(bool(getMip()));
}

LogicalResult TextureMipCountOp::verify() { return check(this).mips(true); }

LogicalResult TextureSamplePositionOp::verify() {
  return check(this).multisampled();
}

LogicalResult TextureSampleCountOp::verify() {
  return check(this).multisampled();
}
