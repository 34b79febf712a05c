// The driver's entry points.

#include "HLSLRes/Driver/Driver.h"

#include "Job.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/thread.h"

#include <sys/resource.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::runOnLargeStack(function_ref<void()> work) {
  // Pages that are never touched cost nothing.
  constexpr unsigned stackSize = DriverHost::stackSize;
  // A first thread would make every later malloc take a lock.
  if (rlimit limit; gettid() == getpid() &&
                    getrlimit(RLIMIT_STACK, &limit) == 0 &&
                    limit.rlim_cur >= stackSize)
    return work();
  llvm::thread(std::optional(stackSize), work).join();
}

void hlslres::report(const DriverHost &host, ArrayRef<Message> messages) {
  if (host.report)
    llvm::for_each(messages, host.report);
}

static LogicalResult reportError(const DriverHost &host, llvm::Error error) {
  if (!error)
    return success();
  report(host, toMessage(std::move(error)));
  return failure();
}

/// Runs one job as far as its outputs' bytes, and then `deliver`.
static LogicalResult compile(Options options, const DriverHost &host,
                             std::optional<llvm::MemoryBufferRef> source,
                             function_ref<LogicalResult(Job &)> deliver) {
  LogicalResult result = failure();
  std::vector<Message> messages;
  runOnLargeStack([&] {
    std::unique_ptr<MLIRContext> context = createContext();
    auto job =
        std::make_unique<Job>(std::move(options), host, *context, source);
    if (succeeded(job->resolve()) && succeeded(job->finish()))
      result = deliver(*job);
    messages = std::move(job->messages);
    if (host.exitsAfterwards) {
      llvm::BuryPointer(std::move(job));
      llvm::BuryPointer(std::move(context));
    }
  });
  report(host, messages);
  return result;
}

LogicalResult hlslres::runCompiler(ArrayRef<std::string> arguments,
                                   const DriverHost &host) {
  Options options;
  if (failed(reportError(host, parseArguments(arguments, options))))
    return failure();
  raw_ostream &stream =
      host.standardOutput ? *host.standardOutput : llvm::nulls();
  if (options.help) {
    printHelp(stream);
    return success();
  }
  if (options.version) {
    stream << "HLSLRes " HLSLRES_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return success();
  }
  if (!options.batch.empty())
    return (options.link ? runLinkedBatch : runBatch)(options, host);
  return compile(std::move(options), host, std::nullopt, [](Job &job) {
    return failure(failed(job.completeOutputs()) || failed(job.writeFiles()));
  });
}

FailureOr<std::string> hlslres::compileFromMemory(llvm::MemoryBufferRef input,
                                                  ArrayRef<std::string> flags,
                                                  const DriverHost &host,
                                                  std::string *reflection) {
  Options options;
  if (failed(reportError(host, parseArguments(flags, options))))
    return failure();
  auto refuseFiles = [&] {
    return reportError(host,
                       makeError("compiling from memory takes no flag that "
                                 "names an input or an output file"));
  };
  if (!options.input.empty() || !options.output.empty() ||
      !options.batch.empty() || options.writeDepfile ||
      !options.depfile.empty() || !options.lockFile.empty() ||
      !options.reproducer.empty() || options.describesShaders())
    return refuseFiles();
  if (input.getBufferSize() > maxInputSize)
    return reportError(host, makeError("the input is larger than " +
                                       Twine(maxInputSize >> 20) + " MiB"));
  options.input = input.getBufferIdentifier();
  options.output = "-";
  if (reflection)
    options.reflection = "-";

  std::vector<OutputFile> outputs;
  if (failed(compile(std::move(options), host, input, [&](Job &job) {
        outputs = std::move(job.outputs);
        return success();
      })))
    return failure();
  if (outputs.size() != (reflection ? 2 : 1))
    return refuseFiles();
  if (reflection)
    *reflection = std::move(outputs.back().bytes);
  return std::move(outputs.front().bytes);
}
