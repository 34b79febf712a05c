// Many command lines in one process.

#include "Batch.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <thread>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

Message Batch::at(size_t index, DiagnosticSeverity severity,
                  const Twine &text) const {
  return {severity, common.batch, lines[index].number, 1, text.str()};
}

void Batch::report(const Message &message) const {
  if (host.report)
    host.report(message);
}

LogicalResult Batch::read() {
  Error error = readTextFile(common.batch).moveInto(text);
  if (!error && !common.input.empty())
    error = makeError("--batch takes its inputs from the file, not '" +
                      common.input + "'");
  if (error) {
    report(toMessage(std::move(error)));
    return failure();
  }
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    line = line.trim();
    if (!line.empty() && !line.starts_with("#"))
      lines.push_back({number, line});
  }
  return checkFiles();
}

llvm::Expected<Options> Batch::getOptions(size_t index) const {
  Options options = common;
  options.argumentFiles.push_back(std::exchange(options.batch, ""));
  std::vector<std::string> words;
  if (Error error = splitLine(lines[index].text, words))
    return error;
  if (Error error = parseArguments(words, options))
    return error;
  if (!options.batch.empty() || options.help || options.version)
    return makeError("a job cannot have --batch, --help or --version");
  return options;
}

LogicalResult Batch::checkFiles() const {
  struct Use {
    size_t job;
    bool isOutput;
  };
  llvm::StringMap<Use> uses;
  for (size_t job : llvm::seq(size())) {
    llvm::Expected<Options> options = getOptions(job);
    if (!options) {
      // The job reports it when its turn comes.
      consumeError(options.takeError());
      continue;
    }
    for (const std::string *path :
         {&options->input, &options->output, &options->listing,
          &options->extraSPIRV, &options->depfile, &options->reflection,
          &options->rootSignature}) {
      if (path->empty() || *path == "-" || isStream(*path))
        continue;
      bool isOutput = path != &options->input;
      Use first = uses.try_emplace(getCanonicalPath(*path), Use{job, isOutput})
                      .first->second;
      if (first.job == job || !(first.isOutput || isOutput))
        continue;
      report(at(job, DiagnosticSeverity::Error,
                "'" + *path + "' is written by one job and used by another"));
      report(at(first.job, DiagnosticSeverity::Note, "the other job"));
      return failure();
    }
  }
  return success();
}

void Batch::forEachJob(
    function_ref<void(size_t, std::unique_ptr<MLIRContext> &)> work) const {
  std::atomic<size_t> next = 0;
  auto runWorker = [&] {
    runOnLargeStack([&] {
      std::unique_ptr<MLIRContext> context;
      for (size_t index = next++; index < size(); index = next++) {
        if (!context)
          context = createContext();
        work(index, context);
      }
    });
  };
  size_t numCores = llvm::hardware_concurrency().compute_thread_count();
  // More would only take memory: a job that waits for clang frees no core.
  size_t numThreads = std::min(
      {common.threads ? common.threads : numCores, 4 * numCores, size()});
  std::vector<std::thread> others;
  for (size_t count = 1; count < numThreads; ++count)
    others.emplace_back(runWorker);
  runWorker();
  for (std::thread &thread : others)
    thread.join();
}

void Batch::conclude(size_t index, LogicalResult result,
                     std::vector<Message> messages) {
  for (Message &message : messages)
    if (message.file.empty())
      message = at(index, message.severity, message.text);
  std::lock_guard lock(mutex);
  if (failed(result))
    failures.push_back(index);
  waiting[index] = std::move(messages);
  for (; waiting.count(numReported); waiting.erase(numReported++))
    for (const Message &message : waiting[numReported])
      report(message);
  concluded.notify_all();
  if (host.showProgress)
    host.showProgress(++numDone, size());
}

void Batch::awaitEarlierJobs(size_t index) {
  std::unique_lock lock(mutex);
  concluded.wait(lock, [&] { return numReported == index; });
}

LogicalResult Batch::summarize() {
  if (failures.empty())
    return success();
  llvm::sort(failures);
  report(toMessage(makeError(Twine(failures.size()) + " of " + Twine(size()) +
                             " jobs failed")));
  for (size_t index : failures)
    report(at(index, DiagnosticSeverity::Note, "failed: " + lines[index].text));
  return failure();
}

LogicalResult hlslres::finishInBatch(Job &job) {
  if (failed(job.finish()))
    return failure();
  if (llvm::none_of(job.outputs, [](const OutputFile &output) {
        return output.path == "-";
      }))
    return success();
  job.messages.push_back(toMessage(makeError("a job needs an output file")));
  return failure();
}

static LogicalResult runJob(Options options, const DriverHost &host,
                            MLIRContext &context,
                            function_ref<void()> awaitTurn,
                            std::vector<Message> &messages, size_t &bytesRead) {
  Job job(std::move(options), host, context);
  bool passed = succeeded(job.resolve());
  // What a lock gives a job must not depend on which thread is quicker.
  if (passed && !job.options.lockFile.empty())
    awaitTurn();
  passed =
      passed && succeeded(finishInBatch(job)) && succeeded(job.writeFiles());
  messages = std::move(job.messages);
  bytesRead += job.bytesRead;
  return success(passed);
}

LogicalResult hlslres::runBatch(const Options &common, const DriverHost &host) {
  Batch batch(common, host);
  if (failed(batch.read()))
    return failure();
  batch.forEachJob([&](size_t index, std::unique_ptr<MLIRContext> &context) {
    llvm::Expected<Options> options = batch.getOptions(index);
    if (!options)
      return batch.conclude(index, failure(), {toMessage(options.takeError())});
    // A context never frees a type, an attribute or a location.
    constexpr size_t bytesPerContext = 4 << 20;
    thread_local size_t bytesRead = 0;
    std::vector<Message> messages;
    LogicalResult result = runJob(
        std::move(*options), host, *context,
        [&] { batch.awaitEarlierJobs(index); }, messages, bytesRead);
    if (bytesRead > bytesPerContext) {
      bytesRead = 0;
      context.reset();
    }
    batch.conclude(index, result, std::move(messages));
  });
  return batch.summarize();
}
