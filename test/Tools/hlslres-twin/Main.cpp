// Runs shaders of one source on the same seeded data, and compares all that
// they write. See docs/twin-runs.md.

#include "Runs.h"
#include "Verdict.h"

#include "Runtime/Vulkan/Device.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace twin;

static cl::OptionCategory own("Twin runs");
static cl::opt<std::string> witnessPath(cl::Positional, cl::Required,
                                        cl::desc("WITNESS"), cl::cat(own));
static cl::list<std::string> candidatePaths(cl::Positional, cl::OneOrMore,
                                            cl::desc("CANDIDATE..."),
                                            cl::cat(own));
static cl::opt<std::string>
    reflectionPath("reflection", cl::Required, cl::cat(own),
                   cl::desc("The JSON of -Fre for the containers. That of a "
                            "SPIR-V module is its path with .json added"));
static cl::opt<std::string> secondWitnessPath(
    "second-witness", cl::cat(own),
    cl::desc("Another container, whose values are also taken as right"));
static cl::opt<unsigned> seedCount("seeds", cl::init(6), cl::cat(own),
                                   cl::desc("The sets of data to try"));
static cl::opt<unsigned>
    vulkanSeedCount("vulkan-seeds", cl::init(2), cl::cat(own),
                    cl::desc("How many of them a SPIR-V module gets"));

namespace {

/// A seed on which the witness ends.
struct Trial {
  /// The code of -Od runs more operations.
  Variation getVariation() const {
    Variation variation;
    variation.mostCalls = 20 * expected.calls + 1'000'000;
    return variation;
  }

  Contents contents;
  Outcome expected;
};

class Judge {
public:
  explicit Judge(std::string compiler)
      : reflection(reflectionPath, "d3d12"), witness(load(witnessPath)),
        sources{std::move(compiler),
                {"-enable-16bit-types", "-no-warnings"},
                /*isForVulkan=*/true} {
    constexpr uint64_t usualCalls = 3'000'000, mostCalls = 40'000'000;
    for (unsigned number = 0; number < seedCount; ++number)
      explore(number, usualCalls);
    // A shader that has written nothing yet gets more time, then more seeds.
    if (trials.empty())
      explore(0, mostCalls);
    constexpr unsigned mostSeeds = 48;
    for (unsigned number = seedCount; number < mostSeeds && !hasValues;
         ++number)
      explore(number, usualCalls / 3);
  }

  /// The share of the witness's operations that some seed has run.
  double getReach() const {
    return double(witness.reached.size()) /
           std::max<size_t>(witness.shader->sites.size(), 1);
  }

  Verdict judgeContainer(StringRef path) {
    Container candidate = load(path);
    Verdict verdict;
    for (Trial &trial : trials) {
      // What the witness defines must not be undefined here, so the two get
      // different garbage.
      Variation usual = trial.getVariation(), other = usual;
      other.undefined = 0x3C;
      Outcome actual = candidate.run(trial.contents, other);
      if (!actual.isFinished &&
          !witness.run(trial.contents, other).isFinished) {
        other = usual;
        actual = candidate.run(trial.contents, usual);
      }
      auto rerun = [&](Variation variation) {
        variation.undefined = other.undefined;
        return candidate.run(trial.contents, variation);
      };
      compare(trial, usual, trial.expected, actual, rerun, verdict);
    }
    return verdict;
  }

  Verdict judgeModule(const std::string &path) {
    if (!is_contained({"cs", "vs", "ps"}, witness.shader->stage))
      fail("only compute, vertex and pixel shaders run on Vulkan");
    VulkanShader candidate{{path, readFile(path)},
                           {path + ".json", "vulkan"},
                           getDevice(),
                           sources};

    // A driver takes long to compile, so it gets the seeds that show most.
    auto sorted = to_vector(make_pointer_range(trials));
    stable_sort(sorted, [](const Trial *first, const Trial *second) {
      auto getRank = [](const Outcome &own) {
        return std::tuple(!own.cells.empty(), !own.hasInvalidOperation,
                          own.cells.size());
      };
      return getRank(first->expected) > getRank(second->expected);
    });
    Verdict verdict;
    unsigned left = vulkanSeedCount;
    for (Trial *trial : sorted) {
      if (!left)
        break;
      Variation variation = trial->getVariation();
      variation.isLikeVulkan = variation.isLockstep = true;
      variation.waveSize = getDevice().subgroups.subgroupSize;
      Outcome expected = witness.run(trial->contents, variation);
      if (!expected.isFinished || !fitsVulkan(expected))
        continue;
      compare(*trial, variation, expected,
              candidate.run(trial->contents, witness, expected), nullptr,
              verdict);
      --left;
    }
    return verdict;
  }

private:
  void explore(unsigned number, uint64_t mostCalls) {
    Contents contents({number});
    Outcome outcome = witness.explore(contents, mostCalls);
    if (!outcome.isFinished || (number >= seedCount && outcome.cells.empty()))
      return;
    hasValues |= !outcome.cells.empty();
    trials.push_back({std::move(contents), std::move(outcome)});
  }

  Container load(StringRef path) const {
    return {reflection, loadShader({path.str(), readFile(path)})};
  }

  const Device &getDevice() {
    if (!device)
      if (Error error = Device::open().moveInto(device))
        fail(toString(std::move(error)));
    return *device;
  }

  void compare(Trial &trial, const Variation &variation,
               const Outcome &expected, const Outcome &actual,
               Rerun rerunCandidate, Verdict &verdict) {
    auto rerunWitness = [&](const Variation &other) {
      return witness.run(trial.contents, other);
    };
    auto runSecondWitness = [&](const Variation &other) {
      if (!secondWitness)
        secondWitness.emplace(load(secondWitnessPath));
      return secondWitness->run(trial.contents, other);
    };
    verdict.add({trial.contents.seed.number, *witness.shader, variation,
                 expected, actual, rerunWitness, rerunCandidate,
                 secondWitnessPath.empty() ? Rerun() : runSecondWitness});
  }

  Reflection reflection;
  Container witness;
  std::optional<Container> secondWitness;
  std::deque<Trial> trials;
  bool hasValues = false;
  ShaderSources sources;
  std::unique_ptr<Device> device;
};

} // namespace

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(own);
  cl::ParseCommandLineOptions(
      argc, argv,
      "Compares what each CANDIDATE, a container or SPIR-V, writes with what "
      "the container WITNESS writes.\n");

  Judge judge(findCompiler(argv[0]));
  bool differs = false;
  for (const std::string &path : candidatePaths) {
    Verdict verdict = ShaderFile{path, readFile(path)}.isSPIRV()
                          ? judge.judgeModule(path)
                          : judge.judgeContainer(path);
    differs |= verdict.hasDifferences();
    json::Object line = verdict.toJSON();
    line["candidate"] = path;
    line["reachedPercent"] = int(100 * judge.getReach());
    (outs() << json::Value(std::move(line)) << "\n").flush();
  }
  // Exit handlers would race with a driver's threads.
  std::_Exit(differs);
}
