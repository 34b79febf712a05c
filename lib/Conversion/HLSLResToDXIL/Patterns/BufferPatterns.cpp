// Lowers access to typed, structured, raw and constant buffers.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

static constexpr uint32_t rowBytes = 16;

static unsigned getBytes(Type scalar) {
  return scalar.getIntOrFloatBitWidth() / 8;
}

Type getTexelOverload(Type texel) {
  Type scalar = getElementTypeOrSelf(texel);
  return getBytes(scalar) == 8 ? IntegerType::get(texel.getContext(), 32)
                               : scalar;
}

Values unpackTexel(Emitter &e, Value loaded, Type texel) {
  Type scalar = getElementTypeOrSelf(texel);
  if (getBytes(scalar) < 8)
    return e.extractFirst(loaded, getNumLanes(texel));
  return e.joinWords(e.extractFirst(loaded, 2 * getNumLanes(texel)), scalar);
}

void appendTexel(Emitter &e, Values &arguments, ValueRange lanes) {
  Values parts =
      getBytes(lanes[0].getType()) == 8 ? e.splitWords(lanes) : Values(lanes);
  for (unsigned component = 0; component < 4; ++component)
    arguments.push_back(parts[component % parts.size()]);
  arguments.push_back(e.byte(0xF));
}

Value emitAtomic(Emitter &e, AtomicKind kind, Value handle,
                 ValueRange coordinates, Value value, Value compare) {
  Values arguments{handle};
  // DXIL numbers the other kinds as hlslres does.
  if (!compare)
    arguments.push_back(e.word(uint32_t(kind)));
  Emitter::appendPadded(arguments, coordinates, 3, e.undef(e.i32));
  if (compare)
    arguments.push_back(e.getBits(compare));
  Type bits = arguments.emplace_back(e.getBits(value)).getType();
  return e.reinterpret(
      compare ? e.make<dxil::AtomicCompareExchangeOp>(bits, arguments)
              : e.make<dxil::AtomicBinOp>(bits, arguments),
      value.getType());
}

namespace {
/// A place within an element: `variable` units and `bytes`.
struct Offset {
  Value variable;
  uint32_t bytes = 0;
};

/// The two coordinates of a place in a buffer other than a constant one.
class Address {
public:
  Address(PathOpInterface op, Emitter &e);

  /// The coordinates of the place `bytes` further on.
  Values at(uint32_t bytes) const {
    Value moved = e.add(offset.variable, e.word(offset.bytes + bytes));
    if (index)
      return {index, moved};
    return {moved, e.undef(e.i32)};
  }

private:
  Emitter &e;
  /// Null unless the buffer is structured.
  Value index;
  Offset offset;
};
} // namespace

/// Follows `steps` from `type`, which becomes the type that they end at. Every
/// stride that a variable meets must be a multiple of `unit`.
static Offset walkPath(Type &type, ArrayRef<OpFoldResult> steps, Layout &layout,
                       uint32_t unit, Emitter &e) {
  Offset offset{e.word(0)};
  for (OpFoldResult step : steps) {
    const TypeLayout &parts = layout.get(type);
    uint32_t count = getNumParts(type);
    Value index = count == 1 ? e.word(0) : e.index(step, count);
    std::optional<uint64_t> known = getConstant(index);
    if (known)
      offset.bytes += parts.getOffset(*known);
    else
      offset.variable =
          e.add(offset.variable, e.multiply(index, parts.stride / unit));
    type = getPartType(type, known.value_or(0));
  }
  return offset;
}

Address::Address(PathOpInterface op, Emitter &e) : e(e) {
  SmallVector<OpFoldResult> path = op.getPath();
  auto buffer = dyn_cast<StructuredBufferType>(op.getRoot().getType());
  if (!buffer) {
    offset.variable = e.index(path[0]);
    return;
  }
  index = e.index(path[0]);
  Type type = buffer.getElementType();
  offset = walkPath(type, ArrayRef(path).drop_front(), e.info.getLayout(buffer),
                    /*unit=*/1, e);
}

