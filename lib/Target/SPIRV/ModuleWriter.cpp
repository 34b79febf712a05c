#include "ModuleWriter.h"

#include "llvm/ADT/StringExtras.h"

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
