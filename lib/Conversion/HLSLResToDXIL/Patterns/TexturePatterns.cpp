// Lowers access to textures.

#include "Conversion/HLSLResToDXIL/Finish/OperandRules.h"
#include "Emitter.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

/// Whether an instruction's four bits can hold each component.
static bool fitsFourBits(ValueRange offset) {
  return llvm::all_of(offset, [](Value component) {
    std::optional<uint64_t> known = getConstant(component);
    return known && llvm::isInt<4>(int32_t(*known));
  });
}

/// The scalar that an access reads, also where only its status is wanted.
template <typename OpT>
static Type getReadScalar(OpT op, bool compares = false) {
  return compares
             ? Float32Type::get(op.getContext())
             : getElementTypeOrSelf(op.getTexture().getType().getElementType());
}

/// Gives `op` the status of `read` if it asks for that, else what `unpack`
/// makes.
static LogicalResult finishRead(Operation *op, Value read,
                                function_ref<Values()> unpack, Emitter &e) {
  if (op->getResult(0).getType().isInteger(1))
    return e.replace(
        e.make<dxil::CheckAccessFullyMappedOp>(e.i1, e.extract(read, 4)));
  return e.replace(unpack());
}

static LogicalResult lowerTextureLoad(TextureLoadOp op, Emitter &e) {
  Values coordinates(e.lanes(op.getCoordinates()));
  ValueRange offset = e.lanes(op.getOffset());
  bool isWritable = op.getTexture().getType().has(ResourceFlags::Writable);
  bool mayVary = e.info.hasModel(7) && llvm::none_of(offset, getConstant);
  if (isWritable || !(fitsFourBits(offset) || mayVary)) {
    for (auto [coordinate, step] : llvm::zip(coordinates, offset))
      coordinate = e.add(coordinate, step);
    offset = {};
  }

  Value none = e.undef(e.i32);
  Value mip = e.scalar(op.getMip(), isWritable ? none : e.word(0));
  Values arguments{e.handle(op.getTexture()), e.scalar(op.getSample(), mip)};
  Emitter::appendPadded(arguments, coordinates, 3, none);
  Emitter::appendPadded(arguments, offset, 3, none);
  Value loaded = e.make<dxil::TextureLoadOp>(
      dxil::getResRetType(getTexelOverload(getReadScalar(op))), arguments);
  return finishRead(
      op, loaded, [&] { return unpackTexel(e, loaded, op.getType()); }, e);
}

static LogicalResult lowerTextureStore(TextureStoreOp op, Emitter &e) {
  Values arguments{e.handle(op.getTexture())};
  Emitter::appendPadded(arguments, e.lanes(op.getCoordinates()), 3,
                        e.undef(e.i32));
  appendTexel(e, arguments, e.lanes(op.getValue()));
  if (op.getSample()) {
    arguments.push_back(e.scalar(op.getSample()));
    e.make<dxil::TextureStoreSampleOp>({}, arguments);
  } else {
    e.make<dxil::TextureStoreOp>({}, arguments);
  }
  return e.erase();
}

static LogicalResult lowerTextureAtomic(TextureAtomicOp op, Emitter &e) {
  return e.replace(emitAtomic(
      e, op.getKind(), e.handle(op.getTexture()), e.lanes(op.getCoordinates()),
      e.scalar(op.getValue()), e.scalar(op.getCompare())));
}

template <typename OpT>
static LogicalResult verifySampling(OpT op, Emitter &e) {
  bool compares = op.getCompare() != nullptr;
  if (compares != op.getSampler().getType().has(ResourceFlags::Comparison))
    return e.error() << (compares
                             ? "a comparison needs a SamplerComparisonState"
                             : "a SamplerComparisonState needs a value to "
                               "compare with");
  Type scalar = getReadScalar(op, compares);
  if (scalar.getIntOrFloatBitWidth() == 64)
    return e.error() << "DXIL cannot sample a texture of " << scalar;
  return success();
}

