// Textures and typed buffers.

#include "Access.h"

#include "mlir/IR/Matchers.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::ImageOperands;

namespace {
/// The optional operands of an image instruction.
class OptionalOperands {
public:
  /// Add them in the order of their bits. A null value is left out.
  void add(ImageOperands bit, Value value) {
    if (!value)
      return;
    mask = mask | bit;
    values.push_back(value);
  }

  /// Builds the stock operation if its verifier knows every bit, else `Added`.
  template <typename Stock, typename Added>
  Value emit(Emitter &e, Type type, ValueRange fixed,
             ImageOperands knownToStock = ImageOperands::None) const {
    return emit(e,
                bitEnumContainsAll(knownToStock, mask) ? TypeID::get<Stock>()
                                                       : TypeID::get<Added>(),
                type, fixed);
  }

  Value emit(Emitter &e, TypeID kind, Type type, ValueRange fixed) const {
    if (values.empty())
      return e.emit(kind, type, fixed);
    SmallVector<Value> operands(fixed);
    llvm::append_range(operands, values);
    return e.emit(kind, type, operands,
                  e.builder.getNamedAttr(
                      "image_operands",
                      e.builder.getAttr<spirv::ImageOperandsAttr>(mask)));
  }

private:
  ImageOperands mask = ImageOperands::None;
  SmallVector<Value, 4> values;
};
} // namespace

static Type getSampledType(Value handle) {
  return cast<spirv::ImageType>(getPointee(handle)).getElementType();
}

static bool isWritable(Value handle) {
  return cast<spirv::ImageType>(getPointee(handle)).getSamplerUseInfo() ==
         spirv::ImageSamplerUseInfo::NoSampler;
}

/// Null for no offset and for a zero one.
static Value getOffset(Lowering &l, Value offset) {
  offset = l.get(offset);
  return offset && getConstantBits(offset) != 0u ? offset : Value();
}

static bool isConstant(Value value) {
  return matchPattern(value, m_Constant());
}

static Value convertScalars(Emitter &e, Value value, Type type, bool isSigned) {
  Type from = value.getType();
  if (getNumLanes(from) != getNumLanes(type))
    return e.bitcast(value, type);
  if (isa<FloatType>(getElementTypeOrSelf(type)))
    return e.convertFloat(value, type);
  return e.convertInteger(value, type, isSigned);
}

/// The four components that an image gave, as `element`.
static Value fromTexel(Emitter &e, Value texel, Type element) {
  Type type = getTexelType(element);
  Value value = e.bitcast(e.takeFirst(texel, getNumLanes(type)), type);
  return convertScalars(e, value, element, /*isSigned=*/false);
}

/// Runs the sparse twin of an access whose result is `texel`, for its status.
template <typename IfSo, typename Otherwise>
static Value askResidency(Emitter &e, bool condition, Type texel,
                          ValueRange fixed, const OptionalOperands &optional) {
  Value pair = optional.emit(
      e, condition ? TypeID::get<IfSo>() : TypeID::get<Otherwise>(),
      spirv::StructType::get({e.builder.getI32Type(), texel}), fixed);
  Value code =
      spirv::CompositeExtractOp::create(e.builder, e.location, pair, 0);
  return e.emit<spirv_ext::ImageSparseTexelsResidentOp>(e.builder.getI1Type(),
                                                        code);
}

/// For an `element` of `i1`, whether the texel is mapped.
static Value readTexel(Emitter &e, Value handle, Value coordinates,
                       Type element, const OptionalOperands &optional = {}) {
  Type type = getVectorOf(getSampledType(handle), 4);
  Value operands[] = {loadDescriptor(e, handle), coordinates};
  if (element.isInteger(1))
    return askResidency<spirv_ext::ImageSparseReadOp,
                        spirv_ext::ImageSparseFetchOp>(
        e, isWritable(handle), type, operands, optional);
  Value texel =
      isWritable(handle)
          ? optional.emit<spirv::ImageReadOp, spirv_ext::ImageReadOp>(e, type,
                                                                      operands)
          : optional.emit<spirv::ImageFetchOp, spirv_ext::ImageFetchOp>(
                e, type, operands);
  return fromTexel(e, texel, element);
}

