// Runs a shader's thread groups, one after the other.

#include "Runtime.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace runner;

using Index3D = std::array<uint32_t, 3>;

static Index3D unflatten(uint32_t index, const Index3D &size) {
  return {index % size[0], index / size[0] % size[1],
          index / size[0] / size[1]};
}

/// Where the group's shape allows, each four lanes are a square.
static Index3D unflattenQuads(uint32_t index, const Index3D &size) {
  if (size[0] % 2 || size[1] % 2)
    return unflatten(index, size);
  auto [x, y, z] = unflatten(index / 4, {size[0] / 2, size[1] / 2, size[2]});
  return {2 * x + index % 2, 2 * y + index / 2 % 2, z};
}

static uint32_t chooseWaveSize(const Job &job, const Shader &shader) {
  auto [least, greatest, preferred] = shader.waveSizes;
  if (!least)
    return job.waveSize;
  return preferred ? preferred
                   : std::clamp(job.waveSize, least, std::max(least, greatest));
}

void runner::forEachGroup(
    Job &job, Shader &shader, const Index3D &groups,
    function_ref<void(Execution &, MutableArrayRef<Lane>)> run) {
  Execution execution{shader, job, chooseWaveSize(job, shader)};
  bool usesQuads = any_of(shader.sites, [](const Site &site) {
    return site.operation->scope == Scope::Quad;
  });
  const Index3D &threads = shader.threads;
  uint32_t count = groups[0] * groups[1] * groups[2];
  for (uint32_t group = 0; group < count; ++group) {
    for (std::string &memory : shader.groupshared)
      fill(memory, char(shader.undefined));
    std::vector<Lane> lanes(threads[0] * threads[1] * threads[2]);
    for (auto [index, lane] : enumerate(lanes)) {
      lane.group =
          unflatten(job.isBackwards ? count - 1 - group : group, groups);
      lane.thread = (usesQuads ? unflattenQuads : unflatten)(index, threads);
    }
    run(execution, lanes);
  }
}

void runner::dispatch(Job &job, Shader &shader) {
  forEachGroup(job, shader, job.groups, runLanes);
}
