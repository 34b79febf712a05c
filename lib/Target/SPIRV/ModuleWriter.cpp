#include "ModuleWriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::spirv_writer {

using spirv::Decoration;

void appendString(Words &words, StringRef text) {
  text = text.take_until([](char c) { return c == 0; });
  size_t start = words.size();
  words.append(text.size() / 4 + 1, 0);
  for (auto [index, byte] : llvm::enumerate(text.bytes()))
    words[start + index / 4] |= uint32_t(byte) << (index % 4 * 8);
}

void appendNumber(Words &words, const APInt &bits, Type type) {
  uint64_t value =
      type.isSignedInteger() ? bits.getSExtValue() : bits.getZExtValue();
  words.push_back(value);
  if (type.getIntOrFloatBitWidth() > 32)
    words.push_back(value >> 32);
}

ModuleWriter::ModuleWriter(spirv::ModuleOp module, SerializeOptions options)
    : options(options), location(module.getLoc()), module(module),
      structNames(module->getAttrOfType<DictionaryAttr>(
          spirv_ext::structNamesAttrName)),
      inlineTypes(module->getAttrOfType<DictionaryAttr>(
          spirv_ext::inlineTypesAttrName)) {}

Id ModuleWriter::fail(const Twine &message) {
  if (!std::exchange(hasFailed, true))
    emitError(location) << message;
  return 0;
}

void ModuleWriter::checkLimit(size_t count, size_t limit, StringRef what) {
  if (count > limit)
    fail("SPIR-V allows at most " + Twine(limit) + " " + what);
}

void ModuleWriter::write(Section &section, Opcode opcode,
                         ArrayRef<uint32_t> operands) {
  checkLimit(operands.size() + 1, 65535, "words in one instruction");
  section.push_back((operands.size() + 1) << 16 | uint32_t(opcode));
  llvm::append_range(section, operands);
}

std::pair<Id, bool> ModuleWriter::intern(Opcode opcode, Id type,
                                         ArrayRef<uint32_t> operands,
                                         uint32_t scope) {
  Words words{scope, uint32_t(opcode), type};
  llvm::append_range(words, operands);
  Id &id = interned[StringRef(reinterpret_cast<const char *>(words.data()),
                              words.size_in_bytes())];
  if (id)
    return {id, false};
  words[1] = type;
  words[2] = id = makeId();
  write(declarations, opcode, ArrayRef(words).drop_front(type ? 1 : 2));
  return {id, true};
}

Id ModuleWriter::getSymbol(StringAttr name) {
  Id &id = symbols[name];
  return id ? id : id = makeId();
}

Id ModuleWriter::getInstructionSet(StringRef name) {
  Id &id = instructionSets[name];
  return id ? id : id = makeId();
}

Id ModuleWriter::getString(StringAttr text) {
  Id &id = strings[text];
  if (!id) {
    Words words{id = makeId()};
    appendString(words, text);
    write(debugStrings, Opcode::OpString, words);
  }
  return id;
}

void ModuleWriter::addName(Id id, StringRef name) {
  Words words{id};
  appendString(words, name);
  write(names, Opcode::OpName, words);
}

void ModuleWriter::addProcess(StringRef text) {
  if (module.getVceTripleAttr().getVersion() == spirv::Version::V_1_0)
    return;
  Words words;
  appendString(words, text);
  write(processes, Opcode::OpModuleProcessed, words);
}

void ModuleWriter::addDecoration(Id id, Decoration decoration,
                                 ArrayRef<uint32_t> values) {
  Words words{id, uint32_t(decoration)};
  llvm::append_range(words, values);
  write(decorations, Opcode::OpDecorate, words);
}

void ModuleWriter::appendDecorationValue(Words &words, Decoration decoration,
                                         Attribute value) {
  if (auto integer = dyn_cast_or_null<IntegerAttr>(value))
    words.push_back(integer.getValue().getLimitedValue());
  else if (value && !isa<UnitAttr>(value))
    fail("cannot encode the value of decoration " +
         stringifyDecoration(decoration));
}

