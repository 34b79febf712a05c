// Recovers logical types, without padding, from the types that clang lays out.

#include "Shapes.h"

#include "Address.h"
#include "Import/Read/ScalarFlags.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Module.h"

namespace mlir::hlslres::importer {

constexpr int64_t rowBytes = 16;

Type convertValueType(llvm::Type *type, MLIRContext *context) {
  llvm::Type *element = type->getScalarType();
  Type scalar;
  if (element->isIntegerTy())
    scalar = IntegerType::get(context, element->getIntegerBitWidth());
  else if (element->isFloatTy())
    scalar = Float32Type::get(context);
  else if (element->isHalfTy())
    scalar = Float16Type::get(context);
  else if (element->isDoubleTy())
    scalar = Float64Type::get(context);
  auto *vector = dyn_cast<llvm::FixedVectorType>(type);
  return scalar && vector && vector->getNumElements() > 1
             ? VectorType::get(vector->getNumElements(), scalar)
             : scalar;
}

static llvm::Error refuse(const Twine &text) {
  return ir::errorAt(ir::SourcePosition(), text);
}

Shapes::Shapes(const llvm::Module &module, MLIRContext *context,
               bool isFromClang22)
    : layout(module.getDataLayout()), context(context),
      isFromClang22(isFromClang22), debugStructs(ir::getDebugStructs(module)) {}

const Shape *Shapes::getScalar(Type type, int64_t size) {
  const Shape *&known = numerics[{type, size}];
  if (!known) {
    Shape &shape = storage.emplace_back();
    shape.type = type;
    shape.size = size;
    known = &shape;
  }
  return known;
}

const Shape *Shapes::getArray(Type type, const Shape *element, int64_t count,
                              int64_t stride) {
  return &storage.emplace_back(
      Shape{isa<VectorType>(type) ? Shape::Vector : Shape::Array, type,
            (count - 1) * stride + element->size, element, count, stride,
            /*fields=*/{}});
}

const Shape *Shapes::getNumeric(Type scalar, int64_t lanes) {
  // Memory holds a bool, and the odd widths of bit fields, as a wider integer.
  unsigned bits = scalar.getIntOrFloatBitWidth();
  if (bits != 16 && bits != 32 && bits != 64)
    scalar = IntegerType::get(context, bits < 32 ? 32 : 64);
  const Shape *element = getScalar(scalar, llvm::divideCeil(bits, 8));
  if (lanes == 1)
    return element;
  Type type = lanes <= 4 ? Type(VectorType::get(lanes, scalar))
                         : ArrayType::get(context, lanes, scalar);
  const Shape *&known = numerics[{type, element->size}];
  if (!known)
    known = getArray(type, element, lanes, element->size);
  return known;
}

const Shape *Shapes::getMatrix(Type scalar, ir::MatrixSize size, bool hasRows,
                               int64_t stride) {
  auto type = MatrixType::get(context, size.rows, size.columns, scalar,
                              hasRows ? MatrixOrder::RowMajor
                                      : MatrixOrder::ColumnMajor);
  const Shape *vector = getNumeric(scalar, hasRows ? size.columns : size.rows);
  return getArray(type, vector, hasRows ? size.rows : size.columns,
                  stride ? stride : vector->size);
}

Shapes::Result Shapes::buildArray(llvm::Type *element, int64_t count,
                                  int64_t stride, const Request &request) {
  std::optional<ir::MatrixSize> matrix = request.debug.getMatrixSize();
  Type scalar = convertValueType(element->getScalarType(), context);
  if (scalar &&
      !llvm::is_contained({16U, 32U, 64U}, scalar.getIntOrFloatBitWidth()))
    scalar = {};
  auto *vector = dyn_cast<llvm::FixedVectorType>(element);
  // Clang 22 writes a matrix flat. No other array in a cbuffer lacks padding.
  bool mustBeMatrix = scalar && !vector && count > 1 && stride < rowBytes &&
                      request.use == Use::Constant;
  if (mustBeMatrix && !matrix && (count == 9 || count == 16))
    matrix = count == 9 ? ir::MatrixSize{3, 3} : ir::MatrixSize{4, 4};

  if (matrix && scalar && matrix->rows - 1 < 4 && matrix->columns - 1 < 4) {
    int64_t lanes = vector ? vector->getNumElements() : 1;
    bool hasRows =
        vector && matrix->rows != matrix->columns && count == matrix->rows;
    if (count * lanes == matrix->rows * matrix->columns &&
        (!vector || lanes == matrix->rows || lanes == matrix->columns))
      return getMatrix(scalar, *matrix, hasRows, vector ? stride : 0);
  }
  if (mustBeMatrix)
    return refuse(
        "clang 22's IR does not give the rows and columns of a matrix "
        "in a cbuffer; compile the HLSL itself, or use clang 23");

  Request inner = request;
  inner.debug = request.debug.getElement();
  Result part = build(element, inner);
  if (!part || !*part || count == 0)
    return part ? nullptr : std::move(part);
  return getArray(ArrayType::get(context, count, (*part)->type), *part, count,
                  stride);
}

SmallVector<Shapes::MemberInfo> Shapes::describeMembers(ir::DebugType debug,
                                                        bool flattensBases,
                                                        unsigned depth) {
  constexpr unsigned maxBases = 64;
  SmallVector<MemberInfo> members;
  uint64_t bitFieldStorage = UINT64_MAX;
  for (const llvm::DIDerivedType *member : debug.getMembers()) {
    ir::DebugType type(member->getBaseType());
    bool isBase = member->getTag() == llvm::dwarf::DW_TAG_inheritance;
    if (flattensBases && type.holdsOnlyResources())
      continue;
    if (isBase && flattensBases && depth < maxBases && members.empty()) {
      members = describeMembers(type, flattensBases, depth + 1);
      if (!members.empty())
        members.back().endedBases.push_back(type.getName());
      continue;
    }
    if (member->isBitField()) {
      auto *start =
          dyn_cast_if_present<llvm::ConstantAsMetadata>(member->getExtraData());
      auto *bits =
          start ? dyn_cast<llvm::ConstantInt>(start->getValue()) : nullptr;
      uint64_t at = bits ? bits->getLimitedValue() : 0;
      if (std::exchange(bitFieldStorage, at) == at)
        continue;
    }
    std::string name = (isBase ? type.getName() : member->getName()).str();
    members.push_back({name, type, member->isBitField()});
  }
  return members;
}

/// Replays clang's own packing of a cbuffer. Where it disagrees with the
/// struct's padding, `packoffset` chose the offsets, which are returned.
bool Shapes::isPackedAsUsual(llvm::StructType *type,
                             SmallVectorImpl<uint32_t> &offsets) {
  bool isUsual = true;
  uint64_t end = 0, position = 0;
  for (llvm::Type *member : type->elements()) {
    uint64_t size = layout.getTypeStoreSize(member);
    if (!ir::isPadding(member)) {
      auto place = [&](uint64_t alignment) {
        uint64_t start = llvm::alignTo(end, alignment);
        return start % rowBytes + size > rowBytes
                   ? llvm::alignTo(start, rowBytes)
                   : start;
      };
      bool isRowStart = position == llvm::alignTo(end, rowBytes);
      bool isAligned =
          position == llvm::alignTo(end, layout.getABITypeAlign(member));
      if (member->isAggregateType())
        isUsual &= isRowStart ||
                   (isFromClang22 && (position == place(4) || isAligned));
      else
        isUsual &=
            position ==
                place(layout.getTypeStoreSize(member->getScalarType())) ||
            (isFromClang22 &&
             (position == place(layout.getABITypeAlign(member).value()) ||
              isAligned));
      offsets.push_back(position);
      end = position + size;
    }
    position += size;
  }
  return isUsual;
}

Shapes::Result Shapes::buildStruct(llvm::StructType *type,
                                   const Request &request,
                                   ArrayRef<llvm::GlobalVariable *> globals) {
  StringRef name = ir::getSourceName(type);
  ir::DebugType debug =
      request.debug.isStruct() ? request.debug : debugStructs.lookup(name);
  SmallVector<MemberInfo> infos;
  for (llvm::GlobalVariable *global : globals) {
    std::string qualified = global ? ir::getSourceName(*global) : "";
    infos.push_back({qualified.substr(qualified.rfind(':') + 1)});
  }
  if (globals.empty() && request.use != Use::Variable)
    infos =
        describeMembers(debug, /*flattensBases=*/request.use == Use::Constant);
  SmallVector<uint32_t> offsets;
  bool hasOffsets = !globals.empty() && !isPackedAsUsual(type, offsets);

  Shape shape;
  shape.kind = Shape::Struct;
  SmallVector<Member> members;
  llvm::StringSet<> names;
  const llvm::StructLayout *places = layout.getStructLayout(type);
  size_t next = 0;
  for (auto [index, part] : llvm::enumerate(type->elements())) {
    MemberInfo info = next < infos.size() ? infos[next] : MemberInfo();
    int64_t offset = places->getElementOffset(index);
    // Bytes are bit fields only where debug info says so, or in a variable. In
    // any other struct a single byte is an empty member.
    bool isBytes =
        part->isIntegerTy(8) || (part->isArrayTy() && ir::isPadding(part));
    if (isBytes ? request.use != Use::Variable && !info.isBitFields
                : ir::isPadding(part)) {
      if (part->isIntegerTy(8) && !debug)
        return refuse("'" + name +
                      "' has a bit field or an empty member, whose "
                      "layout needs debug info; compile the HLSL itself");
      continue;
    }
    if (info.isBitFields && request.use == Use::Constant)
      return refuse("the bit fields of '" + name +
                    "' are not supported in a constant buffer");
    Result inner = nullptr;
    if (info.isBitFields && part->getPrimitiveSizeInBits() <= 32 &&
        layout.getTypeStoreSize(part) <= 4)
      inner = getScalar(IntegerType::get(context, 32),
                        layout.getTypeStoreSize(part));
    else if (info.isBitFields)
      return refuse("the bit fields of '" + name +
                    "' must each fit a 32-bit word, "
                    "with another member between two words");
    else if (!(inner =
                   build(part, {request.use, info.debug,

                                request.handleTypes, request.offset + offset})))
      return inner;
    if (!*inner) {
      next += !globals.empty();
      continue;
    }
    std::string memberName =
        info.name.empty() ? "m" + std::to_string(next) : info.name;
    while (!names.insert(memberName).second)
      memberName += "_";
    std::optional<uint32_t> fixed;
    if (hasOffsets)
      fixed = offsets[next];
    members.push_back({StringAttr::get(context, memberName), (*inner)->type,
                       fixed, findScalarFlags((*inner)->type, info.debug)});
    shape.fields.push_back({offset, *inner});
    shape.size = offset + (*inner)->size;
    // Vulkan pads a base as it does any struct.
    for (StringRef base : info.endedBases) {
      StringAttr baseName = StringAttr::get(context, base);
      shape.type = StructType::get(context, baseName, members);
      members.assign(1, {baseName, shape.type, std::nullopt});
      shape.fields.assign(1, {0, &storage.emplace_back(shape)});
    }
    ++next;
  }
  if (members.empty())
    return nullptr;
  shape.type =
      StructType::get(context, StringAttr::get(context, name), members);
  return &storage.emplace_back(std::move(shape));
}

Shapes::Result Shapes::build(llvm::Type *type, const Request &request) {
  if (Type scalar = convertValueType(type->getScalarType(), context)) {
    auto *vector = dyn_cast<llvm::FixedVectorType>(type);
    unsigned bits = scalar.getIntOrFloatBitWidth();
    if (bits <= 64 && (!vector || bits % 8 == 0))
      return getNumeric(scalar, vector ? vector->getNumElements() : 1);
  }
  if (ir::isHandle(type) && request.handleTypes) {
    auto handle =
        request.handleTypes(request.offset, cast<llvm::TargetExtType>(type));
    if (!handle)
      return handle.takeError();
    return getScalar(*handle, layout.getTypeStoreSize(type));
  }
  if (std::optional<ir::PaddedArray> array = ir::matchPaddedArray(type))
    return buildArray(array->element, array->count,
                      layout.getTypeAllocSize(array->paddedElement), request);
  if (type->isVectorTy() && type->isIntOrIntVectorTy(1))
    return refuse(
        "clang gives a matrix of bools the wrong size here; use one of 'uint'");
  if (!type->isAggregateType() || !type->isSized())
    return refuse("memory cannot hold '" + ir::describe(type) + "'");
  if (llvm::Type *element =
          type->isArrayTy() ? type->getArrayElementType() : nullptr)
    return buildArray(element, type->getArrayNumElements(),
                      layout.getTypeAllocSize(element), request);

  auto *record = cast<llvm::StructType>(type);
  if (auto known = structs.find({type, request.use}); known != structs.end())
    return known->second;
  Result shape = buildStruct(record, request);
  if (shape && !ir::containsHandle(type))
    structs[{type, request.use}] = *shape;
  return shape;
}

Shapes::Result Shapes::getVariable(llvm::Type *type, HandleTypes handleTypes) {
  // What is left of a struct that LLVM has split has no type but its size.
  if (type->isArrayTy() && ir::isPadding(type) &&
      type->getArrayNumElements() % 4 == 0)
    type = llvm::ArrayType::get(llvm::Type::getInt32Ty(type->getContext()),
                                type->getArrayNumElements() / 4);
  return build(type, {Use::Variable, {}, handleTypes});
}

Shapes::Result Shapes::getElement(llvm::Type *type, ir::DebugType debug) {
  return build(type, {Use::Element, debug});
}

Shapes::Result
Shapes::getConstantBuffer(llvm::Type *type, ir::DebugType debug,
                          ArrayRef<llvm::GlobalVariable *> members) {
  if (members.empty() || structs.contains({type, Use::Constant}))
    return build(type, {Use::Constant, debug});
  Result shape =
      buildStruct(cast<llvm::StructType>(type), {Use::Constant}, members);
  if (shape)
    structs[{type, Use::Constant}] = *shape;
  return shape;
}

} // namespace mlir::hlslres::importer
