#include "Sources.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace runner;

std::string runner::findCompiler(const char *argv0) {
  SmallString<128> path(sys::fs::getMainExecutable(
      argv0, reinterpret_cast<void *>(&findCompiler)));
  sys::path::remove_filename(path);
  sys::path::append(path, "hlslres-compile");
  return path.str().str();
}

/// Returns the binary, or nothing after the compiler has said why.
static std::optional<std::string> compile(std::vector<StringRef> command) {
  SmallString<64> output;
  if (std::error_code error =
          sys::fs::createTemporaryFile("hlslres-run", "bin", output))
    fail("cannot make a temporary file: " + error.message());
  FileRemover remover(output);
  command.insert(command.end(), {"-Fo", output});
  std::string problem;
  if (sys::ExecuteAndWait(command.front(), command, std::nullopt, {}, 0, 0,
                          &problem) == 0)
    return readFile(output);
  if (!problem.empty())
    errs() << "error: " << command.front() << ": " << problem << "\n";
  return std::nullopt;
}

ShaderFile ShaderSources::load(StringRef argument, StringRef stage) const {
  auto [path, entry] = sys::fs::exists(argument)
                           ? std::pair(argument, StringRef())
                           : argument.rsplit(':');
  ShaderFile file{path.str(), readFile(path)};
  bool isDXIL =
      file.isContainer() || (path.ends_with(".ll") &&
                             StringRef(file.bytes).contains("!dx.entryPoints"));
  if (isForVulkan ? isDXIL : file.isSPIRV())
    fail(path + (isDXIL ? " is DXIL, which runs with --on=cpu"
                        : " is SPIR-V, which runs with --on=vulkan"));
  if (isDXIL || file.isSPIRV())
    return file;

  std::vector<StringRef> command{compiler, path};
  if (isForVulkan)
    command.insert(command.end(), {"-spirv", "-fspv-target-env=vulkan1.3"});
  if (!entry.empty())
    command.insert(command.end(), {"-E", entry});
  // The job tells the stage, so a profile gives only the shader model.
  bool needsProfile = !is_contained({".mlir", ".mlirbc", ".ll", ".bc"},
                                    sys::path::extension(path).lower());
  StringRef model = "_6_5";
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (*flag != "-T" || flag + 1 == flags.end()) {
      command.push_back(*flag);
      continue;
    }
    model = (++flag)->drop_until([](char letter) { return letter == '_'; });
    needsProfile = true;
  }
  std::string profile = (stage + model).str();
  if (needsProfile)
    command.insert(command.begin() + 2, {"-T", profile});
  std::optional<std::string> binary = compile(std::move(command));
  if (!binary)
    fail("cannot compile " + path);
  file.bytes = std::move(*binary);
  return file;
}
