// Compares runs, and finds what explains their differences.

#ifndef HLSLRES_TWIN_VERDICT_H
#define HLSLRES_TWIN_VERDICT_H

#include "Outcome.h"
#include "Variation.h"

#include "llvm/Support/JSON.h"

namespace twin {

using Rerun = llvm::function_ref<Outcome(const Variation &)>;

/// Two runs on the data of one seed, and the means to vary them.
struct Pair {
  unsigned seed;
  const runner::Shader &witness;
  Variation variation;
  const Outcome &expected, &actual;
  Rerun rerunWitness;
  /// Null for a run on Vulkan.
  Rerun rerunCandidate;
  /// Null if the witness's compiler has given only one container.
  Rerun runSecondWitness;
};

/// What the runs of one candidate show, over all seeds.
class Verdict {
public:
  void add(const Pair &pair);

  bool hasDifferences() const { return !differences.empty(); }
  llvm::json::Object toJSON() const;

private:
  unsigned seeds = 0;
  size_t values = 0;
  /// The number of values that differ for each reason.
  std::map<std::string, size_t> explained;
  std::vector<std::string> differences;
};

} // namespace twin

#endif // HLSLRES_TWIN_VERDICT_H