void ModuleWriter::addWrittenDecoration(Id id, Attribute written) {
  constexpr auto decorateId = Opcode(332), decorateString = Opcode(5632);
  Words words{id};
  Opcode opcode = Opcode::OpDecorate;
  if (auto literals = dyn_cast<DenseI32ArrayAttr>(written))
    llvm::append_range(words, literals.asArrayRef());
  else if (auto items = dyn_cast<ArrayAttr>(written))
    for (Attribute item : items) {
      auto number = dyn_cast<IntegerAttr>(item);
      opcode = isa<StringAttr>(item) ? decorateString : decorateId;
      if (auto symbol = dyn_cast<FlatSymbolRefAttr>(item))
        words.push_back(getSymbol(symbol.getAttr()));
      else if (number)
        words.push_back(words.size() == 1 ? number.getInt()
                                          : getWord(number.getInt()));
      else if (auto text = dyn_cast<StringAttr>(item))
        appendString(words, text);
    }
  if (words.size() == 1)
    fail("a decoration starts with its number");
  write(decorations, opcode, words);
}

void ModuleWriter::addDecorations(Id id, Operation *op) {
  for (NamedAttribute attribute : op->getRawDictionaryAttrs()) {
    auto [known, isNew] = decorationNames.try_emplace(attribute.getName());
    if (isNew)
      known->second =
          spirv::symbolizeDecoration(llvm::convertToCamelFromSnakeCase(
              attribute.getName().getValue(), true));
    if (std::optional<Decoration> decoration = known->second) {
      Words values;
      appendDecorationValue(values, *decoration, attribute.getValue());
      addDecoration(id, *decoration, values);
    } else if (auto listed = dyn_cast<ArrayAttr>(attribute.getValue());
               listed &&
               attribute.getName() == spirv_ext::decorationsAttrName) {
      for (Attribute item : listed)
        addWrittenDecoration(id, item);
    } else if (!attribute.getName().getValue().contains('.')) {
      fail("'" + attribute.getName().getValue() + "' names no decoration");
    }
  }
}

void ModuleWriter::markAsBlock(spirv::StructType type) {
  if (!type.hasDecoration(Decoration::Block) &&
      !type.hasDecoration(Decoration::BufferBlock) &&
      blocks.insert(type).second)
    addDecoration(getType(type), Decoration::Block);
}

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

Id ModuleWriter::declareComposite(spirv::CompositeType type, Attribute value) {
  SmallVector<Attribute> parts;
  if (auto list = dyn_cast<ArrayAttr>(value)) {
    llvm::append_range(parts, list);
  } else if (auto dense = dyn_cast<DenseElementsAttr>(value)) {
    checkLimit(type.getNumElements(), 65535 - 3, "parts in a constant");
    if (hasFailed ||
        dense.getNumElements() % std::max(type.getNumElements(), 1u))
      return fail("a constant does not fit its type");
    // The parts of nested composites are slices of the same flat list.
    int64_t size = dense.getNumElements() / std::max(type.getNumElements(), 1u);
    auto scalar = dense.value_begin<Attribute>();
    for (unsigned index : llvm::seq(type.getNumElements())) {
      auto first = scalar + index * size;
      if (type.getElementType(index).isIntOrFloat())
        parts.push_back(*first);
      else
        parts.push_back(DenseElementsAttr::get(
            RankedTensorType::get(size, dense.getElementType()),
            SmallVector<Attribute>(first, first + size)));
    }
  }
  if (parts.size() != type.getNumElements())
    return fail("a constant does not fit its type");
  Words ids;
  for (auto [index, part] : llvm::enumerate(parts))
    ids.push_back(getConstant(type.getElementType(index), part));
  return intern(Opcode::OpConstantComposite, getType(type), ids).first;
}

