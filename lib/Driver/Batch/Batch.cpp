// Many command lines in one process.

#include "Batch.h"

#include "Driver/CommandLine/Words.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <atomic>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

Message Batch::at(size_t index, DiagnosticSeverity severity,
                  const Twine &text) const {
  Message message{severity, common.batch, lines[index].number, 1, text.str()};
  message.format = common.messageFormat;
  return message;
}

void Batch::report(const Message &message) const {
  hlslres::report(host, message);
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
  for (StringRef rest = text; !rest.empty();) {
    ++number;
    StringRef line = takeLine(rest).trim();
    if (!line.empty() && !line.starts_with("#"))
      lines.push_back({number, line});
  }
  return checkFiles();
}

llvm::Expected<Options> Batch::getOptions(size_t index) const {
  Options options = common;
  options.frontEnd.sourceCache = sourceCache;
  options.argumentFiles.push_back(std::exchange(options.batch, ""));
  std::vector<std::string> words;
  if (Error error = splitLine(lines[index].text, words))
    return error;
  if (Error error = parseArguments(words, options))
    return error;
  if (!options.batch.empty() || options.help || options.version ||
      !options.messageFile.empty())
    return makeError("a job cannot have --batch, --help, --version or -Fe");
  return options;
}

LogicalResult Batch::checkFiles() {
  for (size_t job : llvm::seq(size())) {
    llvm::Expected<Options> options = getOptions(job);
    if (!options) {
      // The job reports it when its turn comes.
      consumeError(options.takeError());
      continue;
    }
    auto use = [&](StringRef path, bool isOutput) {
      if (path.empty() || path == "-" || isStream(path))
        return true;
      FileUse first =
          uses.try_emplace(getCanonicalPath(path), FileUse{job, isOutput})
              .first->second;
      if (first.job == job || !(first.isOutput || isOutput))
        return true;
      report(at(job, DiagnosticSeverity::Error,
                "'" + path + "' is written by one job and used by another"));
      report(at(first.job, DiagnosticSeverity::Note, "the other job"));
      return false;
    };
    for (const std::string &path : options->getOutputFiles())
      if (!use(path, /*isOutput=*/true))
        return failure();
    // Jobs share a lock as they do an input.
    std::vector<std::string> inputs = options->argumentFiles;
    inputs.insert(inputs.end(), {options->input, options->lockFile,
                                 options->container.newRootSignature,
                                 options->container.newPrivateData});
    for (const std::string &path : inputs)
      if (!use(path, /*isOutput=*/false))
        return failure();
    if (!options->lockFile.empty())
      lockFiles.insert(options->lockFile);
  }
  // A lock that does not exist yet is not found among a job's own inputs.
  for (const std::string &path : lockFiles) {
    if (FileUse first = uses.lookup(getCanonicalPath(path)); first.isOutput) {
      report(at(first.job, DiagnosticSeverity::Error,
                "an output would overwrite the binding lock '" + path + "'"));
      return failure();
    }
  }
  return success();
}

void Batch::noteIncludes(size_t index, const Job &job) {
  for (const std::string &path : job.getIncludes()) {
    std::lock_guard lock(mutex);
    auto [known, isNew] = usesByName.try_emplace(path);
    FileUse &use = known->second;
    if (isNew)
      use = uses.lookup(getCanonicalPath(path));
    if (!use.isOutput || use.job == index)
      continue;
    std::pair reader(index, path);
    auto &first = includedOutputs.try_emplace(use.job, reader).first->second;
    first = std::min(first, reader);
  }
}

Error Batch::checkIncludes(size_t index) const {
  auto found = includedOutputs.find(index);
  if (found == includedOutputs.end())
    return Error::success();
  auto [reader, path] = found->second;
  return makeError("an output would overwrite '" + path +
                   "', which the job on line " + Twine(lines[reader].number) +
                   " includes");
}

/// How many threads the limits on memory leave room for.
static size_t getMaxThreads() {
  // Beside its stack a thread has a heap of its own, and the job to hold.
  constexpr uint64_t bytesPerThread = 6 * uint64_t(DriverHost::stackSize);
  return std::max<uint64_t>(platform::getMemoryLimit() / bytesPerThread, 1);
}

void Batch::forEachJob(
    function_ref<void(size_t, std::unique_ptr<MLIRContext> &)> work) const {
  std::atomic<size_t> next = 0;
  auto runWorker = [&] {
    std::unique_ptr<MLIRContext> context;
    for (size_t index = next++; index < size(); index = next++) {
      if (!context)
        context = createContext();
      work(index, context);
    }
  };
  size_t numCores = llvm::hardware_concurrency().compute_thread_count();
  // More would only take memory.
  size_t numThreads = std::min({common.threads ? common.threads : numCores,
                                4 * numCores, size(), getMaxThreads()});
  std::vector<llvm::thread> others;
  for (size_t count = 1; count < numThreads; ++count)
    others.emplace_back(std::optional(DriverHost::stackSize), runWorker);
  runOnLargeStack(runWorker);
  for (llvm::thread &thread : others)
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

void Batch::failLate(size_t index, Error error) {
  failures.push_back(index);
  report(at(index, DiagnosticSeverity::Error, toString(std::move(error))));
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
