// One command line's way from its input to the bytes of its outputs.

#ifndef HLSLRES_LIB_DRIVER_JOB_H
#define HLSLRES_LIB_DRIVER_JOB_H

#include "Batch/StageLinks.h"
#include "HLSLRes/Driver/Driver.h"
#include "HLSLRes/Target/DXIL/Container.h"
#include "HLSLRes/Target/Reflection/Reflection.h"
#include "LargeStack.h"
#include "LockFile.h"
#include "Options.h"
#include "Support/ReadFiles.h"
#include "TimeReport.h"

namespace mlir::hlslres {

/// A context for jobs, which may use it one after the other.
std::unique_ptr<MLIRContext> createContext();

constexpr StringLiteral spirvMagic = "\x03\x02\x23\x07";

Message toMessage(llvm::Error error);

void report(const DriverHost &host, ArrayRef<Message> messages);

class Job {
public:
  /// The module that one target is compiled from.
  struct Unit {
    BindingModel model;
    OwningOpRef<ModuleOp> module;
    /// A copy from before the lowering, if the job is reflected.
    OwningOpRef<ModuleOp> bound;
    /// Set for a stage of a graphics pipeline, if the job is linked.
    std::optional<StageInterface> interface = {};
  };

  /// `source` stands in for the file `options.input`.
  Job(Options options, const DriverHost &host, MLIRContext &context,
      std::optional<llvm::MemoryBufferRef> source = std::nullopt);

  /// Reads the input, and runs the phase that both targets share.
  LogicalResult resolve();

  /// Gives the resolved `jobs` one assignment, under this job's options and
  /// lock.
  LogicalResult link(ArrayRef<Job *> jobs);

  /// Binds, lowers and encodes. It writes no file.
  LogicalResult finish();

  /// Adds the outputs of -Fre, -Frs and --describe.
  LogicalResult addDescriptions(ArrayRef<ReflectedShader> shaders);

  std::vector<std::string> getInputs() const;
  const std::set<std::string> &getIncludes() const { return dependencies; }

  /// Adds the depfile, and refuses outputs that would replace an input.
  LogicalResult completeOutputs();

  /// Makes what the job has added part of `lock`.
  void commitLock();

  /// Writes `outputs`, and the job's own lock, all or none.
  LogicalResult writeFiles();

  /// For -ftime-report, as the last step.
  void reportTimes();

  /// Turns an error into a message.
  LogicalResult report(llvm::Error error);

  /// Runs `step`, and turns what it diagnoses into `messages`. It fails with
  /// the step, after an error, and after a warning under -WX.
  LogicalResult guard(function_ref<LogicalResult()> step);

  /// Parses and verifies text or bytecode, within the limits on input.
  OwningOpRef<ModuleOp> loadMLIR(llvm::MemoryBufferRef buffer);

  Options options;
  /// The target of -Fo comes first.
  SmallVector<Unit, 2> units;
  std::vector<OutputFile> outputs;
  std::vector<Message> messages;
  TimeReport times;
  /// The size of what was parsed, which the context's growth follows.
  size_t bytesRead = 0;
  /// Whether `finish` fills `reflected`.
  bool isReflected = false;
  ReflectedShader reflected;
  /// A batch lends it; otherwise the job opens its own.
  LockFile *lock = nullptr;
  /// If set, it takes all that the job can give, in place of `outputs`.
  Build *build = nullptr;

private:
  LogicalResult fail(const Twine &text);
  LogicalResult checkOptions();
  LogicalResult checkBindingOptions();
  bool linksItself() const;
  LogicalResult takeRecordedRootSignature(const BindingLock &recorded);
  LogicalResult shareRootSignature(ArrayRef<Job *> jobs,
                                   ArrayRef<ModuleOp> modules);
  LogicalResult reflect(Unit &unit);
  /// Null after an error.
  std::unique_ptr<llvm::MemoryBuffer> readInput();
  FrontEndOptions getFrontEndOptions(BindingModel model);
  void noteFile(StringRef path, StringRef text, unsigned depth,
                BindingModel model);
  /// Leaves the second unit without a module if the first one's serves.
  LogicalResult load();
  LogicalResult loadHLSL(llvm::MemoryBufferRef buffer);
  OwningOpRef<ModuleOp> loadKernelsOrShader(llvm::MemoryBufferRef buffer);
  LogicalResult runPasses(ModuleOp module,
                          function_ref<void(OpPassManager &)> build);
  LogicalResult finish(Unit &unit, bool isFirst);

  // Actions.cpp
  LogicalResult runWithoutModule();
  LogicalResult preprocess(llvm::MemoryBufferRef input);
  LogicalResult compileRootSignature(llvm::MemoryBufferRef input);
  LogicalResult dumpBinary(StringRef binary);

  // Outputs/
  void add(OutputKind kind, StringRef path, std::string bytes);
  LogicalResult addResults(Unit &unit, bool isFirst);
  LogicalResult addText(Unit &unit, OutputKind kind, StringRef path);
  /// For -Fo and -Fh.
  LogicalResult addBinary(std::string bytes);
  FailureOr<std::string> serialize(Unit &unit);
  LogicalResult addContainer(ContainerParts parts);
  LogicalResult addSideOutputs(const ContainerParts &parts);
  LogicalResult addDisassembly(StringRef binary, StringRef path);
  /// The file of -setrootsignature.
  FailureOr<SmallVector<int32_t>> readNewRootSignature();
  DXILDebugOptions getDebugOptions() const;
  /// Whether no flag takes any of the results, so that they are shown.
  bool showsListing() const;
  /// Where the listing goes; empty if none is wanted.
  StringRef getListingFile() const;

  const DriverHost &host;
  MLIRContext &context;
  std::optional<llvm::MemoryBufferRef> source;
  std::set<std::string> dependencies;
  /// By BindingModel, what each target has read; only for debug information.
  std::array<DebugSources, 2> debugSources;
  std::set<std::pair<BindingModel, std::string>> debugFiles;
  /// What -H prints.
  std::string includeTrace;
  LockFiles ownLocks;
  bool isLinked = false;
};

/// Compiles the lines of `common.batch`, each on top of `common`.
LogicalResult runBatch(const Options &common, const DriverHost &host);

/// As `runBatch`, with one assignment of bindings.
LogicalResult runLinkedBatch(const Options &common, const DriverHost &host);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_JOB_H
