// Many command lines in one process.

#ifndef HLSLRES_LIB_DRIVER_BATCH_BATCH_H
#define HLSLRES_LIB_DRIVER_BATCH_BATCH_H

#include "Driver/Job.h"

#include <condition_variable>
#include <map>
#include <mutex>

namespace mlir::hlslres {

class Batch {
public:
  Batch(const Options &common, const DriverHost &host)
      : common(common), host(host) {}

  /// Reads the file, and refuses jobs that would write over each other's files.
  LogicalResult read();

  size_t size() const { return lines.size(); }

  /// Parses a job's line. Jobs keep only their text, so that memory stays flat.
  llvm::Expected<Options> getOptions(size_t index) const;

  /// Calls `work` once with each job's index, on the threads that -j allows.
  /// Each thread passes it a context of its own, which `work` may reset.
  void forEachJob(
      function_ref<void(size_t, std::unique_ptr<MLIRContext> &)> work) const;

  /// Reports a job's messages after those of the jobs before it. Any thread may
  /// call it, once for each job.
  void conclude(size_t index, LogicalResult result,
                std::vector<Message> messages);

  /// Returns once the jobs before this one have concluded.
  void awaitEarlierJobs(size_t index);

  /// Takes note of the other jobs' outputs among what this one has read. Any
  /// thread may call it.
  void noteIncludes(size_t index, const Job &job);

  /// Fails if an output of the job is a file that another has read.
  llvm::Error checkIncludes(size_t index) const;

  /// Reports an error of a job that has concluded well.
  void failLate(size_t index, llvm::Error error);

  std::vector<std::string> getLockFiles() const {
    return {lockFiles.begin(), lockFiles.end()};
  }

  /// Sums the failures up.
  LogicalResult summarize();

private:
  struct Line {
    unsigned number;
    StringRef text;
  };

  struct FileUse {
    size_t job;
    bool isOutput;
  };

  Message at(size_t index, DiagnosticSeverity severity,
             const Twine &text) const;
  void report(const Message &message) const;
  LogicalResult checkFiles();

  const Options &common;
  const DriverHost &host;
  std::string text;
  std::vector<Line> lines;
  /// The first use of each file that a line names, by its canonical path.
  llvm::StringMap<FileUse> uses;
  std::set<std::string> lockFiles;
  std::shared_ptr<SourceCache> sourceCache = makeSourceCache();

  std::mutex mutex;
  /// As `uses`, for the includes that jobs have read, as they spell them.
  llvm::StringMap<FileUse> usesByName;
  std::condition_variable concluded;
  std::map<size_t, std::vector<Message>> waiting;
  std::vector<size_t> failures;
  /// By the job that would write it: the first job that reads a file, and that.
  std::map<size_t, std::pair<size_t, std::string>> includedOutputs;
  size_t numReported = 0, numDone = 0;
};

/// As Job::finish, but no output may go to standard output.
LogicalResult finishInBatch(Job &job);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_BATCH_BATCH_H