/// The operands that every sample and gather starts with.
template <typename OpT>
static Values startSampling(OpT op, unsigned numOffsets, Emitter &e) {
  Values arguments{e.handle(op.getTexture()), e.handle(op.getSampler())};
  Emitter::appendPadded(arguments, e.lanes(op.getCoordinates()), 4,
                        e.undef(e.f32));
  TextureType texture = op.getTexture().getType();
  Values offset(e.lanes(op.getOffset()));
  if (offset.empty() && !texture.isCube())
    offset.assign(texture.getNumDimensions(), e.word(0));
  Emitter::appendPadded(arguments, offset, numOffsets, e.undef(e.i32));
  return arguments;
}

/// Hardware clamps a bias to this range; the validator wants a constant in it.
static Value clampBias(Value bias, Emitter &e) {
  APFloat known(0.0F);
  if (!matchPattern(bias, m_ConstantFloat(&known)))
    return bias;
  float clamped = std::clamp(known.convertToFloat(), minBias, maxBias);
  return e.constant(e.f32, e.rewriter.getF32FloatAttr(clamped));
}

static LogicalResult lowerSample(TextureSampleOp op, Emitter &e) {
  if (failed(verifySampling(op, e)))
    return failure();
  for (Value component : e.lanes(op.getOffset()))
    if (getConstant(component) && !fitsFourBits(component))
      return e.error() << "the offset of a sample must lie between -8 and 7";

  bool compares = op.getCompare() != nullptr;
  TextureType texture = op.getTexture().getType();
  Type texel = getElementTypeOrSelf(texture.getElementType());
  if (compares && texture.getKind() == TextureKind::Texture3D)
    return e.error() << "DXIL cannot compare with samples of a Texture3D";
  if (compares && !texel.isF32() && !texel.isF16())
    return e.error() << "DXIL cannot compare with samples of " << texel;

  Values arguments = startSampling(op, 3, e);
  if (compares)
    arguments.push_back(e.scalar(op.getCompare()));
  Value none = e.undef(e.f32), level = e.scalar(op.getLevel());
  TypeID kind;
  if (level && compares && matchPattern(level, m_AnyZeroFloat())) {
    kind = TypeID::get<dxil::SampleCmpLevelZeroOp>();
  } else if (level) {
    kind = compares ? TypeID::get<dxil::SampleCmpLevelOp>()
                    : TypeID::get<dxil::SampleLevelOp>();
    arguments.push_back(level);
  } else if (op.getBias()) {
    kind = compares ? TypeID::get<dxil::SampleCmpBiasOp>()
                    : TypeID::get<dxil::SampleBiasOp>();
    arguments.push_back(clampBias(e.scalar(op.getBias()), e));
  } else if (op.getDdx()) {
    kind = compares ? TypeID::get<dxil::SampleCmpGradOp>()
                    : TypeID::get<dxil::SampleGradOp>();
    Emitter::appendPadded(arguments, e.lanes(op.getDdx()), 3, none);
    Emitter::appendPadded(arguments, e.lanes(op.getDdy()), 3, none);
  } else {
    kind = compares ? TypeID::get<dxil::SampleCmpOp>()
                    : TypeID::get<dxil::SampleOp>();
  }
  if (!level)
    arguments.push_back(e.scalar(op.getClamp(), none));
  Value sampled =
      e.make(kind, dxil::getResRetType(getReadScalar(op, compares)), arguments);
  return finishRead(
      op, sampled,
      [&] { return e.extractFirst(sampled, getNumLanes(op.getType())); }, e);
}

static LogicalResult lowerGather(TextureGatherOp op, Emitter &e) {
  if (failed(verifySampling(op, e)))
    return failure();
  Values arguments = startSampling(op, 2, e);
  arguments.push_back(e.word(op.getComponent()));
  Type result =
      dxil::getResRetType(getReadScalar(op, op.getCompare() != nullptr));
  if (op.getCompare())
    arguments.push_back(e.scalar(op.getCompare()));
  Value gathered = op.getCompare()
                       ? e.make<dxil::TextureGatherCmpOp>(result, arguments)
                       : e.make<dxil::TextureGatherOp>(result, arguments);
  return finishRead(
      op, gathered, [&] { return e.extractFirst(gathered, 4); }, e);
}