/// A row of a `tbuffer` is four words.
static Value extractFromWords(Value row, uint32_t bytes, Type scalar,
                              Emitter &e) {
  Value word = e.extract(row, bytes / 4);
  if (getBytes(scalar) == 8)
    return e.joinWords({word, e.extract(row, bytes / 4 + 1)}, scalar).front();
  if (bytes % 4 != 0)
    word = LLVM::LShrOp::create(e.rewriter, e.loc, word, e.word(16));
  if (getBytes(scalar) == 2)
    word =
        LLVM::TruncOp::create(e.rewriter, e.loc, e.rewriter.getI16Type(), word);
  return word.getType() == scalar
             ? word
             : LLVM::BitcastOp::create(e.rewriter, e.loc, scalar, word);
}

static LogicalResult lowerConstantLoad(BufferLoadOp op, Emitter &e) {
  ResourceType buffer = op.getRoot().getType();
  Layout &layout = e.info.getLayout(buffer);
  SmallVector<OpFoldResult> path = op.getPath();
  Type type = buffer.getElementType();

  // A row cannot be indexed: for a variable lane, read them all and choose.
  Type parent = type;
  for (int64_t step : op.getStaticPath().drop_back())
    parent = getPartType(parent, ShapedType::isDynamic(step) ? 0 : step);
  Value lane;
  if (isa<VectorType>(parent) && isa<Value>(path.back()))
    lane = e.index(path.pop_back_val());

  Offset offset = walkPath(type, path, layout, rowBytes, e);
  Type scalar = getElementTypeOrSelf(type);
  bool isInWords = buffer.has(ResourceFlags::TextureBuffer);
  Value handle = e.handle(op.getRoot()), row;
  Values lanes;
  for (unsigned count = getNumLanes(type); lanes.size() < count;
       offset.bytes += getBytes(scalar)) {
    uint32_t inRow = offset.bytes % rowBytes;
    if (!row || inRow == 0) {
      Value number = e.add(offset.variable, e.word(offset.bytes / rowBytes));
      row = isInWords
                ? e.make<dxil::BufferLoadOp>(dxil::getResRetType(e.i32),
                                             {handle, number, e.undef(e.i32)})
                : e.make<dxil::CBufferLoadOp>(dxil::getCBufRetType(scalar),
                                              {handle, number});
    }
    lanes.push_back(isInWords ? extractFromWords(row, inRow, scalar, e)
                              : e.extract(row, inRow / getBytes(scalar)));
  }
  return lane ? e.replace(e.choose(lanes, lane)) : e.replace(lanes);
}

/// Whether a raw or structured buffer moves this scalar as two words.
static bool needsWords(Type scalar, Emitter &e) {
  return getBytes(scalar) == 8 && !e.info.hasModel(3);
}

/// Loads up to four scalars. A typed buffer has only the older operation.
static Value emitLoad(Value handle, ValueRange coordinates, Type scalar,
                      unsigned count, bool isTyped, Emitter &e) {
  Values arguments{handle, coordinates[0], coordinates[1]};
  Type result = dxil::getResRetType(scalar);
  if (isTyped || !e.info.hasModel(2))
    return e.make<dxil::BufferLoadOp>(result, arguments);
  arguments.append({e.byte((1 << count) - 1), e.word(getBytes(scalar))});
  return e.make<dxil::RawBufferLoadOp>(result, arguments);
}

static LogicalResult lowerBufferLoad(BufferLoadOp op, Emitter &e) {
  if (isa<ConstantBufferType>(op.getRoot().getType()))
    return lowerConstantLoad(op, e);
  Type type = op.getType(), scalar = getElementTypeOrSelf(type);
  Value handle = e.handle(op.getRoot());
  Address address(op, e);
  if (isa<TypedBufferType>(op.getRoot().getType())) {
    Value loaded = emitLoad(handle, address.at(0), getTexelOverload(type), 4,
                            /*isTyped=*/true, e);
    return e.replace(unpackTexel(e, loaded, type));
  }

  bool inWords = needsWords(scalar, e);
  Type moved = inWords ? e.i32 : scalar;
  unsigned total = getNumLanes(type) * (inWords ? 2 : 1);
  Values parts;
  while (parts.size() < total) {
    unsigned count = std::min<unsigned>(4, total - parts.size());
    Value loaded = emitLoad(handle, address.at(parts.size() * getBytes(moved)),
                            moved, count, /*isTyped=*/false, e);
    parts.append(e.extractFirst(loaded, count));
  }
  return e.replace(inWords ? e.joinWords(parts, scalar) : parts);
}

