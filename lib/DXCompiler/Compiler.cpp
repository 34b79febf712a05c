// DXC's compiler object, over the C API.

#include "Arguments.h"
#include "Result.h"
#include "Support/Platform.h"
#include "llvm/Support/Path.h"

#include <cstring>

namespace mlir::hlslres::dxc {

namespace {

/// Asks a caller's handler for the includes of one build.
struct Includes {
  static int read(const char *path, const void **data, size_t *size,
                  void *self) {
    return static_cast<Includes *>(self)->read(path, *data, *size);
  }
  bool read(StringRef path, const void *&data, size_t &size);

  IIncludeHandler *handler;
  std::string last = {};
};

class Compiler final : public Object<Compiler, ICompiler3, ICompiler2,
                                     IVersionInfo2, IVersionInfo3> {
public:
  void *find(const Guid &wanted) {
    return findAmong<ICompiler3, ICompiler2, ICompiler, IVersionInfo,
                     IVersionInfo2, IVersionInfo3>(wanted);
  }

  Status compile(const Buffer *source, Wide *arguments, uint32_t count,
                 IIncludeHandler *includes, const Guid &wanted,
                 void **result) override;
  Status disassemble(const Buffer *binary, const Guid &wanted,
                     void **result) override;

  Status compileBlob(IBlob *source, Wide name, Wide entry, Wide profile,
                     Wide *arguments, uint32_t numArguments,
                     const Define *defines, uint32_t numDefines,
                     IIncludeHandler *includes,
                     IOperationResult **result) override {
    return compileWithDebug(source, name, entry, profile, arguments,
                            numArguments, defines, numDefines, includes, result,
                            nullptr, nullptr);
  }
  Status compileWithDebug(IBlob *source, Wide name, Wide entry, Wide profile,
                          Wide *arguments, uint32_t numArguments,
                          const Define *defines, uint32_t numDefines,
                          IIncludeHandler *includes, IOperationResult **result,
                          wchar_t **pdbName, IBlob **pdb) override;
  Status preprocess(IBlob *source, Wide name, Wide *arguments,
                    uint32_t numArguments, const Define *defines,
                    uint32_t numDefines, IIncludeHandler *includes,
                    IOperationResult **result) override;
  Status disassembleBlob(IBlob *binary, IBlobEncoding **text) override;

  Status getVersion(uint32_t *major, uint32_t *minor) override;
  Status getFlags(uint32_t *flags) override { return give(flags, 0); }
  Status getCommit(uint32_t *count, char **hash) override;
  Status getVersionString(char **text) override;
};

} // namespace

bool Includes::read(StringRef path, const void *&data, size_t &size) {
  // Handlers are used to DXC's spelling of a relative path.
  bool isBare =
      !llvm::sys::path::has_root_path(path) &&
      !llvm::sys::path::has_root_name(path, llvm::sys::path::Style::windows);
  IBlob *given = nullptr;
  if (!handler ||
      isFailure(handler->loadSource(
          toWide((isBare ? "./" : "") + path.str()).c_str(), &given)) ||
      !given)
    return false;
  Ref<IBlob> blob(given);
  Buffer text = describe(*given);
  // The compiler names a file whose bytes are no text.
  last = decode(text).value_or(getBytes(text).str());
  data = last.data();
  size = last.size();
  return true;
}

static Ref<Result> run(StringRef source, llvm::ArrayRef<std::string> words,
                       IIncludeHandler *handler, bool isListing) {
  std::vector<const char *> arguments{"--driver-mode=dxc"};
  for (const std::string &word : words)
    arguments.push_back(word.c_str());
  Includes includes{handler};
  HlslresBuild *build =
      hlslresBuild(source.data(), source.size(), arguments.data(),
                   arguments.size(), Includes::read, nullptr, &includes);
  Ref<Result> result(new Result(*build, isListing));
  hlslresBuildDestroy(build);
  return result;
}

static Ref<Result> compileText(const Buffer &source,
                               llvm::ArrayRef<Wide> arguments,
                               IIncludeHandler *handler) {
  std::vector<std::string> words;
  for (Wide argument : arguments) {
    std::optional<std::string> word = toUTF8(argument);
    if (!word)
      return Ref(new Result("an argument is no valid Unicode"));
    words.push_back(std::move(*word));
  }
  std::optional<std::string> text = decode(source);
  if (!text)
    return Ref(new Result("the source is not valid in its encoding"));
  return run(*text, words, handler, /*isListing=*/false);
}

static Ref<Result> printBinary(const Buffer &binary) {
  return run(getBytes(binary), {"-dumpbin", "-Fc", "-"}, nullptr,
             /*isListing=*/true);
}

/// For the caller to free.
template <typename Character>
static Character *duplicate(const std::basic_string<Character> &text) {
  size_t size = (text.size() + 1) * sizeof(Character);
  void *memory = platform::allocateForCaller(size);
  return static_cast<Character *>(
      memory ? std::memcpy(memory, text.c_str(), size) : nullptr);
}

Status Compiler::compile(const Buffer *source, Wide *arguments, uint32_t count,
                         IIncludeHandler *includes, const Guid &wanted,
                         void **result) {
  if (!source || !result || (count && !arguments))
    return Status::InvalidArgument;
  return compileText(*source, {arguments, count}, includes)
      ->queryInterface(wanted, result);
}

Status Compiler::disassemble(const Buffer *binary, const Guid &wanted,
                             void **result) {
  if (!binary || !result)
    return Status::InvalidArgument;
  return printBinary(*binary)->queryInterface(wanted, result);
}

Status Compiler::compileWithDebug(IBlob *source, Wide name, Wide entry,
                                  Wide profile, Wide *arguments,
                                  uint32_t numArguments, const Define *defines,
                                  uint32_t numDefines,
                                  IIncludeHandler *includes,
                                  IOperationResult **result, wchar_t **pdbName,
                                  IBlob **pdb) {
  Ref<Arguments> all = Arguments::build(name, entry, profile, arguments,
                                        numArguments, defines, numDefines);
  if (!source || !result || !all)
    return Status::InvalidArgument;
  // Debug information that nobody takes goes into the container.
  llvm::ArrayRef<Wide> given(arguments, numArguments);
  if (!pdb && llvm::any_of(given, [](Wide word) {
        return toUTF8(word) == "-Zi" || toUTF8(word) == "/Zi";
      }))
    all->append(L"-Qembed_debug");
  Ref<Result> made = compileText(
      describe(*source), {all->getArguments(), all->getCount()}, includes);
  give(pdb, made->getBlob(Output::PDB));
  if (pdbName)
    *pdbName = made->hasOutput(Output::PDB)
                   ? duplicate(toWide(made->getName(Output::PDB)))
                   : nullptr;
  return give(result, std::move(made));
}

Status Compiler::preprocess(IBlob *source, Wide name, Wide *arguments,
                            uint32_t numArguments, const Define *defines,
                            uint32_t numDefines, IIncludeHandler *includes,
                            IOperationResult **result) {
  Ref<Arguments> all = Arguments::build(name, nullptr, nullptr, arguments,
                                        numArguments, defines, numDefines);
  if (!source || !result || !all)
    return Status::InvalidArgument;
  all->append(L"-P");
  return give(result,
              compileText(describe(*source),
                          {all->getArguments(), all->getCount()}, includes));
}

Status Compiler::disassembleBlob(IBlob *binary, IBlobEncoding **text) {
  if (!binary)
    return Status::InvalidArgument;
  return give(text,
              printBinary(describe(*binary))->getBlob(Output::Disassembly),
              Status::BadContainer);
}

/// That of the DXC whose language this is, as `__DXC_VERSION_MINOR` says too.
Status Compiler::getVersion(uint32_t *major, uint32_t *minor) {
  return major ? (*major = 1, give(minor, 9)) : Status::NullPointer;
}

/// Callers put this in the keys of their caches, so it names the product.
Status Compiler::getCommit(uint32_t *count, char **hash) {
  return count ? (*count = 0, getVersionString(hash)) : Status::NullPointer;
}

Status Compiler::getVersionString(char **text) {
  return text ? give(text, duplicate(std::string("HLSLRes " HLSLRES_VERSION)))
              : Status::NullPointer;
}

Status createCompiler(const Guid &wanted, void **object) {
  return (new Compiler)->handOver(wanted, object);
}

} // namespace mlir::hlslres::dxc