static void writeTexel(Emitter &e, Value handle, Value coordinates, Value value,
                       const OptionalOperands &optional = {}) {
  Type scalar = getSampledType(handle);
  Type type = getTexelType(value.getType());
  Value texel = convertScalars(e, value, type, scalar.isSignedInteger());
  texel = e.bitcast(texel, reshape(scalar, type));
  optional.emit<spirv::ImageWriteOp, spirv_ext::ImageWriteOp>(
      e, Type(), {loadDescriptor(e, handle), coordinates, texel});
}

template <typename Op>
static LogicalResult lowerImageAtomic(Lowering &l, Op op, Value coordinates) {
  Value handle = l.operands[0];
  Value pointer = l.emit<spirv_ext::ImageTexelPointerOp>(
      spirv::PointerType::get(getSampledType(handle),
                              spirv::StorageClass::Image),
      {handle, coordinates, l.word(0)});
  setNonUniform(pointer, isNonUniform(handle));
  return replaceByAtomic(l, op.getKind(), pointer, op.getValue(),
                         op.getCompare());
}

LogicalResult lowerTexelLoad(Lowering &l, BufferLoadOp op) {
  return l.replace(
      readTexel(l, l.get(op.getRoot()), getFirstStep(l, op), l.resultType));
}

LogicalResult lowerTexelIsMapped(Lowering &l) {
  return l.replace(readTexel(l, l.operands[0], l.operands[1], l.resultType));
}

LogicalResult lowerTexelStore(Lowering &l, BufferStoreOp op) {
  writeTexel(l, l.get(op.getRoot()), getFirstStep(l, op), l.get(op.getValue()));
  return l.erase();
}

LogicalResult lowerTexelAtomic(Lowering &l, BufferAtomicOp op) {
  return lowerImageAtomic(l, op, getFirstStep(l, op));
}

static LogicalResult lowerTextureLoad(Lowering &l, TextureLoadOp op) {
  Value handle = l.operands[0];
  Value coordinates = l.get(op.getCoordinates());
  OptionalOperands optional;
  if (!isWritable(handle) && !op.getSample())
    optional.add(ImageOperands::Lod,
                 op.getMip() ? l.get(op.getMip()) : l.word(0));
  Value offset = getOffset(l, op.getOffset());
  if (offset && isConstant(offset) && !isWritable(handle)) {
    optional.add(ImageOperands::ConstOffset, offset);
  } else if (offset) {
    SmallVector<Value, 4> lanes = l.extractAll(offset);
    if (op.getTexture().getType().isArray())
      lanes.push_back(l.word(0));
    coordinates = l.apply<spirv::IAddOp>({coordinates, l.construct(lanes)});
  }
  optional.add(ImageOperands::Sample, l.get(op.getSample()));
  return l.replace(readTexel(l, handle, coordinates, l.resultType, optional));
}

static LogicalResult lowerSubpassLoad(Lowering &l, SubpassLoadOp op) {
  OptionalOperands optional;
  optional.add(ImageOperands::Sample, l.get(op.getSample()));
  Value here = l.integer(getVectorOf(l.builder.getI32Type(), 2), 0);
  return l.replace(readTexel(l, l.operands[0], here, l.resultType, optional));
}

static LogicalResult lowerTextureStore(Lowering &l, TextureStoreOp op) {
  OptionalOperands optional;
  optional.add(ImageOperands::Sample, l.get(op.getSample()));
  writeTexel(l, l.get(op.getTexture()), l.get(op.getCoordinates()),
             l.get(op.getValue()), optional);
  return l.erase();
}

static LogicalResult lowerTextureAtomic(Lowering &l, TextureAtomicOp op) {
  return lowerImageAtomic(l, op, l.get(op.getCoordinates()));
}

/// Combines the first two operands.
static Value getSampledImage(Lowering &l) {
  Value image = loadDescriptor(l, l.operands[0]);
  Value sampler = loadDescriptor(l, l.operands[1]);
  return setNonUniform(
      l.emit<spirv_ext::SampledImageOp>(
          spirv::SampledImageType::get(image.getType()), {image, sampler}),
      isNonUniform(image) || isNonUniform(sampler));
}

