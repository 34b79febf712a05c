// `ID3D12LibraryReflection`, whose functions come from the runtime data.

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "Reflection.h"
#include "Resources.h"
#include "Target/DXIL/MetadataTags.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"

namespace mlir::hlslres::dxc {

namespace {

class FunctionReflection final : public IFunction {
public:
  Status describe(FunctionDescription *result) override {
    return description.name ? give(result, description) : Status::Failure;
  }
  IBuffer *getBuffer(uint32_t index) override { return used.getBuffer(index); }
  IBuffer *findBuffer(const char *name) override {
    return used.findBuffer(name);
  }
  IVariable *findVariable(const char *name) override {
    return used.findVariable(name);
  }
  Status getBinding(uint32_t index, BindingDescription *binding) override {
    return used.getBinding(index, binding);
  }
  Status findBinding(const char *name, BindingDescription *binding) override {
    return used.findBinding(name, binding);
  }
  IParameter *getParameter(int32_t) override { return &parameter; }

  FunctionDescription description = {};
  ResourceList used;
  IParameter parameter;
};

class LibraryReflection final
    : public Object<LibraryReflection, IShaderLibrary> {
public:
  llvm::Error read(StringRef part, StringRef runtimeData);

private:
  void addFunction(StringRef record, StringRef strings, StringRef lists);

  Status describe(LibraryDescription *result) override {
    return give(result,
                LibraryDescription{nullptr, 0, uint32_t(functions.size())});
  }
  IFunction *getFunction(int32_t index) override {
    return size_t(index) < functions.size() ? functions[index] : &invalid;
  }

  ReflectedProgram program;
  llvm::StringSet<> testsDepthEarly;
  std::map<std::string, FunctionReflection> byName;
  /// In the order of their names.
  std::vector<FunctionReflection *> functions;
  FunctionReflection invalid;
};

} // namespace

/// 0 past the end.
static uint32_t getWordAt(StringRef bytes, uint64_t index) {
  return index < bytes.size() / 4
             ? llvm::support::endian::read32le(bytes.data() + 4 * index)
             : 0;
}

static StringRef findTable(StringRef runtimeData, uint32_t kind) {
  size_t count =
      std::min<size_t>(getWordAt(runtimeData, 1), runtimeData.size());
  for (size_t index = 0; index < count; ++index)
    if (StringRef table = runtimeData.substr(getWordAt(runtimeData, 2 + index));
        getWordAt(table, 0) == kind)
      return table.substr(8, getWordAt(table, 1));
  return {};
}

void LibraryReflection::addFunction(StringRef record, StringRef strings,
                                    StringRef lists) {
  enum Field { Name = 0, Resources = 2, Stage = 4, Features = 7 };
  auto &[name, function] =
      *byName
           .try_emplace(
               strings.substr(getWordAt(record, Name)).split('\0').first.str())
           .first;
  std::vector<uint32_t> places;
  uint64_t list = getWordAt(record, Resources);
  for (uint32_t index = 0;
       index < getWordAt(lists, list) && index < program.all.resources.size();
       ++index)
    places.push_back(getWordAt(lists, list + 1 + index));
  function.used = program.select(places);

  constexpr uint64_t derives = uint64_t(1) << 40;
  FunctionDescription &own = function.description;
  own.name = name.c_str();
  own.version =
      getWordAt(record, Stage) << 16 | (program.metadata.version & 0xFFFF);
  own.buffers = function.used.buffers.size();
  own.bindings = function.used.resources.size();
  own.features = (getWordAt(record, Features) |
                  uint64_t(getWordAt(record, Features + 1)) << 32) &
                 ~(derives | needsEarlyDepth);
  if (testsDepthEarly.contains(name))
    own.features |= needsEarlyDepth;
}

llvm::Error LibraryReflection::read(StringRef part, StringRef runtimeData) {
  if (llvm::Error error = program.read(part))
    return error;
  for (const Node *entry : program.metadata["dx.entryPoints"].operands)
    if ((*entry)[4].findTag(dxil::EntryTag::Flags).number &
        uint64_t(dxil::ShaderFlags::ForceEarlyDepthStencil))
      testsDepthEarly.insert((*entry)[1].text);

  enum Table { Strings = 1, Lists = 2, Functions = 4 };
  StringRef table = findTable(runtimeData, Functions);
  StringRef strings = findTable(runtimeData, Strings);
  StringRef lists = findTable(runtimeData, Lists);
  uint64_t count = getWordAt(table, 0), stride = getWordAt(table, 1);
  if (count && (stride == 0 || count * stride > table.size()))
    return llvm::createStringError("the runtime data is damaged");
  for (uint64_t index = 0; index < count; ++index)
    addFunction(table.substr(8 + index * stride, stride), strings, lists);
  for (auto &[name, function] : byName)
    functions.push_back(&function);
  return llvm::Error::success();
}

Status reflectLibrary(StringRef program, StringRef runtimeData,
                      const Guid &wanted, void **reflection) {
  Ref library(new LibraryReflection);
  return llvm::errorToBool(library->read(program, runtimeData))
             ? Status::InvalidArgument
             : library->queryInterface(wanted, reflection);
}

} // namespace mlir::hlslres::dxc
