// Numbers that depend only on a seed and on the name of their place.

#ifndef HLSLRES_TWIN_SEED_H
#define HLSLRES_TWIN_SEED_H

#include "Runtime/Job/Values.h"

#include "llvm/Support/xxhash.h"

namespace twin {

/// A hash of a place, built part by part.
class Key {
public:
  explicit Key(uint64_t bits = 0) : bits(bits) {}

  /// SplitMix64's finalizer.
  Key operator+(uint64_t part) const {
    uint64_t mixed = bits * 31 + part + 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return Key(mixed ^ mixed >> 31);
  }
  Key operator+(llvm::StringRef part) const {
    return *this + llvm::xxh3_64bits(part);
  }

  uint64_t getBits() const { return bits; }
  uint32_t choose(uint32_t count) const { return (bits >> 8) % count; }
  double getReal(double least, double greatest) const {
    return least + (greatest - least) * double(bits >> 11) * 0x1p-53;
  }

private:
  uint64_t bits;
};

/// Shaders use integers as counts, indices and flags, so most are small. Seeds
/// take turns among ranges, to reach different branches.
struct Seed {
  uint64_t getValue(Key place, runner::Scalar type) const {
    static constexpr struct {
      int leastInteger, integers;
      double leastReal, greatestReal;
      bool hasWideIntegers;
    } profiles[] = {{1, 7, 0.05, 1, false},   {0, 2, -1, 1, false},
                    {8, 32, 0.1, 4, false},   {0, 16, -2, 2, true},
                    {0, 5, 0.02, 0.6, false}, {-1, 5, -0.2, 1.2, true}};
    const auto &profile = profiles[number % std::size(profiles)];
    Key key = place + number;
    if (!type.isInteger())
      return type.fromDouble(
          key.getReal(profile.leastReal, profile.greatestReal));
    // These bits also make a modest float, or two modest halves.
    if (profile.hasWideIntegers && (key + 1).choose(4) == 0)
      return ((key.getBits() & 0x07FF87FF07FF87FF) | 0x3800380038003800) >>
             (64 - type.bits);
    int value = profile.leastInteger + int(key.choose(profile.integers));
    return type.fromDouble(
        type.kind == runner::Scalar::Signed ? value : std::max(value, 0));
  }

  unsigned number;
};

} // namespace twin

#endif // HLSLRES_TWIN_SEED_H
