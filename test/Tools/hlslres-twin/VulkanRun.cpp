// Runs a SPIR-V module on a Vulkan device.

#include "Companions.h"
#include "Runs.h"

#include "Runtime/VulkanJob/ShaderModule.h"
#include "Runtime/VulkanJob/Submission.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace twin;

bool twin::fitsVulkan(const Outcome &outcome) {
  constexpr uint32_t mostElements = 128;
  return !outcome.hasPartialBarrier &&
         all_of(make_second_range(outcome.lastElements),
                [](uint32_t last) { return last < mostElements; });
}

/// Views of a heap share one binding, and sets may be too many for the device.
/// So the nth declaration moves to binding 2n of set 0, and its counter behind.
static ShaderFile rebind(const ShaderFile &file, const Reflection &reflection) {
  return moveBindings(file, [&](BoundVariable &variable) {
    StringRef name = variable.name;
    bool isCounter = name.consume_front("counter.var.");
    for (auto [index, declaration] : enumerate(reflection.declarations)) {
      const Resource &own = declaration.prototype;
      if (StringRef(own.name).ends_with(name) &&
          (isCounter
               ? own.counterBinding == variable.binding
               : own.binding == variable.binding && own.set == variable.set)) {
        variable.set = 0;
        variable.binding = 2 * index + isCounter;
        return;
      }
    }
    fail("the reflection lacks '" + variable.name + "'");
  });
}

static ShaderFile compile(const Companion &companion,
                          const ShaderSources &sources) {
  SmallString<64> path;
  int descriptor;
  if (std::error_code error = sys::fs::createTemporaryFile(
          "hlslres-twin", "hlsl", descriptor, path))
    fail("cannot make a temporary file: " + error.message());
  FileRemover remover(path);
  raw_fd_ostream(descriptor, /*shouldClose=*/true) << companion.source;
  return sources.load(path, companion.stage);
}

/// Returns the declaration of each resource that it adds.
static std::vector<const Declaration *>
addResources(const Reflection &reflection, const Contents &contents,
             const Outcome &like, Job &job) {
  std::vector<const Declaration *> declarations;
  for (auto [index, declaration] : enumerate(reflection.declarations)) {
    auto used = like.lastElements.find(declaration.identity);
    uint32_t count = used == like.lastElements.end() ? 1 : used->second + 1;
    // Of views that Direct3D cannot tell apart, the first gives the types.
    const Declaration *first = reflection.find(declaration.identity);
    // A driver may read the descriptor for a lane that is not active.
    constexpr uint32_t pastSmallIntegers = 42;
    count =
        std::max(count, std::min(declaration.count - 1, pastSmallIntegers) + 1);
    for (uint32_t element : seq(count)) {
      Resource &added =
          job.resources.emplace_back(contents.make(*first, element));
      added.set = 0;
      added.binding = 2 * index;
      added.counterBinding.reset();
      if (declaration.prototype.counterBinding)
        added.counterBinding = 2 * index + 1;
      declarations.push_back(first);
    }
  }
  return declarations;
}

/// For Direct3D, a specialization constant is a member of `$Globals`.
static void specialize(const ShaderFile &file, const Reflection &direct3D,
                       const Contents &contents, Job &job) {
  const Declaration *globals = direct3D.find("$Globals");
  if (!globals)
    return;
  std::string data = contents.make(*globals, 0).data;
  for (const auto &[id, name] : findSpecializations(file))
    for (const Leaf &leaf : globals->leaves)
      if (leaf.path == name)
        job.specializations.emplace_back(
            id, data.substr(leaf.offset, leaf.type.getBytes()));
}

Outcome VulkanShader::run(const Contents &contents, const Container &witness,
                          const Outcome &like) const {
  const Shader &container = *witness.shader;
  Job job;
  specialize(file, witness.reflection, contents, job);
  job.groups = getGroups(container);
  std::vector<const Declaration *> declarations =
      addResources(reflection, contents, like, job);
  std::vector<Resource> before = job.resources;

  std::vector<ShaderFile> shaders{rebind(file, reflection)};
  Companion companion;
  if (container.stage != "cs") {
    job.work = Work::Draw;
    bool isVertex = container.stage == "vs";
    companion = (isVertex ? catchVertices : feedPixels)(
        container, reflection, {contents.seed, /*isLikeVulkan=*/true}, job);
    shaders.insert(shaders.begin() + isVertex, compile(companion, sources));
  }
  Submission submission(device);
  recordShaders(submission, job, bindResources(submission, job, shaders),
                shaders);
  submission.submit();

  Outcome outcome;
  outcome.hasAllOutputs = false;
  for (auto [declaration, old, now] : zip(declarations, before, job.resources))
    addChanges(*declaration, old, now, outcome);
  for (const Observation &seen : companion.observations)
    outcome.cells[seen.place] = {
        seen.type,
        seen.type.load(&job.resources[seen.resource].data[seen.offset])};
  return outcome;
}
