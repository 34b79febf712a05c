// The driver's entry points.

#include "HLSLRes/Driver/Driver.h"

#include "Job.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace mlir::hlslres;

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

/// For -Fe. The file is written after a failure too.
static llvm::Error writeMessages(const Job &job, const DriverHost &host) {
  OutputFile file{job.options.messageFile, ""};
  llvm::raw_string_ostream stream(file.bytes);
  for (const Message &message : job.messages)
    message.print(stream);
  std::vector<std::string> others = job.getInputs();
  llvm::append_range(others, job.options.getOutputFiles());
  others.push_back(job.options.lockFile);
  if (llvm::Error error = checkOutputs(file, others))
    return error;
  return writeOutputs(file, host.standardOutput);
}

/// Without `build`, the job reads its input and writes its files.
static LogicalResult compile(Options options, const DriverHost &host,
                             std::optional<llvm::MemoryBufferRef> source = {},
                             Build *build = nullptr) {
  LargeStack stack;
  if (build && host.readInclude)
    options.frontEnd.readInclude = [&](StringRef path) {
      std::optional<std::string> bytes;
      stack.callBack([&] { bytes = host.readInclude(path); });
      return bytes;
    };
  bool isDone = false;
  std::vector<Message> messages;
  stack.run([&] {
    std::unique_ptr<MLIRContext> context = createContext();
    auto job =
        std::make_unique<Job>(std::move(options), host, *context, source);
    job->build = build;
    isDone = succeeded(job->resolve()) && succeeded(job->finish()) &&
             (build || (succeeded(job->completeOutputs()) &&
                        succeeded(job->writeFiles())));
    job->reportTimes();
    if (build) {
      llvm::append_range(build->includes, job->getIncludes());
    } else if (!job->options.messageFile.empty()) {
      if (succeeded(job->report(writeMessages(*job, host))))
        job->messages.clear();
      else
        isDone = false;
    }
    messages = std::move(job->messages);
    if (host.exitsAfterwards) {
      llvm::BuryPointer(std::move(job));
      llvm::BuryPointer(std::move(context));
    }
  });
  report(host, messages);
  if (build && !isDone)
    build->outputs.clear();
  return success(isDone);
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
  return compile(std::move(options), host);
}

static LogicalResult compileSource(StringRef source, Options options,
                                   const DriverHost &host, Build &build) {
  if (source.size() > maxInputSize)
    return reportError(host, makeError("the input is larger than " +
                                       Twine(maxInputSize >> 20) + " MiB"));
  if (!options.batch.empty() || !options.getDepfile().empty() ||
      !options.lockFile.empty() || !options.reproducer.empty())
    return reportError(host,
                       makeError("compiling from memory takes no flag "
                                 "that names an input or an output file, "
                                 "such as --batch, --binding-lock or -MF"));
  return compile(std::move(options), host, llvm::MemoryBufferRef(source, ""),
                 &build);
}

LogicalResult hlslres::buildFromMemory(StringRef source,
                                       ArrayRef<std::string> arguments,
                                       const DriverHost &host, Build &build) {
  Options options;
  if (failed(reportError(host, parseArguments(arguments, options))))
    return failure();
  if (options.input.empty())
    options.input = "hlsl.hlsl";
  return compileSource(source, std::move(options), host, build);
}

FailureOr<std::string> hlslres::compileFromMemory(llvm::MemoryBufferRef input,
                                                  ArrayRef<std::string> flags,
                                                  const DriverHost &host,
                                                  std::string *reflection) {
  Options options;
  if (failed(reportError(host, parseArguments(flags, options))))
    return failure();
  std::vector<std::string> files = options.getOutputFiles();
  files.insert(files.end(),
               {options.input, options.messageFile, options.container.pdb});
  if (options.describe || options.action == Action::ListDependencies ||
      llvm::any_of(files, [](StringRef path) { return !path.empty(); }))
    return reportError(host,
                       makeError("compiling from memory takes no flag that "
                                 "names an input or an output file"));
  if (options.action == Action::Preprocess)
    return reportError(host, makeError("-P gives no binary"));
  options.input = input.getBufferIdentifier();
  if (reflection)
    options.reflection = "-";
  // There is no PDB to take it.
  options.container.embedsDebug |= options.debug == DebugLevel::Full;

  Build build;
  if (failed(compileSource(input.getBuffer(), std::move(options), host, build)))
    return failure();
  if (reflection)
    *reflection = std::move(build.outputs[OutputKind::ReflectionJSON].bytes);
  return std::move(build.outputs[OutputKind::Binary].bytes);
}
