// Compiles HLSL, LLVM IR or hlslres to DXIL or SPIR-V.

#include "HLSLRes/Driver/Driver.h"
#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace mlir;

/// LLVM gives up through this hook, on damaged bitcode for one. Outputs are
/// written last and atomically, so there is nothing to undo.
[[noreturn]] static void giveUp(void *, const char *reason, bool) {
  for (StringRef text : {"hlslres-compile: error: ", reason, "\n"})
    (void)!write(STDERR_FILENO, text.data(), text.size());
  _exit(1);
}

static void tuneProcess() {
  if (rlimit limit; getrlimit(RLIMIT_STACK, &limit) == 0 &&
                    limit.rlim_cur < hlslres::DriverHost::stackSize) {
    limit.rlim_cur =
        std::min<rlim_t>(limit.rlim_max, hlslres::DriverHost::stackSize);
    setrlimit(RLIMIT_STACK, &limit);
  }
  // Without mimalloc: ask the kernel for memory in few steps, and keep it for
  // the next job.
  mallopt(M_TOP_PAD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int main(int argc, char **argv) {
  tuneProcess();
  llvm::install_fatal_error_handler(giveUp);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    giveUp(nullptr, "out of memory", false);
  });
  llvm::install_out_of_memory_new_handler();
  // Past a file size limit, let the write fail so that it is reported.
  std::signal(SIGXFSZ, SIG_IGN);

  StringRef eraseLine = "\r\033[K";
  bool showsProgress = false;
  hlslres::DriverHost host;
  host.standardOutput = &llvm::outs();
  host.exitsAfterwards = true;
  host.report = [&](const hlslres::Message &message) {
    std::string text(std::exchange(showsProgress, false) ? eraseLine : "");
    llvm::raw_string_ostream stream(text);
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
  return failed(hlslres::runCompiler(
      std::vector<std::string>(argv + 1, argv + argc), host));
}