static LogicalResult checkFilterable(Lowering &l, TextureType type,
                                     bool compares) {
  if (getScalarWidth(type.getElementType()) == 64)
    return l.refuse("a texture of 64-bit elements cannot be sampled");
  if (compares && !getSampledType(l.operands[0]).isF32())
    return l.refuse("a comparison needs a texture of floats");
  if (compares && type.getKind() == TextureKind::Texture3D)
    return l.refuse("Vulkan has no comparison on a 3D texture");
  return success();
}

static LogicalResult lowerSample(Lowering &l, TextureSampleOp op) {
  if (failed(checkFilterable(l, op.getTexture().getType(), !!op.getCompare())))
    return failure();
  Value offset = getOffset(l, op.getOffset());
  if (offset && !isConstant(offset))
    return l.refuse("Vulkan needs a constant offset");

  OptionalOperands optional;
  optional.add(ImageOperands::Bias, l.get(op.getBias()));
  optional.add(ImageOperands::Lod, l.get(op.getLevel()));
  optional.add(ImageOperands::Grad, l.get(op.getDdx()));
  optional.add(ImageOperands::Grad, l.get(op.getDdy()));
  optional.add(ImageOperands::ConstOffset, offset);
  // Clamping at level 0 does nothing, and would cost a capability.
  if (Value clamp = l.get(op.getClamp()))
    if (!matchPattern(clamp, m_AnyZeroFloat()))
      optional.add(ImageOperands::MinLod, clamp);

  bool isExplicit = op.getLevel() || op.getDdx();
  SmallVector<Value> fixed{getSampledImage(l), l.get(op.getCoordinates())};
  if (op.getCompare()) {
    fixed.push_back(l.get(op.getCompare()));
    if (l.resultType.isInteger(1))
      return l.replace(
          askResidency<spirv_ext::ImageSparseSampleDrefExplicitLodOp,
                       spirv_ext::ImageSparseSampleDrefImplicitLodOp>(
              l, isExplicit, l.builder.getF32Type(), fixed, optional));
    return l.replace(optional.emit(
        l,
        isExplicit ? TypeID::get<spirv_ext::ImageSampleDrefExplicitLodOp>()
                   : TypeID::get<spirv_ext::ImageSampleDrefImplicitLodOp>(),
        l.resultType, fixed));
  }
  Type type = getVectorOf(getSampledType(l.operands[0]), 4);
  if (l.resultType.isInteger(1))
    return l.replace(askResidency<spirv_ext::ImageSparseSampleExplicitLodOp,
                                  spirv_ext::ImageSparseSampleImplicitLodOp>(
        l, isExplicit, type, fixed, optional));
  Value texel =
      isExplicit ? optional.emit<spirv::ImageSampleExplicitLodOp,
                                 spirv_ext::ImageSampleExplicitLodOp>(
                       l, type, fixed, ImageOperands::Lod | ImageOperands::Grad)
                 : optional.emit<spirv::ImageSampleImplicitLodOp,
                                 spirv_ext::ImageSampleImplicitLodOp>(
                       l, type, fixed, ImageOperands::Bias);
  return l.replace(fromTexel(l, texel, l.resultType));
}

static LogicalResult lowerGather(Lowering &l, TextureGatherOp op) {
  if (failed(checkFilterable(l, op.getTexture().getType(), !!op.getCompare())))
    return failure();
  if (op.getCompare() && op.getComponent() != 0)
    return l.refuse("Vulkan compares only the first component");
  OptionalOperands optional;
  if (Value offset = getOffset(l, op.getOffset()))
    optional.add(isConstant(offset) ? ImageOperands::ConstOffset
                                    : ImageOperands::Offset,
                 offset);
  Type type = getVectorOf(getSampledType(l.operands[0]), 4);
  Value fixed[] = {getSampledImage(l), l.get(op.getCoordinates()),
                   op.getCompare() ? l.get(op.getCompare())
                                   : l.word(op.getComponent())};
  if (l.resultType.isInteger(1))
    return l.replace(askResidency<spirv_ext::ImageSparseDrefGatherOp,
                                  spirv_ext::ImageSparseGatherOp>(
        l, op.getCompare() != nullptr, type, fixed, optional));
  Value texel =
      op.getCompare()
          ? optional
                .emit<spirv::ImageDrefGatherOp, spirv_ext::ImageDrefGatherOp>(
                    l, type, fixed)
          : optional.emit(l, TypeID::get<spirv_ext::ImageGatherOp>(), type,
                          fixed);
  return l.replace(fromTexel(l, texel, l.resultType));
}

