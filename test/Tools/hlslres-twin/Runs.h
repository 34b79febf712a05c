// Runs one shader alone on seeded data.

#ifndef HLSLRES_TWIN_RUNS_H
#define HLSLRES_TWIN_RUNS_H

#include "Contents.h"
#include "Variation.h"

#include "Runtime/Tool/Sources.h"
#include "llvm/ADT/DenseSet.h"

namespace runner {
struct Device;
} // namespace runner

namespace twin {

/// A container, ready to run in the executor.
struct Container {
  Outcome run(Contents &contents, const Variation &variation);
  /// The first run for a seed, which gives byte-address buffers their types.
  Outcome explore(Contents &contents, uint64_t mostCalls);

  const Reflection &reflection;
  std::unique_ptr<Shader> shader;
  /// The places that a run has come to.
  llvm::DenseSet<const Site *> reached;
};

/// Whether Vulkan can bind what the run has used, and defines what it has done.
bool fitsVulkan(const Outcome &outcome);

/// A compute, vertex or pixel shader in SPIR-V.
struct VulkanShader {
  /// `like` is a run of `witness`, which has the same source.
  Outcome run(const Contents &contents, const Container &witness,
              const Outcome &like) const;

  ShaderFile file;
  Reflection reflection;
  const Device &device;
  /// Compiles the stage that feeds it or takes its outputs.
  const ShaderSources &sources;
};

} // namespace twin

#endif // HLSLRES_TWIN_RUNS_H