static LogicalResult lowerGatherRaw(TextureGatherRawOp op, Emitter &e) {
  Values arguments = startSampling(op, 2, e);
  Value gathered = e.make<dxil::TextureGatherRawOp>(
      dxil::getResRetType(getReadScalar(op)), arguments);
  return finishRead(
      op, gathered, [&] { return e.extractFirst(gathered, 4); }, e);
}

static LogicalResult lowerFeedbackWrite(FeedbackWriteOp op, Emitter &e) {
  Value none = e.undef(e.f32);
  Values arguments{e.handle(op.getFeedback()), e.handle(op.getTexture()),
                   e.handle(op.getSampler())};
  Emitter::appendPadded(arguments, e.lanes(op.getCoordinates()), 4, none);
  TypeID kind = TypeID::get<dxil::WriteFeedbackOp>();
  if (op.getLevel()) {
    kind = TypeID::get<dxil::WriteFeedbackLevelOp>();
  } else if (op.getBias()) {
    kind = TypeID::get<dxil::WriteFeedbackBiasOp>();
    arguments.push_back(clampBias(e.scalar(op.getBias()), e));
  } else if (op.getDdx()) {
    kind = TypeID::get<dxil::WriteFeedbackGradOp>();
    Emitter::appendPadded(arguments, e.lanes(op.getDdx()), 3, none);
    Emitter::appendPadded(arguments, e.lanes(op.getDdy()), 3, none);
  }
  arguments.push_back(e.scalar(op.getLevel(), e.scalar(op.getClamp(), none)));
  e.make(kind, {}, arguments);
  return e.erase();
}

static LogicalResult lowerFeedbackSize(FeedbackSizeOp op, Emitter &e) {
  Value size =
      e.make<dxil::GetDimensionsOp>(dxil::getDimensionsType(e.context),
                                    {e.handle(op.getFeedback()), e.word(0)});
  return e.replace(e.extractFirst(size, getNumLanes(op.getType())));
}

static LogicalResult lowerCalculateLod(TextureCalculateLodOp op, Emitter &e) {
  Values arguments{e.handle(op.getTexture()), e.handle(op.getSampler())};
  Emitter::appendPadded(arguments, e.lanes(op.getCoordinates()), 3,
                        e.undef(e.f32));
  arguments.push_back(e.bit(!op.getUnclamped()));
  return e.replace(e.make<dxil::CalculateLodOp>(e.f32, arguments));
}

static Value getDimensions(TypedValue<TextureType> texture, Value mip,
                           Emitter &e) {
  Value absent =
      texture.getType().isMultisampled() ? e.undef(e.i32) : e.word(0);
  return e.make<dxil::GetDimensionsOp>(
      dxil::getDimensionsType(e.context),
      {e.handle(texture), e.scalar(mip, absent)});
}

static LogicalResult lowerTextureSize(TextureSizeOp op, Emitter &e) {
  return e.replace(
      e.extractFirst(getDimensions(op.getTexture(), op.getMip(), e),
                     getNumLanes(op.getType())));
}

template <typename OpT>
static LogicalResult lowerCount(OpT op, Emitter &e) {
  return e.replace(e.extract(getDimensions(op.getTexture(), {}, e), 3));
}

static LogicalResult lowerSamplePosition(TextureSamplePositionOp op,
                                         Emitter &e) {
  return e.replace(
      e.extractFirst(e.make<dxil::SamplePositionOp>(
                         dxil::getSamplePositionType(e.context),
                         {e.handle(op.getTexture()), e.scalar(op.getSample())}),
                     2));
}

void populateTexturePatterns(const DXILTypeConverter &converter,
                             RewritePatternSet &patterns) {
  PatternFamily("dxil-texture", converter, patterns)
      .add(lowerTextureLoad, lowerTextureStore, lowerTextureAtomic, lowerSample,
           lowerGather, lowerGatherRaw, lowerFeedbackWrite, lowerFeedbackSize,
           lowerCalculateLod, lowerTextureSize, lowerCount<TextureMipCountOp>,
           lowerCount<TextureSampleCountOp>, lowerSamplePosition);
}

} // namespace mlir::hlslres::to_dxil
