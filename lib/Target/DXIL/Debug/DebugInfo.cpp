// Gives a program the metadata that debuggers read, in LLVM 3.7's records.

#include "DebugInfo.h"

#include "DebugTypes.h"
#include "Target/Debug/Frames.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"

namespace mlir::hlslres::dxil {
namespace {

using Node = const typed::Metadata *;
using namespace llvm::bitc;

constexpr unsigned uniqued = 0, distinct = 1, none = 0;

class DebugInfoBuilder {
public:
  DebugInfoBuilder(const Shader &shader, typed::Program &program)
      : program(program),
        isOptimized(!shader.has(ShaderFlags::DisableOptimizations)) {}

  void addFunction(LLVM::LLVMFuncOp op, typed::Function &function);
  void finish(StringRef mainFile);

private:
  struct Subprogram {
    Node node = nullptr, file = nullptr;
  };

  Node getFile(StringRef name);
  /// `code` is null for a function that exists only inlined.
  Subprogram addSubprogram(StringRef name, Location declaration,
                           const typed::Function *code);
  /// Null if the location names no line.
  Node getLocation(LocationAttr location, bool isCall);
  Node getVariable(const typed::DebugValue &described);
  /// Appends a call of `llvm.dbg.value` to a block of the program's body.
  void addValueCall(const typed::DebugValue &described);
  void addValueCalls(typed::Function &function);

