// Runs a pipeline that is given as text on a module in memory.

#include "HLSLRes/InitAll.h"
#include "Job.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace mlir::hlslres;

static LogicalResult addPipeline(StringRef text, PassManager &pm) {
  if (text.consume_front("builtin.module("))
    text.consume_back(")");
  std::string problem;
  llvm::raw_string_ostream stream(problem);
  if (failed(parsePassPipeline(text, pm, stream)))
    return emitError(UnknownLoc::get(pm.getContext()),
                     "cannot read the pipeline '" + text + "'\n" +
                         StringRef(problem).rtrim());
  protectConvergence(pm);
  return success();
}

FailureOr<std::string> hlslres::runPipelineOnText(llvm::MemoryBufferRef input,
                                                  StringRef pipeline,
                                                  const DriverHost &host) {
  FailureOr<std::string> result;
  std::vector<Message> messages;
  runOnLargeStack([&] {
    std::unique_ptr<MLIRContext> context = createContext();
    DialectRegistry registry;
    registerPatternSets(registry);
    context->appendDialectRegistry(registry);
    Options options;
    options.input = input.getBufferIdentifier();
    Job job(std::move(options), host, *context);
    std::string text;
    if (succeeded(job.guard([&] {
          PassManager pm(context.get(), ModuleOp::getOperationName());
          OwningOpRef<ModuleOp> module = job.loadMLIR(input);
          if (!module || failed(addPipeline(pipeline, pm)) ||
              failed(pm.run(*module)))
            return failure();
          llvm::raw_string_ostream stream(text);
          module->print(stream);
          return success();
        })))
      result = std::move(text);
    messages = std::move(job.messages);
  });
  report(host, messages);
  return result;
}
