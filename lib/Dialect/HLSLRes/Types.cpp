// Syntax, verifiers and queries of the types.

#include "HLSLRes/Dialect/HLSLRes/Types.h"

#include "Dialect/HLSLRes/Ops/Verification.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;

using ErrorFn = function_ref<InFlightDiagnostic()>;

// Lets Type::walk and Type::replace see the members' types.
template <>
struct mlir::AttrTypeSubElementHandler<Member> {
  static void walk(const Member &member,
                   AttrTypeImmediateSubElementWalker &walker) {
    walker.walk(member.type);
  }
  static Member replace(const Member &member, AttrSubElementReplacements &,
                        TypeSubElementReplacements &types) {
    return {member.name, types.take_front(1).front(), member.offset,
            member.scalar};
  }
};

#include "HLSLRes/Dialect/HLSLRes/TypeInterfaces.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "HLSLRes/Dialect/HLSLRes/Types.cpp.inc"

void HLSLResDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "HLSLRes/Dialect/HLSLRes/Types.cpp.inc"
      >();
}

uint32_t hlslres::getNumParts(Type type) {
  return TypeSwitch<Type, uint32_t>(type)
      .Case([](StructType type) { return type.getMembers().size(); })
      .Case([](ArrayType type) { return type.getSize(); })
      .Case([](MatrixType type) { return type.getNumVectors(); })
      .Case([](VectorType type) { return type.getNumElements(); })
      .Default(0u);
}

Type hlslres::getPartType(Type type, uint32_t index) {
  return TypeSwitch<Type, Type>(type)
      .Case([&](StructType type) { return type.getMembers()[index].type; })
      .Case<ArrayType, VectorType>(
          [](auto type) { return type.getElementType(); })
      .Case([](MatrixType type) { return type.getVectorType(); })
      .Default(Type());
}

/// Returns the first scalar, vector, matrix or handle within `type` that
/// `matches`. Each distinct type is visited once, however often it is nested.
static Type findLeaf(Type type, function_ref<bool(Type)> matches) {
  SmallVector<Type> pending{type};
  llvm::SmallDenseSet<Type, 8> seen;
  while (!pending.empty()) {
    Type next = pending.pop_back_val();
    if (auto array = dyn_cast<ArrayType>(next)) {
      pending.push_back(array.getElementType());
    } else if (auto record = dyn_cast<StructType>(next)) {
      if (seen.insert(record).second)
        for (const Member &member : record.getMembers())
          pending.push_back(member.type);
    } else if (matches(next)) {
      return next;
    }
  }
  return {};
}

bool hlslres::containsHandle(Type type) {
  return findLeaf(type, llvm::IsaPred<ResourceType>) != nullptr;
}

Type hlslres::withScalarType(Type type, Type scalar) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.clone(scalar);
  return scalar;
}

Type hlslres::getInnermostScalar(Type type) {
  while (isa<ArrayType, MatrixType, VectorType>(type))
    type = getPartType(type);
  return type.isIntOrFloat() ? type : Type();
}

ImageFormat hlslres::getImageFormat(ResourceType type) {
  return TypeSwitch<Type, ImageFormat>(type)
      .Case<TextureType, TypedBufferType>(
          [](auto image) { return image.getFormat(); })
      .Default(ImageFormat::Inferred);
}

bool hlslres::fitsFormat(Type scalar, ResourceFlags flags, ImageFormat format) {
  StringRef name = stringifyEnum(format);
  if (format == ImageFormat::Inferred || format == ImageFormat::Unknown ||
      isa<FloatType>(scalar))
    return !name.ends_with("i");
  return name.ends_with("i") && name.contains("64") == scalar.isInteger(64) &&
         name.ends_with("ui") !=
             bitEnumContainsAny(flags, ResourceFlags::Signed);
}

LogicalResult hlslres::verifyScalarFlags(ErrorFn emitError, Type type,
                                         ScalarFlags flags) {
  if (flags == ScalarFlags::None)
    return success();
  Type scalar = type ? getInnermostScalar(type) : Type();
  ScalarFlags kind = bitEnumClear(flags, ScalarFlags::Min16);
  if (isa_and_present<FloatType>(scalar) &&
      (kind == ScalarFlags::Unorm || kind == ScalarFlags::Snorm))
    return success();
  if (scalar &&
      !bitEnumContainsAny(kind, ScalarFlags::Unorm | ScalarFlags::Snorm) &&
      llvm::popcount(uint32_t(kind)) <= isa<IntegerType>(scalar) &&
      (kind != ScalarFlags::Bool || flags == kind))
    return success();
  if (!type)
    return emitError() << "a resource without an element cannot be '"
                       << stringifyEnum(flags) << "'";
  return emitError() << "the type " << type << " cannot be '"
                     << stringifyEnum(flags) << "'";
}

