// A value may differ only if it also changes when the witness is run in another
// way that is just as right, and for rounding only by about as much.

#include "Verdict.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace runner;
using namespace twin;

namespace {

struct Difference {
  std::string place;
  Cell expected;
  uint64_t actual;
};

} // namespace

static double getDistance(Scalar type, uint64_t first, uint64_t second) {
  if (first == second)
    return 0;
  if (type.isInteger())
    return std::abs(double(SignExtend64(first - second, type.bits)));
  double x = type.toDouble(first), y = type.toDouble(second);
  if (x == y || (std::isnan(x) && std::isnan(y)))
    return 0;
  return std::isfinite(x) && std::isfinite(y) ? std::abs(x - y) : INFINITY;
}

/// Compilers fold constants with different precision, and flush denormals.
static bool isClose(Scalar type, uint64_t first, uint64_t second) {
  double distance = getDistance(type, first, second);
  if (type.isInteger() || std::isinf(distance) || distance == 0)
    return distance == 0;
  double lastPlace = type.bits == 16   ? 0x1p-10
                     : type.bits == 32 ? 0x1p-23
                                       : 0x1p-52;
  return distance <= 2 * lastPlace * std::abs(type.toDouble(first)) + 0x1p-126;
}

static std::vector<Difference> findDifferences(const Outcome &expected,
                                               const Outcome &actual,
                                               size_t &values) {
  std::vector<Difference> found;
  for (const auto &[place, cell] : expected.cells) {
    if (cell.isStageOutput && !actual.hasAllOutputs &&
        !actual.cells.count(place))
      continue;
    ++values;
    if (uint64_t bits = actual.get(place, cell);
        !isClose(cell.type, cell.bits, bits))
      found.push_back({place, cell, bits});
  }
  for (auto [place, cell] : actual.cells)
    if (!expected.cells.count(place) &&
        !isClose(cell.type, cell.before, cell.bits)) {
      ++values;
      uint64_t bits = std::exchange(cell.bits, cell.before);
      found.push_back({place, cell, bits});
    }
  return found;
}

/// Runs both again with errors in each inexact operation.
static void dropRounding(const Pair &pair, ArrayRef<double> errors,
                         unsigned trials, std::vector<Difference> &open) {
  Variation variation = pair.variation;
  auto drop = [&](Rerun rerun, bool isWitness) {
    if (open.empty() || !rerun)
      return;
    Outcome noisy = rerun(variation);
    erase_if(open, [&](const Difference &own) {
      const Cell &cell = own.expected;
      double moved = getDistance(cell.type, noisy.get(own.place, cell),
                                 isWitness ? cell.bits : own.actual);
      return noisy.isFinished &&
             getDistance(cell.type, cell.bits, own.actual) <= 2 * moved;
    });
  };
  for (double error : errors)
    for (unsigned trial = 0; trial < trials; ++trial) {
      variation.error = error;
      variation.random = variation.random + trial;
      drop(pair.rerunWitness, true);
      drop(pair.rerunCandidate, false);
    }
}

/// What another run changes at all has no one right value.
static void dropUnstable(Rerun rerun, const Variation &variation,
                         std::vector<Difference> &open) {
  if (open.empty())
    return;
  Outcome other = rerun(variation);
  erase_if(open, [&](const Difference &own) {
    return other.isFinished && !isClose(own.expected.type, own.expected.bits,
                                        other.get(own.place, own.expected));
  });
}

static void dropUndefined(const Pair &pair, std::vector<Difference> &open) {
  Variation variation = pair.variation;
  for (uint8_t byte : {0x3C, 0xBF, 0x01, 0xFF, 0x42}) {
    variation.undefined = byte;
    dropUnstable(pair.rerunWitness, variation, open);
  }
}

static void dropRaces(const Pair &pair, std::vector<Difference> &open) {
  Variation variation = pair.variation;
  for (bool isBackwards : {false, true})
    for (bool isLockstep : {false, true}) {
      variation.isBackwards = isBackwards;
      variation.isLockstep = isLockstep;
      dropUnstable(pair.rerunWitness, variation, open);
    }
  // A driver chooses which pixels share a wave.
  variation = pair.variation;
  variation.waveSize = 4;
  if (variation.isLikeVulkan && pair.witness.stage == "ps")
    dropUnstable(pair.rerunWitness, variation, open);
}

static void dropNonFinite(const Pair &pair, std::vector<Difference> &open) {
  Variation variation = pair.variation;
  variation.replacesNonFinite = true;
  for (unsigned trial = 0; trial < 8; ++trial) {
    variation.random = Key(trial);
    dropUnstable(pair.rerunWitness, variation, open);
  }
}

/// The candidate may keep 32 bits of a value, and the witness only 16.
static void dropWider(const Pair &pair, std::vector<Difference> &open) {
  erase_if(open, [&](const Difference &own) {
    Scalar type = own.expected.type, narrow{type.kind, 16};
    uint64_t kept = narrow.fromDouble(type.toDouble(own.actual));
    return pair.witness.hasMinimumPrecision &&
           narrow.toDouble(kept) == type.toDouble(own.expected.bits);
  });
}

static void dropDisputed(const Pair &pair, std::vector<Difference> &open) {
  if (open.empty() || !pair.runSecondWitness)
    return;
  Outcome other = pair.runSecondWitness(pair.variation);
  erase_if(open, [&](const Difference &own) {
    return isClose(own.expected.type, own.actual,
                   other.get(own.place, own.expected));
  });
}

void Verdict::add(const Pair &pair) {
  ++seeds;
  if (!pair.actual.isFinished) {
    differences.push_back(formatv("seed {0}: it does not end", pair.seed));
    return;
  }
  std::vector<Difference> open =
      findDifferences(pair.expected, pair.actual, values);
  size_t left = open.size();
  auto credit = [&](const char *reason) {
    if (open.size() < left)
      explained[reason] += left - open.size();
    left = open.size();
  };
  dropRounding(pair, {1, 4}, 2, open);
  credit("rounding");
  dropWider(pair, open);
  credit("minimum precision");
  dropUndefined(pair, open);
  credit("undefined");
  dropNonFinite(pair, open);
  credit("non-finite");
  dropRaces(pair, open);
  credit("order of lanes");
  dropRounding(pair, {4, 16}, 8, open);
  // Vulkan allows its functions and filters less precision.
  if (pair.variation.isLikeVulkan)
    dropRounding(pair, {256, 2048}, 20, open);
  credit("rounding");
  dropDisputed(pair, open);
  credit("second witness");
  // Arrays lie differently in the two, so an index outside one may reach
  // anything. A driver also has its own answer to a misaligned address.
  if (pair.variation.isLikeVulkan ? pair.expected.hasInvalidOperation
                                  : pair.expected.leavesBounds)
    open.clear();
  credit("invalid access");

  constexpr size_t mostReports = 4;
  for (const Difference &own : ArrayRef(open).take_front(mostReports))
    differences.push_back(
        formatv("seed {0}: {1} is {2}, not {3} (one of {4})", pair.seed,
                own.place, own.expected.type.print(own.actual),
                own.expected.type.print(own.expected.bits), open.size()));
}

json::Object Verdict::toJSON() const {
  json::Object reasons;
  for (const auto &[reason, count] : explained)
    reasons[reason] = count;
  return json::Object{{"verdict", hasDifferences() ? "different"
                                  : values         ? "same"
                                  : seeds          ? "writes nothing"
                                                   : "no usable seed"},
                      {"seeds", seeds},
                      {"values", values},
                      {"explained", std::move(reasons)},
                      {"differences", differences}};
}
