// Declares types, with their names and decorations, each on its first use.

#include "ModuleWriter.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::spirv_writer {

using spirv::Decoration;

Id ModuleWriter::declareArray(Opcode opcode, ArrayRef<uint32_t> operands,
                              uint32_t stride) {
  auto [id, isNew] = intern(opcode, 0, operands, stride);
  if (isNew && stride)
    addDecoration(id, Decoration::ArrayStride, stride);
  return id;
}

Id ModuleWriter::declareInlineType(ArrayAttr declaration, unsigned depth) {
  if (declaration.empty() || !isa<IntegerAttr>(declaration[0]))
    return fail("an inline type starts with its opcode");
  Words words;
  for (Attribute operand : declaration.getValue().drop_front()) {
    if (auto type = dyn_cast<TypeAttr>(operand))
      words.push_back(getType(type.getValue(), depth + 1));
    else if (auto constant = dyn_cast<IntegerAttr>(operand))
      words.push_back(getConstant(constant.getType(), constant));
    else if (auto literals = dyn_cast<DenseI32ArrayAttr>(operand))
      llvm::append_range(words, literals.asArrayRef());
  }
  return intern(Opcode(cast<IntegerAttr>(declaration[0]).getInt()), 0, words)
      .first;
}

Id ModuleWriter::declareStruct(spirv::StructType type, unsigned depth) {
  if (std::optional<spirv_ext::OpaqueKind> kind =
          spirv_ext::getOpaqueKind(type))
    return intern(Opcode(*kind), 0, {}).first;
  if (auto declaration =
          inlineTypes && type.isIdentified()
              ? inlineTypes.getAs<ArrayAttr>(type.getIdentifier())
              : ArrayAttr())
    return declareInlineType(declaration, depth);
  checkLimit(type.getNumElements(), 16383, "members in a struct");
  Words words{0};
  for (Type member : type.getElementTypes())
    words.push_back(getType(member, depth + 1));
  Id id = words[0] = makeId();
  write(declarations, Opcode::OpTypeStruct, words);

  auto listed = structNames && type.isIdentified()
                    ? structNames.getAs<ArrayAttr>(type.getIdentifier())
                    : ArrayAttr();
  if (!listed && type.isIdentified())
    addName(id, type.getIdentifier());
  for (unsigned index = 0; listed && index < listed.size(); ++index) {
    auto name = dyn_cast<StringAttr>(listed[index]);
    if (!name || index > type.getNumElements())
      return fail("the names of '" + type.getIdentifier() + "' do not fit it");
    words = index ? Words{id, index - 1} : Words{id};
    appendString(words, name);
    write(names, index ? Opcode::OpMemberName : Opcode::OpName, words);
  }

  for (uint32_t index = 0; type.hasOffset() && index < type.getNumElements();
       ++index)
    write(decorations, Opcode::OpMemberDecorate,
          {id, index, uint32_t(Decoration::Offset),
           uint32_t(type.getMemberOffset(index))});
  SmallVector<spirv::StructType::MemberDecorationInfo> ofMembers;
  type.getMemberDecorations(ofMembers);
  for (auto &info : ofMembers) {
    words = {id, info.memberIndex, uint32_t(info.decoration)};
    appendDecorationValue(words, info.decoration, info.decorationValue);
    write(decorations, Opcode::OpMemberDecorate, words);
  }
  SmallVector<spirv::StructType::StructDecorationInfo> ofStruct;
  type.getStructDecorations(ofStruct);
  for (auto &info : ofStruct) {
    words.clear();
    appendDecorationValue(words, info.decoration, info.decorationValue);
    addDecoration(id, info.decoration, words);
  }
  return id;
}

Id ModuleWriter::declareType(Type type, unsigned depth) {
  auto part = [&](Type inner) { return getType(inner, depth + 1); };
  auto declare = [&](Opcode opcode, ArrayRef<uint32_t> operands) {
    return intern(opcode, 0, operands).first;
  };
  return TypeSwitch<Type, Id>(type)
      .Case([&](NoneType) { return declare(Opcode::OpTypeVoid, {}); })
      .Case([&](IntegerType integer) {
        if (integer.getWidth() == 1)
          return declare(Opcode::OpTypeBool, {});
        return declare(Opcode::OpTypeInt,
                       {integer.getWidth(), integer.isSigned()});
      })
      .Case<Float16Type, Float32Type, Float64Type>([&](Type real) {
        return declare(Opcode::OpTypeFloat, real.getIntOrFloatBitWidth());
      })
      .Case([&](VectorType vector) {
        return declare(
            Opcode::OpTypeVector,
            {part(vector.getElementType()), uint32_t(vector.getNumElements())});
      })
      .Case([&](spirv::MatrixType matrix) {
        return declare(Opcode::OpTypeMatrix,
                       {part(matrix.getColumnType()), matrix.getNumColumns()});
      })
      .Case([&](spirv::CooperativeMatrixType matrix) {
        return declare(Opcode::OpTypeCooperativeMatrixKHR,
                       {part(matrix.getElementType()),
                        getWord(uint32_t(matrix.getScope())),
                        getWord(matrix.getRows()), getWord(matrix.getColumns()),
                        getWord(uint32_t(matrix.getUse()))});
      })
      .Case([&](spirv::ImageType image) {
        return declare(Opcode::OpTypeImage,
                       {part(image.getElementType()), uint32_t(image.getDim()),
                        uint32_t(image.getDepthInfo()),
                        uint32_t(image.getArrayedInfo()),
                        uint32_t(image.getSamplingInfo()),
                        uint32_t(image.getSamplerUseInfo()),
                        uint32_t(image.getImageFormat())});
      })
      .Case([&](spirv::SampledImageType sampled) {
        return declare(Opcode::OpTypeSampledImage,
                       part(sampled.getImageType()));
      })
      .Case([&](spirv::PointerType pointer) {
        return declare(Opcode::OpTypePointer,
                       {uint32_t(pointer.getStorageClass()),
                        part(pointer.getPointeeType())});
      })
      .Case([&](spirv::ArrayType array) {
        return declareArray(
            Opcode::OpTypeArray,
            {part(array.getElementType()), getWord(array.getNumElements())},
            array.getArrayStride());
      })
      .Case([&](spirv::RuntimeArrayType array) {
        return declareArray(Opcode::OpTypeRuntimeArray,
                            part(array.getElementType()),
                            array.getArrayStride());
      })
      .Case([&](spirv::StructType record) {
        return declareStruct(record, depth);
      })
      .Case([&](FunctionType function) {
        checkLimit(function.getNumInputs(), 255, "parameters");
        Words parts{part(function.getNumResults()
                             ? function.getResult(0)
                             : NoneType::get(function.getContext()))};
        llvm::append_range(parts, llvm::map_range(function.getInputs(), part));
        return declare(Opcode::OpTypeFunction, parts);
      })
      .Default([&](Type) {
        std::string text;
        llvm::raw_string_ostream(text) << type;
        return fail("cannot encode type " + text);
      });
}

Id ModuleWriter::getType(Type type, unsigned depth) {
  if (Id known = types.lookup(type))
    return known;
  // This also ends the descent into a struct that points to itself. A pointer
  // and an array of descriptors come on top of the 255 levels of a struct.
  checkLimit(std::max(depth, 2u) - 2, 255, "levels in a type");
  if (hasFailed)
    return 0;
  Id id = declareType(type, depth);
  return types[type] = id;
}

} // namespace mlir::hlslres::spirv_writer
