#include "Traversal.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace llvm;
using namespace runner;

static Vector operator-(const Vector &a, const Vector &b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

static double dot(const Vector &a, const Vector &b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static Vector cross(const Vector &a, const Vector &b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
          a[0] * b[1] - a[1] * b[0]};
}

/// `w` is 1 for a point and 0 for a direction.
static Vector transformVector(const Transform &transform, const Vector &vector,
                              double w) {
  Vector result;
  for (auto [row, value] : zip_equal(transform, result))
    value = dot({row[0], row[1], row[2]}, vector) + row[3] * w;
  return result;
}

static Transform invert(const Transform &transform) {
  auto getColumn = [&](unsigned column) {
    return Vector{transform[0][column], transform[1][column],
                  transform[2][column]};
  };
  Transform inverse;
  for (unsigned row : seq(3u)) {
    Vector normal = cross(getColumn((row + 1) % 3), getColumn((row + 2) % 3));
    double determinant = dot(normal, getColumn(row));
    inverse[row] = {normal[0] / determinant, normal[1] / determinant,
                    normal[2] / determinant,
                    -dot(normal, getColumn(3)) / determinant};
  }
  return inverse;
}

static Vector getCorner(const float *coordinates, size_t index) {
  return {coordinates[3 * index], coordinates[3 * index + 1],
          coordinates[3 * index + 2]};
}

/// Solves for the distance and the weights by Cramer's rule.
static bool meetsTriangle(const Ray &ray, const float *coordinates, Hit &hit) {
  Vector first = getCorner(coordinates, 0), offset = hit.origin - first;
  Vector toSecond = getCorner(coordinates, 1) - first,
         toThird = getCorner(coordinates, 2) - first;
  double determinant = dot(toSecond, cross(hit.direction, toThird));
  double u = dot(offset, cross(hit.direction, toThird)) / determinant;
  double v = dot(toSecond, cross(hit.direction, offset)) / determinant;
  hit.distance = dot(offset, cross(toSecond, toThird)) / determinant;
  hit.barycentrics = {u, v};
  hit.isFront = determinant > 0;
  return u >= 0 && v >= 0 && u + v <= 1 && hit.distance > ray.start &&
         hit.distance < ray.end &&
         !(ray.flags & (Ray::SkipTriangles |
                        (hit.isFront ? Ray::CullFront : Ray::CullBack)));
}

static bool meetsBox(const Ray &ray, const float *coordinates, Hit &hit) {
  Vector least = getCorner(coordinates, 0) - hit.origin,
         greatest = getCorner(coordinates, 1) - hit.origin;
  double entry = ray.start, exit = ray.end;
  for (auto [low, high, speed] : zip_equal(least, greatest, hit.direction)) {
    entry = std::fmax(entry, std::fmin(low / speed, high / speed));
    exit = std::fmin(exit, std::fmax(low / speed, high / speed));
  }
  hit.distance = entry;
  return entry <= exit && !(ray.flags & Ray::SkipProcedural);
}

Ray Ray::fromOperands(const Call &call, unsigned first) {
  auto get = [&](unsigned index) { return call.getReal(first + index); };
  return {{get(0), get(1), get(2)}, {get(4), get(5), get(6)}, get(3), get(7)};
}

void Traversal::start(const Resource &scene, const Ray &wanted) {
  *this = Traversal(fixedFlags);
  ray = wanted;
  ray.flags |= fixedFlags;
  for (auto [instanceIndex, instance] : enumerate(scene.instances)) {
    if (!(instance.mask & ray.mask & 0xFF))
      continue;
    Hit hit{&instance};
    hit.instanceIndex = instanceIndex;
    for (auto [from, to] : zip_equal(instance.transform, hit.toWorld))
      copy(from, to.begin());
    hit.toObject = invert(hit.toWorld);
    hit.origin = transformVector(hit.toObject, ray.origin, 1);
    hit.direction = transformVector(hit.toObject, ray.direction, 0);
    for (auto [geometryIndex, geometry] : enumerate(instance.geometries)) {
      hit.geometry = geometryIndex;
      hit.isProcedural = geometry.isProcedural;
      hit.isOpaque = ray.flags & Ray::ForceOpaque ||
                     (geometry.isOpaque && !(ray.flags & Ray::ForceNonOpaque));
      if (ray.flags & (hit.isOpaque ? Ray::CullOpaque : Ray::CullNonOpaque))
        continue;
      for (hit.primitive = 0; hit.primitive < geometry.getCount();
           ++hit.primitive)
        if ((hit.isProcedural ? meetsBox : meetsTriangle)(
                ray,
                &geometry.coordinates[hit.primitive * geometry.getStride()],
                hit))
          pending.push_back(hit);
    }
  }
  stable_sort(pending, [](const Hit &a, const Hit &b) {
    return a.distance > b.distance;
  });
}

bool Traversal::advance() {
  candidate.reset();
  if (pending.empty() || pending.back().distance > ray.end)
    return false;
  candidate = pending.back();
  pending.pop_back();
  return true;
}

void Traversal::commit(double distance) {
  committed = candidate;
  committed->distance = ray.end = distance;
  if (ray.flags & Ray::AcceptFirstHit)
    stop();
}