/// The scalar of a scalar or of a plain one-dimensional vector, else null.
static Type getScalar(Type type) {
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (vector.getRank() != 1 || vector.isScalable())
      return {};
    type = vector.getElementType();
  }
  bool isScalar = type.isSignlessInteger() ||
                  isa<Float16Type, Float32Type, Float64Type>(type);
  return isScalar ? type : Type();
}

bool hlslres::detail::isBuffer(Type type) {
  return isa<TypedBufferType, StructuredBufferType, RawBufferType,
             ConstantBufferType>(type);
}
bool hlslres::detail::isNumeric(Type type) {
  return getScalar(type) != nullptr;
}
bool hlslres::detail::isFloats(Type type) {
  return isa_and_present<FloatType>(getScalar(type));
}
bool hlslres::detail::isIntegers(Type type) {
  return isa_and_present<IntegerType>(getScalar(type));
}
bool hlslres::detail::isWords(Type type) {
  return isIntegers(type) && getScalar(type).isInteger(32);
}
bool hlslres::detail::isSingles(Type type) {
  return isa_and_present<Float32Type>(getScalar(type));
}

bool hlslres::isBufferData(Type type) {
  Type scalar = getScalar(type);
  return scalar &&
         llvm::is_contained({16u, 32u, 64u}, scalar.getIntOrFloatBitWidth()) &&
         getNumParts(type) != 1 && getNumParts(type) <= 4;
}

LogicalResult hlslres::verifyMemoryType(ErrorFn emitError, Type type) {
  if (isa<StructType, ArrayType, MatrixType, ResourceType, SPIRVType>(type) ||
      getScalar(type))
    return success();
  return emitError()
         << "memory cannot hold " << type
         << "; expected a scalar, vector, matrix, array, struct or handle";
}

Type StructType::parse(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  Builder &builder = parser.getBuilder();
  std::string name;
  SmallVector<Member> members;
  auto parseMember = [&]() -> ParseResult {
    std::string memberName;
    Member &member = members.emplace_back();
    if (parser.parseKeywordOrString(&memberName) ||
        parser.parseColonType(member.type))
      return failure();
    member.name = builder.getStringAttr(memberName);
    if (succeeded(parser.parseOptionalKeyword("as"))) {
      FailureOr<ScalarFlags> flags = FieldParser<ScalarFlags>::parse(parser);
      if (failed(flags))
        return failure();
      member.scalar = *flags;
    }
    if (failed(parser.parseOptionalKeyword("at")))
      return success();
    return parser.parseInteger(member.offset.emplace());
  };
  if (parser.parseLess() || parser.parseString(&name) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Braces,
                                     parseMember) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<StructType>(loc, parser.getContext(),
                                       builder.getStringAttr(name),
                                       ArrayRef<Member>(members));
}

void StructType::print(AsmPrinter &printer) const {
  printer << '<';
  printer.printString(getName());
  printer << " {";
  llvm::interleaveComma(getMembers(), printer, [&](const Member &member) {
    printer.printKeywordOrString(member.name);
    printer << ": " << member.type;
    if (member.scalar != ScalarFlags::None)
      printer << " as " << stringifyEnum(member.scalar);
    if (member.offset)
      printer << " at " << *member.offset;
  });
  printer << "}>";
}

LogicalResult StructType::verify(ErrorFn emitError, StringAttr,
                                 ArrayRef<Member> members) {
  llvm::SmallDenseSet<StringAttr, 8> names;
  for (const Member &member : members) {
    if (!names.insert(member.name).second)
      return emitError() << "two members are named " << member.name;
    if (failed(verifyMemoryType(emitError, member.type)) ||
        failed(verifyScalarFlags(emitError, member.type, member.scalar)))
      return failure();
  }
  return success();
}

