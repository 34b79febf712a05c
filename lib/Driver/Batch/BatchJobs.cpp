// Compiles the jobs of a batch that is not linked, and writes their files.

#include "Batch.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Whether a file exists that a job may yet turn out to include.
static bool mayReplaceInclude(const OutputFile &output) {
  if (isStream(output.path))
    return false;
  auto start = llvm::MemoryBuffer::getFileSlice(output.path, 4, 0);
  if (!start)
    return start.getError() != std::errc::no_such_file_or_directory;
  StringRef magic = (*start)->getBuffer();
  return magic != "DXBC" && magic != spirvMagic;
}

namespace {

class SeparateJobs {
public:
  SeparateJobs(const Options &common, const DriverHost &host)
      : host(host), batch(common, host) {}

  LogicalResult run();

private:
  void runJob(size_t index, std::unique_ptr<MLIRContext> &context);
  LogicalResult compile(size_t index, Job &job);
  void writeHeldFiles();

  const DriverHost &host;
  Batch batch;
  LockFiles locks;
  std::mutex mutex;
  /// By job, the outputs that wait for the end of the batch.
  std::map<size_t, std::vector<OutputFile>> held;
};

} // namespace

LogicalResult SeparateJobs::compile(size_t index, Job &job) {
  LogicalResult resolved = job.resolve();
  batch.noteIncludes(index, job);
  if (failed(resolved))
    return failure();
  if (!job.options.lockFile.empty()) {
    // What a lock gives a job must not depend on which thread is quicker.
    batch.awaitEarlierJobs(index);
    job.lock = &locks.get(job.options.lockFile);
  }
  if (failed(finishInBatch(job)) || failed(job.completeOutputs())) {
    if (job.lock && job.lock->editor)
      job.lock->editor->rollBack();
    return failure();
  }
  job.commitLock();
  // A lock is written once, and before any binary that has its new numbers.
  if (!(job.lock && job.lock->isAhead) &&
      llvm::none_of(job.outputs, mayReplaceInclude))
    return job.report(writeOutputs(job.outputs, nullptr));
  std::lock_guard guard(mutex);
  held[index] = std::move(job.outputs);
  return success();
}

void SeparateJobs::runJob(size_t index, std::unique_ptr<MLIRContext> &context) {
  llvm::Expected<Options> options = batch.getOptions(index);
  if (!options)
    return batch.conclude(index, failure(), {toMessage(options.takeError())});
  // A context never frees a type, an attribute or a location.
  constexpr size_t bytesPerContext = 4 << 20;
  thread_local size_t bytesRead = 0;
  {
    Job job(std::move(*options), host, *context);
    LogicalResult result = compile(index, job);
    bytesRead += job.bytesRead;
    job.reportTimes();
    batch.conclude(index, result, std::move(job.messages));
  }
  if (bytesRead > bytesPerContext) {
    bytesRead = 0;
    context.reset();
  }
}

void SeparateJobs::writeHeldFiles() {
  std::string lockError;
  if (llvm::Error error = writeOutputs(locks.getUpdates(), nullptr))
    lockError = toString(std::move(error));
  locks.release();
  for (auto &[index, outputs] : held) {
    llvm::Error error = batch.checkIncludes(index);
    if (!error && !lockError.empty())
      error = makeError(lockError);
    if (!error)
      error = writeOutputs(outputs, nullptr);
    if (error)
      batch.failLate(index, std::move(error));
  }
}

LogicalResult SeparateJobs::run() {
  if (failed(batch.read()))
    return failure();
  locks.open(batch.getLockFiles(), host);
  batch.forEachJob([&](size_t index, std::unique_ptr<MLIRContext> &context) {
    runJob(index, context);
  });
  writeHeldFiles();
  return batch.summarize();
}

LogicalResult hlslres::runBatch(const Options &common, const DriverHost &host) {
  return SeparateJobs(common, host).run();
}
