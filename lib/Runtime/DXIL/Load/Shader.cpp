// Takes the bitcode out of a container and hands it to the JIT.

#include "Runtime/DXIL/Shader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace runner;

template <typename T>
static T take(const Shader &shader, Expected<T> value) {
  if (!value)
    shader.fail(toString(value.takeError()));
  return std::move(*value);
}

static void verify(const Shader &shader, const Module &module) {
  std::string problems;
  raw_string_ostream stream(problems);
  if (verifyModule(module, &stream))
    shader.fail("invalid IR: " + problems);
}

/// Lets a test call operations that our compiler never writes.
static std::unique_ptr<Module> readAssembly(const Shader &shader,
                                            StringRef bytes,
                                            LLVMContext &context,
                                            const DataLayout &layout) {
  SMDiagnostic error;
  auto module = parseAssemblyString(bytes, error, context);
  if (!module)
    shader.fail("line " + Twine(error.getLineNo()) + ": " + error.getMessage());
  module->setDataLayout(layout);
  return module;
}

static std::unique_ptr<Module> readContainer(const Shader &shader,
                                             StringRef bytes,
                                             LLVMContext &context,
                                             const DataLayout &layout) {
  auto container =
      take(shader, object::DXContainer::create({bytes, shader.path}));
  if (!container.getDXIL())
    shader.fail("the container has no DXIL part");
  auto [header, start] = *container.getDXIL();
  if (header.Bitcode.Size > bytes.data() + bytes.size() - start)
    shader.fail("the bitcode runs past the end of the container");
  // LLVM's reader may crash on damaged bitcode. A flag says that the hash also
  // covers the sources.
  if (std::optional<dxbc::ShaderHash> hash = container.getShaderHash();
      hash && !hash->Flags &&
      !equal(hash->Digest, MD5::hash(arrayRefFromStringRef(
                               StringRef(start, header.Bitcode.Size)))))
    shader.fail("the container is damaged: its program does not have its hash");

  // LLVM no longer accepts DXIL's data layout.
  ParserCallbacks callbacks(
      [&](StringRef, StringRef) { return layout.getStringRepresentation(); });
  MemoryBufferRef bitcode({start, header.Bitcode.Size}, shader.path);
  return take(shader, parseBitcodeFile(bitcode, context, callbacks));
}

std::unique_ptr<Shader> runner::loadShader(const ShaderFile &file) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto shader = std::make_unique<Shader>();
  shader->path = file.name;

  auto machine = take(*shader, orc::JITTargetMachineBuilder::detectHost());
  machine.setCodeGenOptLevel(CodeGenOptLevel::None);
  machine.getOptions().AllowFPOpFusion = FPOpFusion::Strict;
  std::shared_ptr<orc::LLJIT> jit =
      take(*shader, orc::LLJITBuilder()
                        .setJITTargetMachineBuilder(std::move(machine))
                        .setPlatformSetUp(orc::setUpInactivePlatform)
                        .create());

  auto context = std::make_unique<LLVMContext>();
  auto read = file.isContainer() ? readContainer : readAssembly;
  auto module = read(*shader, file.bytes, *context, jit->getDataLayout());
  verify(*shader, *module);
  readMetadata(*module, *shader);
  retarget(*module, *shader);
  module->setTargetTriple(jit->getTargetTriple());
  verify(*shader, *module);

  if (Error error = jit->addIRModule({std::move(module), std::move(context)}))
    shader->fail(toString(std::move(error)));
  for (auto &[name, routine] : shader->routines)
    routine.code = take(*shader, jit->lookup("run." + name))
                       .toPtr<void(Lane *, void *, void *)>();
  shader->jit = jit;
  return shader;
}
