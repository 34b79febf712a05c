// The parts of a job that share bindings with others and describe them.

#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Bindings/Passes.h"
#include "Job.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult Job::checkBindingOptions() {
  if (options.link)
    return fail("--link goes beside --batch; DXC's -link, which links compiled "
                "libraries, is not supported");
  if (!options.rootSignature.empty() && options.spirv)
    return fail("-Frs describes DXIL, so it excludes -spirv");
  if ((options.describe || !options.reflection.empty()) &&
      options.emit == Emit::HLSLRes)
    return fail("reflection needs a back end, so it excludes --emit=hlslres");
  if (!options.extraSPIRV.empty())
    options.pipeline.bindings.refuseLayoutMismatch = true;
  isReflected |= options.describesShaders();
  return success();
}

bool Job::linksItself() const {
  // A source may hide one API's declarations from the other's compiler.
  bool isPortablePair = units.size() > 1 && options.pipeline.bindings.policy ==
                                                BindingPolicy::Portable;
  return !isLinked && (isPortablePair || !options.lockFile.empty());
}

LogicalResult Job::link(ArrayRef<Job *> jobs) {
  if (!lock && !options.lockFile.empty()) {
    ownLocks.open(options.lockFile, host);
    lock = &ownLocks.get(options.lockFile);
  }
  if (lock && !lock->editor)
    return fail(lock->error);
  BindingOptions bindings = options.pipeline.bindings;
  bindings.remarks = options.pipeline.remarks;

  LinkedModules modules;
  for (Job *job : jobs) {
    job->isLinked = true;
    for (Unit &unit : job->units)
      modules.get(unit.model).push_back(*unit.module);
  }
  if (failed(lock ? linkBindings(modules, bindings, *lock->editor)
                  : linkBindings(modules, bindings)) ||
      (lock && !options.link &&
       failed(takeRecordedRootSignature(lock->contents))) ||
      failed(shareRootSignature(jobs, modules.d3d12)))
    return failure();
  // Others need to wait only for a job that has something to add.
  if (lock && lock->exists && !lock->editor->hasChanges())
    ownLocks.release();
  return success();
}

void Job::commitLock() {
  if (!lock)
    return;
  lock->isAhead |= !lock->exists || lock->editor->hasChanges();
  lock->editor->commit();
}

/// The one root signature of all `modules`, which must serve each of them.
static FailureOr<RootSignature> getCommonSignature(ArrayRef<ModuleOp> modules) {
  FailureOr<RootSignature> signature = RootSignature::get(modules);
  if (failed(signature))
    return failure();
  for (ModuleOp module : modules)
    for (EntryPointOp entryPoint : module.getOps<EntryPointOp>())
      if (failed(checkRootSignature(entryPoint, *signature)))
        return failure();
  return signature;
}

LogicalResult Job::addDescriptions(ArrayRef<ReflectedShader> shaders) {
  if (!options.describesShaders())
    return success();
  SmallVector<ModuleOp> modules;
  for (const ReflectedShader &shader : shaders)
    if (RootSignature::appliesTo(shader.d3d12))
      modules.push_back(shader.d3d12);
  FailureOr<RootSignature> signature;
  if (!modules.empty() && failed(signature = getCommonSignature(modules)))
    return failure();

  auto addPrinted = [&](OutputKind kind, StringRef path, auto print) {
    if (path.empty())
      return true;
    std::string text;
    llvm::raw_string_ostream stream(text);
    LogicalResult result = print(stream);
    add(kind, path, std::move(text));
    return succeeded(result);
  };
  auto printAs = [&](ReflectionFormat format) {
    return
        [=](raw_ostream &os) { return printReflection(shaders, format, os); };
  };
  auto printRootSignature = [&](raw_ostream &os) {
    if (modules.empty())
      return fail("-Frs needs an entry point that is compiled to DXIL, with "
                  "registers and without root signatures in subobjects");
    signature->print(os);
    os << '\n';
    return success();
  };
  return success(addPrinted(OutputKind::ReflectionJSON, options.reflection,
                            printAs(ReflectionFormat::JSON)) &&
                 addPrinted(OutputKind::RootSignatureText,
                            options.rootSignature, printRootSignature) &&
                 addPrinted(OutputKind::Report, options.describe ? "-" : "",
                            printAs(ReflectionFormat::Table)));
}
