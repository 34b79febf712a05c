// The root signature that linked shaders share, also when one is rebuilt alone.

#include "Driver/Job.h"
#include "HLSLRes/Analysis/RootSignature.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::hlslres;

/// The entry point that is to get a root signature, if the job has one.
static EntryPointOp findEmbedder(Job &job) {
  Job::Unit &unit = job.units.front();
  if (unit.model == BindingModel::D3D12 &&
      job.options.pipeline.bindings.embedRootSignature)
    for (EntryPointOp entryPoint : unit.module->getOps<EntryPointOp>())
      if (!entryPoint.getRootSignature() && !isRayStage(entryPoint.getStage()))
        return entryPoint;
  return {};
}

/// Such as `scene.hlsl -E pixel -D HDR`, which no folder is part of.
static std::string nameShader(const Options &options, EntryPointOp entryPoint) {
  std::string name = (llvm::sys::path::filename(options.input) + " -E " +
                      entryPoint.getFunction())
                         .str();
  for (const std::string &macro : options.frontEnd.macros)
    name += " -D " + macro;
  return llvm::json::isUTF8(name) ? name : llvm::json::fixUTF8(name);
}

/// The root signatures of the shader's links or, if it has none, of those of
/// its other permutations.
static std::set<std::vector<int32_t>> findRecorded(const BindingLock &lock,
                                                   StringRef shader) {
  std::set<std::vector<int32_t>> own, similar;
  for (const BindingLock::Link &link : lock.links) {
    for (StringRef other : link.shaders) {
      if (other == shader)
        own.insert(link.rootSignature);
      else if (other.split(" -D ").first == shader.split(" -D ").first)
        similar.insert(link.rootSignature);
    }
  }
  return own.empty() ? similar : own;
}

LogicalResult Job::takeRecordedRootSignature(const BindingLock &recorded) {
  EntryPointOp entryPoint = findEmbedder(*this);
  if (!entryPoint)
    return success();
  auto found = findRecorded(recorded, nameShader(options, entryPoint));
  if (found.empty())
    return success();
  if (found.size() == 1) {
    entryPoint.setRootSignature(ArrayRef(*found.begin()));
    FailureOr<RootSignature> signature = RootSignature::read(entryPoint);
    if (succeeded(signature) &&
        succeeded(checkRootSignature(entryPoint, *signature)))
      return success();
  }
  return fail(
      "'" + options.lockFile + "' records " +
      (found.size() == 1 ? "that root signature" : "several root signatures") +
      " for this shader and those that it was linked with; build them "
      "all with --link, or delete the line from \"links\"");
}

LogicalResult Job::shareRootSignature(ArrayRef<Job *> jobs,
                                      ArrayRef<ModuleOp> modules) {
  BindingLock::Link link;
  SmallVector<ModuleOp> embedding;
  for (Job *job : jobs) {
    if (EntryPointOp entryPoint = findEmbedder(*job)) {
      link.shaders.insert(nameShader(job->options, entryPoint));
      embedding.push_back(*job->units.front().module);
    }
  }
  if (embedding.empty())
    return success();
  FailureOr<RootSignature> signature = RootSignature::get(modules);
  if (failed(signature))
    return failure();
  for (ModuleOp module : embedding)
    embedRootSignature(module, *signature);
  if (lock && options.link) {
    llvm::append_range(link.rootSignature, signature->encode());
    lock->editor->record(std::move(link));
  }
  return success();
}
