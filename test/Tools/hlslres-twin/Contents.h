// What each resource holds before a run.

#ifndef HLSLRES_TWIN_CONTENTS_H
#define HLSLRES_TWIN_CONTENTS_H

#include "Outcome.h"
#include "Reflection.h"
#include "Seed.h"

namespace twin {

/// Makes a resource when it is first asked for, so that an unbounded array or a
/// heap has whatever a shader picks.
class Contents {
public:
  explicit Contents(Seed seed) : seed(seed) {}

  /// The same numbers for any layout of the declaration.
  Resource make(const Declaration &declaration, uint32_t element) const;
  /// As `make`, but kept, so only for Direct3D's layout.
  Resource &get(const Declaration &declaration, uint32_t element);

  /// A byte-address buffer has no types. The first load of a place decides
  /// whether it holds a float, and `copy` follows. Returns whether it changed.
  bool settleType(const Declaration &declaration, Resource &copy,
                  uint64_t address, Scalar type);

  const Seed seed;

private:
  using Name = std::pair<std::string, uint32_t>;
  std::map<Name, Resource> resources;
  std::map<Name, std::map<uint32_t, Scalar>> settledTypes;
};

/// Adds a cell for each number that differs between two states of a resource.
void addChanges(const Declaration &declaration, const Resource &before,
                const Resource &after, Outcome &outcome);

} // namespace twin

#endif // HLSLRES_TWIN_CONTENTS_H
