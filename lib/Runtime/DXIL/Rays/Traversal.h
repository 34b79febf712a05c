// Finds what a ray meets in a scene, the nearest first.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_RAYS_TRAVERSAL_H
#define HLSLRES_LIB_RUNTIME_DXIL_RAYS_TRAVERSAL_H

#include "Runtime/DXIL/Runtime.h"

namespace runner {

using Vector = std::array<double, 3>;
using Transform = std::array<std::array<double, 4>, 3>;

struct Ray {
  enum Flag {
    ForceOpaque = 1,
    ForceNonOpaque = 2,
    AcceptFirstHit = 4,
    SkipClosestHit = 8,
    CullBack = 0x10,
    CullFront = 0x20,
    CullOpaque = 0x40,
    CullNonOpaque = 0x80,
    SkipTriangles = 0x100,
    SkipProcedural = 0x200
  };

  /// Reads an origin, a start, a direction and an end, from the operand `first`
  /// on.
  static Ray fromOperands(const Call &call, unsigned first);

  Vector origin{}, direction{};
  double start = 0, end = 0;
  uint32_t flags = 0, mask = 0;
};

struct Hit {
  const Instance *instance = nullptr;
  Transform toWorld{}, toObject{};
  /// The ray, in the space of the object.
  Vector origin{}, direction{};
  uint32_t instanceIndex = 0, geometry = 0, primitive = 0;
  bool isProcedural = false, isOpaque = false, isFront = false;
  double distance = 0;
  std::array<double, 2> barycentrics{};
};

class Traversal {
public:
  /// It meets nothing until it is started.
  explicit Traversal(uint32_t fixedFlags = 0) : fixedFlags(fixedFlags) {}

  void start(const Resource &scene, const Ray &wanted);
  /// Moves to the next candidate that is nearer than the committed hit.
  bool advance();
  void commit(double distance);
  void stop() { pending.clear(); }

  /// Its end is the distance of the committed hit.
  Ray ray;
  std::optional<Hit> candidate, committed;

private:
  uint32_t fixedFlags;
  /// The nearest is last.
  std::vector<Hit> pending;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_RAYS_TRAVERSAL_H
