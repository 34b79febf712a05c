// A batch whose shaders get one assignment of bindings.

#include "Batch.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// Every module stays alive from `resolve` to `finish`, and no file is written
/// unless all jobs succeed: each one's numbers depend on the others.
class LinkedBatch {
public:
  LinkedBatch(Options common, const DriverHost &host);

  LogicalResult run();

private:
  /// Jobs that share a context, and so run one after the other.
  struct Group {
    std::unique_ptr<MLIRContext> context;
    SmallVector<size_t> jobs;
  };
  struct Entry {
    std::unique_ptr<Job> job;
    std::vector<Message> messages;
    bool hasFailed = false;
  };

  void resolve();
  void compareLayouts();
  LogicalResult link();
  void finish();
  LogicalResult checkStages();
  LogicalResult describe();
  LogicalResult write();
  LogicalResult guardAll(function_ref<LogicalResult()> step);
  bool anyFailed() const {
    return llvm::any_of(entries, [](auto &entry) { return entry.hasFailed; });
  }

  const DriverHost &host;
  std::unique_ptr<MLIRContext> context = createContext();
  /// Has no input; it links the others and writes what describes them all.
  Job linker;
  Options common;
  Batch batch;
  std::deque<Group> groups;
  std::vector<Entry> entries;
};

} // namespace

LinkedBatch::LinkedBatch(Options given, const DriverHost &host)
    : host(host), linker(given, host, *context), common(std::move(given)),
      batch(common, host) {
  common.link = common.describe = false;
  common.reflection = common.rootSignature = "";
}

void LinkedBatch::resolve() {
  std::mutex mutex;
  SmallVector<Group *> idle;
  batch.forEachJob([&](size_t index, std::unique_ptr<MLIRContext> &spare) {
    Entry &entry = entries[index];
    llvm::Expected<Options> options = batch.getOptions(index);
    if (!options) {
      entry.messages = {toMessage(options.takeError())};
      entry.hasFailed = true;
      return;
    }
    std::unique_lock lock(mutex);
    Group &group = idle.empty()
                       ? groups.emplace_back(Group{std::move(spare), {}})
                       : *idle.pop_back_val();
    lock.unlock();
    group.jobs.push_back(index);
    entry.job =
        std::make_unique<Job>(std::move(*options), host, *group.context);
    entry.job->isReflected = linker.options.describesShaders();
    entry.hasFailed = failed(entry.job->resolve());
    batch.noteIncludes(index, *entry.job);
    lock.lock();
    idle.push_back(&group);
  });
}

/// Runs a step that may report on any job's module.
LogicalResult LinkedBatch::guardAll(function_ref<LogicalResult()> step) {
  std::deque<ScopedDiagnosticHandler> handlers;
  for (Group &group : groups)
    handlers.emplace_back(group.context.get(), [&](Diagnostic &diagnostic) {
      context->getDiagEngine().emit(std::move(diagnostic));
    });
  return linker.guard(step);
}

/// Two jobs may build one source for both targets, as -Fspv does.
void LinkedBatch::compareLayouts() {
  llvm::StringSet<> builtForD3D12;
  for (Entry &entry : entries)
    if (!entry.job->options.spirv)
      builtForD3D12.insert(getCanonicalPath(entry.job->options.input));
  for (Entry &entry : entries)
    if (Options &options = entry.job->options;
        options.spirv &&
        builtForD3D12.contains(getCanonicalPath(options.input)))
      options.pipeline.bindings.refuseLayoutMismatch = true;
}

LogicalResult LinkedBatch::link() {
  compareLayouts();
  SmallVector<Job *> jobs;
  for (Entry &entry : entries) {
    Options &options = entry.job->options;
    if (jobs.empty()) {
      linker.options.pipeline = options.pipeline;
      linker.options.lockFile = options.lockFile;
    }
    jobs.push_back(entry.job.get());
    entry.hasFailed = options.lockFile != linker.options.lockFile ||
                      !options.pipeline.bindings.assignsLike(
                          linker.options.pipeline.bindings);
    if (entry.hasFailed)
      entry.job->messages.push_back(toMessage(makeError(
          "linked jobs need the same binding flags, and this one's differ "
          "from the first one's")));
  }
  return success(!anyFailed() &&
                 succeeded(guardAll([&] { return linker.link(jobs); })));
}

void LinkedBatch::finish() {
  // There are no more groups than jobs, so each gets a call.
  batch.forEachJob([&](size_t group, std::unique_ptr<MLIRContext> &) {
    if (group < groups.size())
      for (size_t index : groups[group].jobs) {
        Job &job = *entries[index].job;
        if (job.options.reportsTimes)
          job.times.start();
        entries[index].hasFailed =
            failed(finishInBatch(job)) || failed(job.completeOutputs()) ||
            failed(job.report(batch.checkIncludes(index)));
        job.reportTimes();
      }
  });
}

LogicalResult LinkedBatch::checkStages() {
  SmallVector<const StageInterface *> shaders;
  for (Entry &entry : entries)
    for (const Job::Unit &unit : entry.job->units)
      if (unit.interface &&
          !llvm::is_contained(entry.job->options.frontEnd.disabledWarnings,
                              "stage-mismatch"))
        shaders.push_back(&*unit.interface);
  return guardAll([&] { return checkStageLinks(shaders); });
}

LogicalResult LinkedBatch::describe() {
  std::vector<ReflectedShader> shaders;
  llvm::StringSet<> used;
  for (Entry &entry : entries) {
    shaders.push_back(entry.job->reflected);
    for (const std::string &input : entry.job->getInputs())
      used.insert(getCanonicalPath(input));
    for (const OutputFile &output : entry.job->outputs)
      used.insert(getCanonicalPath(output.path));
  }
  return guardAll([&]() -> LogicalResult {
    const Options &options = linker.options;
    for (const std::string &path :
         {options.reflection, options.rootSignature, options.lockFile})
      if (!path.empty() && !isStream(path) &&
          used.contains(getCanonicalPath(path)))
        return emitError(UnknownLoc::get(context.get()))
               << "'" << path << "' is written by the link and used by a job";
    return linker.addDescriptions(shaders);
  });
}

LogicalResult LinkedBatch::write() {
  if (failed(linker.completeOutputs()))
    return failure();
  for (Entry &entry : entries)
    llvm::move(entry.job->outputs, std::back_inserter(linker.outputs));
  return linker.writeFiles();
}

LogicalResult LinkedBatch::run() {
  if (failed(batch.read()))
    return failure();
  entries.resize(batch.size());
  // The jobs write the depfiles.
  linker.options.depfile.clear();
  resolve();
  bool linked = !anyFailed() && succeeded(link());
  if (linked)
    finish();
  linked = linked && !anyFailed() && succeeded(checkStages()) &&
           succeeded(describe()) && succeeded(write());

  for (auto [index, entry] : llvm::enumerate(entries))
    batch.conclude(index, failure(entry.hasFailed),
                   entry.job ? entry.job->messages : entry.messages);
  report(host, linker.messages);
  return success(succeeded(batch.summarize()) && linked);
}

LogicalResult hlslres::runLinkedBatch(const Options &common,
                                      const DriverHost &host) {
  LogicalResult result = failure();
  runOnLargeStack([&] { result = LinkedBatch(common, host).run(); });
  return result;
}