static LogicalResult lowerCalculateLod(Lowering &l, TextureCalculateLodOp op) {
  Value levels = l.emit<spirv_ext::ImageQueryLodOp>(
      getVectorOf(l.resultType, 2), {getSampledImage(l), l.operands[2]});
  return l.replace(l.extract(levels, op.getUnclamped()));
}

static LogicalResult lowerTextureSize(Lowering &l, TextureSizeOp op) {
  Value image = loadDescriptor(l, l.operands[0]);
  if (isWritable(l.operands[0]) || op.getTexture().getType().isMultisampled())
    return l.replace(l.emit<spirv::ImageQuerySizeOp>(l.resultType, image));
  Value mip = op.getMip() ? l.get(op.getMip()) : l.word(0);
  return l.replace(
      l.emit<spirv_ext::ImageQuerySizeLodOp>(l.resultType, {image, mip}));
}

template <typename Query>
static Value emitCount(Lowering &l) {
  return l.emit<Query>(l.resultType, loadDescriptor(l, l.operands[0]));
}

/// Direct3D's standard patterns, which are Vulkan's too. That of `n` samples
/// starts at byte `n`, and a byte has x and y in sixteenths, as in `0xYX`.
static Value emitSamplePosition(Lowering &l) {
  constexpr uint32_t patterns[] = {0xCC440000, 0x622AE6AE, 0xBD153FD1,
                                   0x9773F95B, 0xF42DDF11, 0xB33552EB,
                                   0x4AAC906E, 0x8976C708};
  Value count = l.emit<spirv_ext::ImageQuerySamplesOp>(
            l.builder.getI32Type(), loadDescriptor(l, l.operands[0])),
        sample = l.operands[1];
  Value byte = l.select(l.test<spirv::ULessThanOp>({sample, count}),
                        l.apply<spirv::IAddOp>({count, sample}), l.word(0));
  Value index = l.apply<spirv::ShiftRightLogicalOp>({byte, l.word(2)}),
        word = l.word(0);
  for (auto [number, pattern] : llvm::enumerate(patterns))
    word = l.select(l.test<spirv::IEqualOp>({index, l.word(number)}),
                    l.word(pattern), word);
  Value start = l.apply<spirv::IMulOp>(
      {l.apply<spirv::BitwiseAndOp>({byte, l.word(3)}), l.word(8)});
  SmallVector<Value, 2> lanes;
  for (Value offset : {start, l.apply<spirv::IAddOp>({start, l.word(4)})})
    lanes.push_back(
        l.apply<spirv::BitFieldSExtractOp>({word, offset, l.word(4)}));
  return l.apply<spirv::FMulOp>(
      {l.emit<spirv::ConvertSToFOp>(l.resultType, l.construct(lanes)),
       l.real(l.resultType, 1.0 / 16)});
}

void addImagePatterns(PatternTable &table) {
  table.setLabel("spirv-texture");
  table.add(lowerTextureLoad);
  table.add(lowerSubpassLoad);
  table.add(lowerTextureStore);
  table.add(lowerTextureAtomic);
  table.add(lowerSample);
  table.add(lowerGather);
  table.add(lowerCalculateLod);
  table.add(lowerTextureSize);
  table.addValue<TextureMipCountOp>(emitCount<spirv_ext::ImageQueryLevelsOp>);
  table.addValue<TextureSampleCountOp>(
      emitCount<spirv_ext::ImageQuerySamplesOp>);
  table.addValue<TextureSamplePositionOp>(emitSamplePosition);
}

} // namespace mlir::hlslres::spirv_lowering