  typed::Program &program;
  DebugTypes types{program};
  const typed::Function *valueIntrinsic = nullptr;
  DenseMap<std::pair<Attribute, Node>, Node> variables;
  unsigned isOptimized;
  llvm::StringMap<Node> files;
  Node functionType = nullptr;
  SmallVector<Node> subprograms;
  DenseMap<NameLoc, Subprogram> inlined;
  DenseMap<std::pair<Node, Node>, Node> scopesInOtherFiles;
  /// Of the function that is being described.
  Subprogram current;
  DenseMap<Attribute, Node> locations, calls;
};

} // namespace

Node DebugInfoBuilder::getFile(StringRef name) {
  Node &file = files[name];
  if (!file)
    file = program.addRecord(METADATA_FILE, {uniqued, program.getString(name),
                                             program.getString("")});
  return file;
}

DebugInfoBuilder::Subprogram
DebugInfoBuilder::addSubprogram(StringRef name, Location declaration,
                                const typed::Function *code) {
  if (!functionType)
    functionType = program.addRecord(
        METADATA_SUBROUTINE_TYPE,
        {uniqued, /*flags*/ 0, program.getTuple({Node(nullptr)})});
  FileLineColLoc place = getSourceFrame(declaration).place;
  Node file = getFile(place ? place.getFilename().getValue() : "");
  unsigned line = place ? place.getLine() : 0;
  constexpr unsigned prototyped = 1 << 8;
  subprograms.push_back(program.addRecord(
      METADATA_SUBPROGRAM,
      {distinct, /*scope*/ file, program.getString(name),
       code && code->name != name ? program.getString(code->name) : Node(),
       file, line, functionType, /*isLocal*/ unsigned(!code),
       /*isDefinition*/ 1,
       /*scopeLine*/ line, /*class*/ none, /*virtuality*/ 0, /*slot*/ 0,
       prototyped, isOptimized, code ? program.wrap(code) : Node(),
       /*templates*/ none, /*declaration*/ none, /*variables*/ none}));
  return {subprograms.back(), file};
}

Node DebugInfoBuilder::getLocation(LocationAttr location, bool isCall) {
  DenseMap<Attribute, Node> &known = isCall ? calls : locations;
  if (auto found = known.find(location); found != known.end())
    return found->second;
  SourceFrame frame = getSourceFrame(location);
  if (!frame.place || !frame.place.getLine())
    return known[location] = nullptr;
  Subprogram owner = current;
  Node call =
      frame.caller ? getLocation(frame.caller, /*isCall=*/true) : nullptr;
  if (call) {
    if (!inlined.contains(frame.function))
      inlined[frame.function] = addSubprogram(
          frame.function.getName(), frame.function.getChildLoc(), nullptr);
    owner = inlined.lookup(frame.function);
  }
  Node scope = owner.node;
  if (Node file = getFile(frame.place.getFilename()); file != owner.file) {
    Node &block = scopesInOtherFiles[{scope, file}];
    if (!block)
      block = program.addRecord(METADATA_LEXICAL_BLOCK_FILE,
                                {uniqued, scope, file, /*discriminator*/ 0});
    scope = block;
  }
  return known[location] = program.addRecord(METADATA_LOCATION,
                                             {isCall ? distinct : uniqued,
                                              frame.place.getLine(),
                                              frame.place.getColumn(),
                                              {scope, /*isOptional=*/false},
                                              call});
}

Node DebugInfoBuilder::getVariable(const typed::DebugValue &described) {
  constexpr unsigned autoTag = 0x100, argumentTag = 0x101;
  SourceFrame frame = getSourceFrame(described.source);
  Subprogram owner = inlined.lookup_or(frame.function, current);
  LocalAttr local = described.variable;
  Node &variable = variables[{local, owner.node}];
  if (!variable)
    variable = program.addRecord(
        METADATA_LOCAL_VAR,
        {uniqued, local.getArgument() ? argumentTag : autoTag, owner.node,
         program.getString(local.getName()), getFile(frame.place.getFilename()),
         local.getLine(), types.get(local.getType(), local.getScalar()),
         local.getArgument(), /*flags*/ 0});
  return variable;
}

void DebugInfoBuilder::addValueCall(const typed::DebugValue &described) {
  Node location = getLocation(described.source, /*isCall=*/false);
  if (!location)
    return;
  const typed::Type *node = program.getMetadataType(),
                    *offset = program.getInteger(64);
  if (!valueIntrinsic) {
    typed::Function &declared = program.addFunction(
        "llvm.dbg.value", program.getVoid(), {node, offset, node, node});
    declared.effects = typed::Effects::ReadNone;
    valueIntrinsic = &declared;
  }
  const typed::Value *value = described.value
                                  ? described.value
                                  : program.getUndef(program.getInteger(32));
  program
      .addInstruction(
          described.block, typed::Instruction::Call, program.getVoid(),
          {valueIntrinsic, program.asValue(program.wrap(value)),
           program.getZero(offset), program.asValue(getVariable(described)),
           program.asValue(
               types.getPiece(described.variable.getType(), described.path))})
      .debugLocation = location;
}

void DebugInfoBuilder::addValueCalls(typed::Function &function) {
  program.blocks.assign(function.blocks.size(), {});
  auto copyUpTo = [&, copied = std::vector<size_t>(function.blocks.size())](
                      unsigned block, size_t end) mutable {
    while (copied[block] < end)
      program.blocks[block].push_back(function.blocks[block][copied[block]++]);
  };
  for (const typed::DebugValue &described : function.debugValues) {
    copyUpTo(described.block, described.position);
    addValueCall(described);
  }
  for (auto [index, block] : llvm::enumerate(function.blocks))
    copyUpTo(index, block.size());
  program.finishBody(function);
}

void DebugInfoBuilder::addFunction(LLVM::LLVMFuncOp op,
                                   typed::Function &function) {
  current = addSubprogram(op.getName(), op.getLoc(), &function);
  locations.clear();
  calls.clear();
  for (typed::Block &block : function.blocks)
    for (typed::Instruction *instruction : block)
      if (instruction->source)
        instruction->debugLocation =
            getLocation(instruction->source, /*isCall=*/false);
  if (!function.debugValues.empty())
    addValueCalls(function);
}

void DebugInfoBuilder::finish(StringRef mainFile) {
  Node empty = program.getTuple({});
  Node unit = program.addRecord(
      METADATA_COMPILE_UNIT,
      {distinct, unsigned(llvm::dwarf::DW_LANG_C_plus_plus), getFile(mainFile),
       program.getString("HLSLRes"), isOptimized, /*flags*/ none,
       /*runtime*/ 0, /*split file*/ none, /*full information*/ 1,
       /*enums*/ empty, /*types*/ none, program.getTuple(subprograms),
       /*globals*/ none, /*imports*/ none, /*id*/ 0});
  auto flag = [&](StringRef name, uint32_t value) {
    constexpr uint32_t warnOnMismatch = 2;
    return program.getTuple({program.getWord(warnOnMismatch),
                             program.getString(name), program.getWord(value)});
  };
  program.namedMetadata.push_back({"llvm.dbg.cu", {unit}});
  program.namedMetadata.push_back(
      {"llvm.module.flags",
       {flag("Dwarf Version", 4), flag("Debug Info Version", 3)}});
}

static void addSources(const DebugSources &sources, typed::Program &program) {
  SmallVector<Node, 1> contents;
  for (const auto &[name, text] : sources.files)
    contents.push_back(
        program.getTuple({program.getString(name), program.getString(text)}));
  SmallVector<Node> defines, words;
  for (const auto &[name, values] : sources.arguments)
    if (name == "D")
      defines.push_back(program.getString(values.front()));
  for (const std::string &word : sources.getWords())
    words.push_back(program.getString(word));
  program.namedMetadata.append(
      {{"dx.source.contents", contents},
       {"dx.source.defines", {program.getTuple(defines)}},
       {"dx.source.mainFileName",
        {program.getTuple(program.getString(sources.files.front().name))}},
       {"dx.source.args", {program.getTuple(words)}}});
}

void addDebugInfo(const Shader &shader, const DebugSources &sources,
                  typed::Program &program) {
  DebugInfoBuilder builder(shader, program);
  // A declaration is added on the way.
  for (auto [index, op] : llvm::enumerate(shader.functions))
    if (!program.functions[index].isDeclaration())
      builder.addFunction(op, program.functions[index]);
  builder.finish(sources.files.empty() ? "" : sources.files.front().name);
  if (!sources.files.empty())
    addSources(sources, program);
}

} // namespace mlir::hlslres::dxil