LogicalResult ArrayType::verify(ErrorFn emitError, uint32_t size,
                                Type element) {
  if (size == 0)
    return emitError() << "an array needs at least one element, not 0";
  return verifyMemoryType(emitError, element);
}

LogicalResult MatrixType::verify(ErrorFn emitError, uint32_t rows,
                                 uint32_t columns, Type element, MatrixOrder) {
  if (rows < 1 || rows > 4 || columns < 1 || columns > 4)
    return emitError() << "a matrix has 1 to 4 rows and columns, not " << rows
                       << " and " << columns;
  if (!isBufferData(element) || isa<VectorType>(element))
    return emitError() << "a matrix cannot hold " << element
                       << "; expected a scalar of 16, 32 or 64 bits";
  return success();
}

uint32_t MatrixType::getNumVectors() const {
  return getOrder() == MatrixOrder::RowMajor ? getRows() : getColumns();
}

Type MatrixType::getVectorType() const {
  uint32_t lanes = getRows() * getColumns() / getNumVectors();
  if (lanes == 1)
    return getElementType();
  return VectorType::get(lanes, getElementType());
}

LogicalResult RefType::verify(ErrorFn emitError, Type pointee, MemorySpace) {
  return verifyMemoryType(emitError, pointee);
}

LogicalResult SPIRVType::verify(ErrorFn emitError, uint32_t, ArrayAttr operands,
                                uint32_t, uint32_t alignment) {
  if (!llvm::isPowerOf2_32(alignment))
    return emitError() << "an alignment is a power of 2, not " << alignment;
  for (Attribute operand : operands)
    if (!isa<TypeAttr, IntegerAttr, DenseI32ArrayAttr>(operand))
      return emitError() << "an operand is a type, an integer or an array of "
                            "'i32', not "
                         << operand;
  return success();
}

static const ResourceFlags viewFlags = ResourceFlags::Writable |
                                       ResourceFlags::Coherent |
                                       ResourceFlags::RasterizerOrdered;

static LogicalResult verifyFlags(ErrorFn emitError, ResourceFlags flags,
                                 ResourceFlags allowed) {
  if (ResourceFlags extra = flags & ~allowed; extra != ResourceFlags::None)
    return emitError() << "this kind of resource cannot be '"
                       << stringifyEnum(extra) << "', only '"
                       << stringifyEnum(allowed) << "'";
  ResourceFlags forWritable = flags & (viewFlags | ResourceFlags::Counter);
  if (forWritable != ResourceFlags::None &&
      !bitEnumContainsAny(flags, ResourceFlags::Writable))
    return emitError() << "'" << stringifyEnum(forWritable)
                       << "' needs 'writable'";
  return success();
}

static LogicalResult verifyTexel(ErrorFn emitError, Type texel,
                                 ResourceFlags flags, ImageFormat format) {
  if (!isBufferData(texel) ||
      getScalar(texel).getIntOrFloatBitWidth() * getNumParts(texel) > 128)
    return emitError() << "the element must be a scalar or a vector of at "
                          "most 16 bytes, not "
                       << texel;
  ResourceFlags norms = ResourceFlags::Unorm | ResourceFlags::Snorm;
  if (bitEnumContainsAll(flags, norms))
    return emitError() << "'unorm' and 'snorm' exclude each other";
  bool isFloat = isa<FloatType>(getScalar(texel));
  if (!fitsFormat(getScalar(texel), flags, format))
    return emitError() << "the format '" << stringifyEnum(format)
                       << "' holds another kind of number than the element, "
                       << (isFloat ? ""
                           : bitEnumContainsAny(flags, ResourceFlags::Signed)
                               ? "signed "
                               : "unsigned ")
                       << texel;
  return verifyFlags(emitError, flags,
                     viewFlags | (isFloat ? norms : ResourceFlags::Signed));
}

static LogicalResult verifyBufferElement(ErrorFn emitError, Type element) {
  if (Type leaf = findLeaf(element, [](Type leaf) {
        auto written = dyn_cast<SPIRVType>(leaf);
        return written ? written.getSize() == 0
                       : !isBufferData(leaf) && !isa<MatrixType>(leaf);
      }))
    return emitError() << "a buffer cannot hold " << leaf << "; expected "
                       << bufferDataRule;
  return success();
}

LogicalResult TypedBufferType::verify(ErrorFn emitError, Type element,
                                      ResourceFlags flags, ImageFormat format) {
  return verifyTexel(emitError, element, flags, format);
}

