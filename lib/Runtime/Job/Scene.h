// What rays meet, and the shaders that they run.

#ifndef HLSLRES_LIB_RUNTIME_JOB_SCENE_H
#define HLSLRES_LIB_RUNTIME_JOB_SCENE_H

#include <cstdint>
#include <string>
#include <vector>

namespace runner {

/// Triangles by their corners, or boxes by their least and greatest corner.
struct Geometry {
  size_t getStride() const { return isProcedural ? 6 : 9; }
  size_t getCount() const { return coordinates.size() / getStride(); }

  std::string name;
  bool isProcedural, isOpaque;
  std::vector<float> coordinates;
};

struct Instance {
  std::vector<Geometry> geometries;
  uint32_t id = 0, mask = 0xFF, firstHitGroup = 0;
  /// From the object to the world.
  float transform[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
};

/// A row of a shader table. A name is empty where there is no shader.
struct ShaderRecord {
  /// The miss, callable or closest-hit shader.
  std::string main;
  std::string anyHit, intersection;
  std::string data;
};

struct ShaderTables {
  std::string generation;
  std::vector<ShaderRecord> misses, hitGroups, callables;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_JOB_SCENE_H