static LogicalResult lowerBufferStore(BufferStoreOp op, Emitter &e) {
  Values parts(e.lanes(op.getValue()));
  Value handle = e.handle(op.getRoot());
  Address address(op, e);
  if (e.isOutOfRange)
    return e.erase();
  if (isa<TypedBufferType>(op.getRoot().getType())) {
    Values arguments{handle};
    arguments.append(address.at(0));
    appendTexel(e, arguments, parts);
    e.make<dxil::BufferStoreOp>({}, arguments);
    return e.erase();
  }

  if (needsWords(parts[0].getType(), e))
    parts = e.splitWords(parts);
  Type moved = parts[0].getType();
  for (unsigned first = 0; first < parts.size(); first += 4) {
    ArrayRef<Value> chunk = ArrayRef(parts).drop_front(first).take_front(4);
    Values arguments{handle};
    arguments.append(address.at(first * getBytes(moved)));
    Emitter::appendPadded(arguments, chunk, 4, e.undef(moved));
    arguments.push_back(e.byte((1 << chunk.size()) - 1));
    if (e.info.hasModel(2)) {
      arguments.push_back(e.word(getBytes(moved)));
      e.make<dxil::RawBufferStoreOp>({}, arguments);
    } else {
      e.make<dxil::BufferStoreOp>({}, arguments);
    }
  }
  return e.erase();
}

static LogicalResult lowerBufferAtomic(BufferAtomicOp op, Emitter &e) {
  Value handle = e.handle(op.getRoot());
  Address address(op, e);
  if (e.isOutOfRange)
    return e.replace(e.zero(op.getType()));
  return e.replace(emitAtomic(e, op.getKind(), handle, address.at(0),
                              e.scalar(op.getValue()),
                              e.scalar(op.getCompare())));
}

static LogicalResult lowerUpdateCounter(BufferUpdateCounterOp op, Emitter &e) {
  int step = op.getDirection() == CounterDirection::Increment ? 1 : -1;
  return e.replace(e.make<dxil::BufferUpdateCounterOp>(
      e.i32, {e.handle(op.getBuffer()), e.byte(step)}));
}

static LogicalResult lowerBufferSize(BufferSizeOp op, Emitter &e) {
  Value sizes =
      e.make<dxil::GetDimensionsOp>(dxil::getDimensionsType(e.context),
                                    {e.handle(op.getBuffer()), e.undef(e.i32)});
  return e.replace(e.extract(sizes, 0));
}

static LogicalResult lowerStride(BufferStrideOp op, Emitter &e) {
  return e.replace(e.word(e.info.getShape(op.getBuffer().getType()).bytes));
}

static LogicalResult lowerIsMapped(BufferIsMappedOp op, Emitter &e) {
  ResourceType buffer = op.getBuffer().getType();
  bool isTyped = isa<TypedBufferType>(buffer);
  Values coordinates{e.scalar(op.getIndex()), isa<StructuredBufferType>(buffer)
                                                  ? e.word(0)
                                                  : e.undef(e.i32)};
  Type scalar = isTyped ? getTexelOverload(buffer.getElementType()) : e.i32;
  Value loaded =
      emitLoad(e.handle(op.getBuffer()), coordinates, scalar, 1, isTyped, e);
  return e.replace(
      e.make<dxil::CheckAccessFullyMappedOp>(e.i1, e.extract(loaded, 4)));
}

void populateBufferPatterns(const DXILTypeConverter &converter,
                            RewritePatternSet &patterns) {
  PatternFamily("dxil-buffer", converter, patterns)
      .add(lowerBufferLoad, lowerBufferStore, lowerBufferAtomic,
           lowerUpdateCounter, lowerBufferSize, lowerStride, lowerIsMapped);
}

} // namespace mlir::hlslres::to_dxil
