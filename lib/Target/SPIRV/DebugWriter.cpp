// Writes sources, lines and inlined calls, in either of SPIR-V's two forms.

#include "DebugWriter.h"

#include "Target/Debug/Frames.h"
#include "llvm/Support/JSON.h"

namespace mlir::hlslres::spirv_writer {

constexpr uint32_t hlslLanguage = 5;

/// Pieces that each fit an instruction, and are whole UTF-8; at least one.
static SmallVector<std::string, 1> splitText(StringRef given) {
  constexpr size_t maxBytes = 4 * 65000;
  std::string valid =
      llvm::json::isUTF8(given) ? given.str() : llvm::json::fixUTF8(given);
  SmallVector<std::string, 1> pieces;
  StringRef text = valid;
  do {
    size_t size = std::min(text.size(), maxBytes);
    while (size < text.size() && (text[size] & 0xC0) == 0x80)
      --size;
    pieces.push_back(text.take_front(size).str());
    text = text.drop_front(size);
  } while (!text.empty());
  return pieces;
}

static std::string spellArguments(const SerializeOptions &options) {
  return options.sources && options.hasArguments
             ? splitText(llvm::join(options.sources->getWords(), " ")).front()
             : "";
}

DebugWriter::DebugWriter(ModuleWriter &module, spirv::ModuleOp op)
    : module(module), options(module.options), context(op.getContext()) {
  auto version =
      op->getAttrOfType<IntegerAttr>(spirv_ext::sourceVersionAttrName);
  if (version)
    writePlainSources(version.getValue().getLimitedValue());
  if (!options.isNonSemantic)
    return;
  for (auto entry : op.getOps<spirv::EntryPointOp>())
    entryPoints.insert(entry.getFnAttr().getAttr());
  if (options.sources)
    for (const auto &[name, text] : options.sources->files) {
      Id source = getSource(name, options.hasSourceText ? text : StringRef());
      mainSource = mainSource ? mainSource : source;
    }
  if (!mainSource)
    mainSource = getSource("");
  unit = write(module.declarations, Instruction::CompilationUnit,
               {/*version*/ module.getWord(1), /*DWARF's*/ module.getWord(4),
                mainSource, module.getWord(hlslLanguage)});
}

void DebugWriter::writePlainSources(uint32_t version) {
  Section &section = module.debugStrings;
  if (!options.sources || options.sources->files.empty() ||
      options.isNonSemantic)
    return module.write(section, Opcode::OpSource, {hlslLanguage, version});
  for (const auto &[name, text] : options.sources->files) {
    Words words{hlslLanguage, version, getString(name)};
    if (!options.hasSourceText) {
      module.write(section, Opcode::OpSource, words);
      continue;
    }
    for (auto [index, piece] : llvm::enumerate(splitText(text))) {
      appendString(words, piece);
      module.write(section,
                   index ? Opcode::OpSourceContinued : Opcode::OpSource,
                   std::exchange(words, {}));
    }
  }
  if (std::string arguments = spellArguments(options); !arguments.empty())
    module.addProcess("dxc-cl-option: " + arguments);
}

Id DebugWriter::write(Section &section, Instruction instruction,
                      ArrayRef<Id> operands) {
  Words words{module.getType(NoneType::get(context)), module.makeId(),
              module.getInstructionSet(debugInstructionSet),
              uint32_t(instruction)};
  llvm::append_range(words, operands);
  module.write(section, Opcode::OpExtInst, words);
  return words[1];
}

Id DebugWriter::getString(StringRef text) {
  return module.getString(StringAttr::get(context, text));
}

Id DebugWriter::getSource(StringRef name, StringRef text) {
  if (Id known = sources.lookup(name))
    return known;
  Words operands{getString(name)};
  if (!text.empty())
    for (const std::string &piece : splitText(text))
      operands.push_back(getString(piece));
  Id source = write(module.declarations, Instruction::Source,
                    ArrayRef(operands).take_front(2));
  for (size_t index = 2; index < operands.size(); ++index)
    write(module.declarations, Instruction::SourceContinued, operands[index]);
  return sources[name] = source;
}

Id DebugWriter::declareFunction(StringRef name, Location declaration) {
  constexpr uint32_t isPublic = 3;
  if (!functionType)
    functionType = write(
        module.declarations, Instruction::TypeFunction,
        {module.getWord(isPublic), module.getType(NoneType::get(context))});
  FileLineColLoc place = getSourceFrame(declaration).place;
  Id line = module.getWord(place ? place.getLine() : 0);
  return write(module.declarations, Instruction::Function,
               {getString(name), functionType,
                getSource(place ? place.getFilename().getValue() : ""), line,
                module.getWord(place ? place.getColumn() : 0), unit,
                /*linkage name*/ getString(""), module.getWord(isPublic),
                line});
}

DebugWriter::Scope DebugWriter::getScope(LocationAttr location) {
  SourceFrame frame = getSourceFrame(location);
  if (!frame.caller)
    return {current, 0};
  if (!inlined.contains(frame.function))
    inlined[frame.function] =
        declareFunction(frame.function.getName(), frame.function.getChildLoc());
  if (!calls.contains(frame.caller)) {
    auto [function, outerCall] = getScope(frame.caller);
    FileLineColLoc call = getSourceFrame(frame.caller).place;
    Words operands{module.getWord(call ? call.getLine() : 0), function};
    if (outerCall)
      operands.push_back(outerCall);
    calls[frame.caller] =
        write(module.declarations, Instruction::InlinedAt, operands);
  }
  return {inlined.lookup(frame.function), calls.lookup(frame.caller)};
}

void DebugWriter::startFunction(spirv::FuncOp function) {
  if (!options.isNonSemantic)
    return;
  calls.clear();
  current = declareFunction(function.getSymName(), function.getLoc());
  if (entryPoints.contains(function.getSymNameAttr()))
    write(module.declarations, Instruction::EntryPoint,
          {current, unit, getString("HLSLRes"),
           getString(spellArguments(options))});
  write(module.functions, Instruction::FunctionDefinition,
        {current, module.getSymbol(function.getSymNameAttr())});
}

void DebugWriter::startBlock() {
  lastScope = {};
  lastLine = {};
}

void DebugWriter::writeLine(Location location) {
  if (!options.sourceLines)
    return;
  auto place = options.isNonSemantic
                   ? getSourceFrame(location).place
                   : location->findInstanceOf<FileLineColLoc>();
  if (!place || !place.getLine())
    return;
  if (Scope scope = options.isNonSemantic ? getScope(location) : Scope();
      scope != std::exchange(lastScope, scope))
    write(module.functions, Instruction::Scope,
          ArrayRef<Id>({scope.first, scope.second}).drop_back(!scope.second));
  if (place == std::exchange(lastLine, place))
    return;
  if (!options.isNonSemantic)
    return module.write(module.functions, Opcode::OpLine,
                        {module.getString(place.getFilename()), place.getLine(),
                         place.getColumn()});
  Id line = module.getWord(place.getLine());
  Id column = module.getWord(place.getColumn());
  write(module.functions, Instruction::Line,
        {getSource(place.getFilename()), line, line, column, column});
}

} // namespace mlir::hlslres::spirv_writer