LogicalResult StructuredBufferType::verify(ErrorFn emitError, Type element,
                                           ResourceFlags flags) {
  if (failed(verifyBufferElement(emitError, element)))
    return failure();
  return verifyFlags(emitError, flags,
                     viewFlags |
                         (bitEnumContainsAny(flags, ResourceFlags::Addressed)
                              ? ResourceFlags::Addressed
                              : ResourceFlags::Counter));
}

LogicalResult RawBufferType::verify(ErrorFn emitError, ResourceFlags flags) {
  return verifyFlags(emitError, flags, viewFlags);
}

LogicalResult ConstantBufferType::verify(ErrorFn emitError, Type element,
                                         ResourceFlags flags) {
  if (!isa<StructType>(element))
    return emitError() << "a constant buffer holds a struct, not " << element;
  if (failed(verifyBufferElement(emitError, element)))
    return failure();
  for (ResourceFlags only :
       {ResourceFlags::PushConstant, ResourceFlags::ShaderRecord})
    if (bitEnumContainsAny(flags, only))
      return verifyFlags(emitError, flags, only);
  return verifyFlags(emitError, flags, ResourceFlags::TextureBuffer);
}

LogicalResult TextureType::verify(ErrorFn emitError, TextureKind kind,
                                  Type element, ResourceFlags flags,
                                  ImageFormat format) {
  if ((kind == TextureKind::TextureCube ||
       kind == TextureKind::TextureCubeArray) &&
      bitEnumContainsAny(flags, ResourceFlags::Writable))
    return emitError() << "a cube cannot be 'writable'";
  return verifyTexel(emitError, element, flags, format);
}

bool TextureType::isArray() const {
  return stringifyEnum(getKind()).ends_with("Array");
}

bool TextureType::isCube() const {
  return getKind() == TextureKind::TextureCube ||
         getKind() == TextureKind::TextureCubeArray;
}

bool TextureType::isMultisampled() const {
  return getKind() == TextureKind::Texture2DMS ||
         getKind() == TextureKind::Texture2DMSArray;
}

unsigned TextureType::getNumDimensions() const {
  if (getKind() == TextureKind::Texture1D ||
      getKind() == TextureKind::Texture1DArray)
    return 1;
  return getKind() == TextureKind::Texture3D || isCube() ? 3 : 2;
}

LogicalResult SamplerType::verify(ErrorFn emitError, ResourceFlags flags) {
  return verifyFlags(emitError, flags, ResourceFlags::Comparison);
}

LogicalResult FeedbackTextureType::verify(ErrorFn emitError, TextureKind kind,
                                          FeedbackKind) {
  if (kind != TextureKind::Texture2D && kind != TextureKind::Texture2DArray)
    return emitError() << "a feedback texture is a Texture2D or a "
                          "Texture2DArray, not a "
                       << stringifyEnum(kind);
  return success();
}

LogicalResult SubpassInputType::verify(ErrorFn emitError, TextureKind kind,
                                       Type element, ResourceFlags flags) {
  if (kind != TextureKind::Texture2D && kind != TextureKind::Texture2DMS)
    return emitError() << "a subpass input is a Texture2D or a Texture2DMS, "
                          "not a "
                       << stringifyEnum(kind);
  if (failed(verifyFlags(emitError, flags, ResourceFlags::Signed)))
    return failure();
  return verifyTexel(emitError, element, flags, ImageFormat::Inferred);
}

ResourceType hlslres::getPlainHandleType(ResourceType type) {
  MLIRContext *context = type.getContext();
  ResourceFlags flags = bitEnumClear(
      type.getFlags(), ResourceFlags::Coherent | ResourceFlags::Unorm |
                           ResourceFlags::Snorm | ResourceFlags::PushConstant |
                           ResourceFlags::ShaderRecord);
  return TypeSwitch<Type, ResourceType>(type)
      .Case([&](TextureType texture) {
        return TextureType::get(context, texture.getKind(),
                                texture.getElementType(), flags);
      })
      .Case<TypedBufferType, StructuredBufferType, ConstantBufferType>(
          [&](auto buffer) {
            return decltype(buffer)::get(context, buffer.getElementType(),
                                         flags);
          })
      .Case([&](RawBufferType) { return RawBufferType::get(context, flags); })
      .Default(type);
}
