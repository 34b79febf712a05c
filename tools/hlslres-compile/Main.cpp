// Compiles HLSL, LLVM IR or hlslres to DXIL or SPIR-V. Under the name
// hlslres-dxc, or dxc, it has DXC's defaults.

#include "HLSLRes/Driver/Driver.h"
#include "Support/Platform.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Path.h"

using namespace mlir;

/// The name that the program is called by. It starts each message that is about
/// no file.
static StringRef programName;

/// LLVM gives up through this hook, on damaged bitcode for one. Outputs are
/// written last and atomically, so there is nothing to undo.
[[noreturn]] static void giveUp(void *, const char *reason, bool) {
  hlslres::platform::exitWithMessage({programName, ": error: ", reason, "\n"});
}

static bool isCalledDXC() {
  return programName.equals_insensitive("dxc") ||
         programName.ends_with_insensitive("-dxc");
}

int main(int argc, char **argv) {
  programName = llvm::sys::path::stem(argv[0]);
  hlslres::platform::prepareProcess(hlslres::DriverHost::stackSize);
  llvm::install_fatal_error_handler(giveUp);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    giveUp(nullptr, "out of memory", false);
  });
  llvm::install_out_of_memory_new_handler();

  StringRef eraseLine = "\r\033[K";
  bool showsProgress = false;
  hlslres::DriverHost host;
  host.standardOutput = &llvm::outs();
  host.exitsAfterwards = true;
  host.report = [&](const hlslres::Message &message) {
    std::string text(std::exchange(showsProgress, false) ? eraseLine : "");
    llvm::raw_string_ostream stream(text);
    if (message.file.empty())
      stream << programName << ": ";
    message.print(stream);
    llvm::errs() << text;
  };
  if (llvm::errs().is_displayed())
    host.showProgress = [&](size_t done, size_t total) {
      showsProgress = done < total;
      llvm::errs() << eraseLine;
      if (showsProgress)
        llvm::errs() << '[' << done << '/' << total << ']';
    };
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (isCalledDXC())
    arguments.insert(arguments.begin(), "--driver-mode=dxc");
  return failed(hlslres::runCompiler(arguments, host));
}