Id ModuleWriter::declareConstant(Type type, Attribute value) {
  Id typeId = getType(type);
  if (hasFailed)
    return 0;
  if (isa<UnitAttr>(value))
    return intern(Opcode::OpConstantNull, typeId, {}).first;
  auto composite = dyn_cast<spirv::CompositeType>(type);
  if (composite && composite.hasCompileTimeKnownNumElements())
    return declareComposite(composite, value);

  // A vector of one lane has become a scalar.
  if (auto dense = dyn_cast<DenseElementsAttr>(value);
      dense && dense.size() == 1)
    value = dense.getSplatValue<Attribute>();
  if (auto list = dyn_cast<ArrayAttr>(value); list && list.size() == 1)
    return getConstant(type, list[0]);
  APInt bits;
  if (auto integer = dyn_cast<IntegerAttr>(value))
    bits = integer.getValue();
  else if (auto real = dyn_cast<FloatAttr>(value))
    bits = real.getValue().bitcastToAPInt();
  if (!isa<IntegerAttr, FloatAttr>(value) || !type.isIntOrFloat() ||
      bits.getBitWidth() != type.getIntOrFloatBitWidth())
    return fail("a constant does not fit its type");
  if (type.isInteger(1))
    return intern(bits.isOne() ? Opcode::OpConstantTrue
                               : Opcode::OpConstantFalse,
                  typeId, {})
        .first;
  Words literal;
  appendNumber(literal, bits, type);
  return intern(Opcode::OpConstant, typeId, literal).first;
}

Id ModuleWriter::getConstant(Type type, Attribute value) {
  if (Id known = constants.lookup({type, value}))
    return known;
  Id id = declareConstant(type, value);
  return constants[{type, value}] = id;
}

Id ModuleWriter::getWord(uint32_t value) {
  Id type = getType(IntegerType::get(module.getContext(), 32));
  return intern(Opcode::OpConstant, type, value).first;
}

Id ModuleWriter::getUndefined(Type type) {
  return intern(Opcode::OpUndef, getType(type), {}).first;
}

void ModuleWriter::writeHeader(Section &header) {
  spirv::VerCapExtAttr triple = module.getVceTripleAttr();
  constexpr uint32_t magic = 0x07230203;
  header = {magic, 1 << 16 | uint32_t(triple.getVersion()) << 8,
            /*generator=*/0, nextId, /*schema=*/0};
  for (spirv::Capability capability : triple.getCapabilities())
    write(header, Opcode::OpCapability, uint32_t(capability));
  if (auto others = module->getAttrOfType<DenseI32ArrayAttr>(
          spirv_ext::capabilitiesAttrName))
    for (uint32_t capability : others.asArrayRef())
      write(header, Opcode::OpCapability, capability);
  auto writeString = [&](Opcode opcode, Words words, StringRef text) {
    appendString(words, text);
    write(header, opcode, words);
  };
  llvm::SetVector<StringRef> extensions;
  for (spirv::Extension extension : triple.getExtensions())
    extensions.insert(stringifyExtension(extension));
  if (auto others =
          module->getAttrOfType<ArrayAttr>(spirv_ext::extensionsAttrName))
    for (Attribute other : others)
      if (auto name = dyn_cast<StringAttr>(other))
        extensions.insert(name);
  if (options.isNonSemantic && triple.getVersion() < spirv::Version::V_1_6)
    extensions.insert("SPV_KHR_non_semantic_info");
  for (StringRef extension : extensions)
    writeString(Opcode::OpExtension, {}, extension);
  for (auto [name, id] : instructionSets)
    writeString(Opcode::OpExtInstImport, {id}, name);
  write(header, Opcode::OpMemoryModel,
        {uint32_t(module.getAddressingModel()),
         uint32_t(module.getMemoryModel())});
}

LogicalResult ModuleWriter::finish(SmallVectorImpl<uint32_t> &words) {
  location = module.getLoc();
  checkLimit(nextId, options.maxId, "ids");
  Section header;
  writeHeader(header);
  if (hasFailed)
    return failure();
  for (const Section *section :
       {&header, &entryPoints, &executionModes, &debugStrings, &names,
        &processes, &decorations, &declarations, &functions})
    llvm::append_range(words, *section);
  return success();
}

} // namespace mlir::hlslres::spirv_writer
