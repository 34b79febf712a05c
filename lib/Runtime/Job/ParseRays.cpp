// Reads the lines of a job that make scenes and shader tables.

#include "Directive.h"

#include <cstring>

using namespace llvm;
using namespace runner;

static std::vector<float> takeFloats(Directive &line) {
  std::string bytes = line.takeBytes({Scalar::Float, 32});
  std::vector<float> floats(bytes.size() / sizeof(float));
  std::memcpy(floats.data(), bytes.data(), floats.size() * sizeof(float));
  return floats;
}

static Geometry parseGeometry(Directive &line, bool isProcedural) {
  Geometry geometry{line.takeWord().str(), isProcedural,
                    line.takeInteger("opaque", 1) != 0, takeFloats(line)};
  if (geometry.coordinates.empty() ||
      geometry.coordinates.size() % geometry.getStride())
    line.refuse("a triangle has 9 coordinates, and a box 6");
  return geometry;
}

template <typename Named>
static Named &findNamed(const Directive &line, std::vector<Named> &all,
                        StringRef name) {
  for (Named &named : all)
    if (named.name == name)
      return named;
  line.refuse("no earlier line has made '" + name + "'");
}

static void parseInstance(Directive &line, Job &job) {
  Resource &scene = findNamed(line, job.resources, line.takeWord());
  if (scene.kind != Kind::AccelerationStructure)
    line.refuse(scene.name + " is no acceleration structure");
  Instance &instance = scene.instances.emplace_back();
  for (StringRef name : split(line.takeWord(), ',')) {
    instance.geometries.push_back(findNamed(line, job.geometries, name));
    if (instance.geometries.back().isProcedural !=
        instance.geometries.front().isProcedural)
      line.refuse("an instance has triangles or boxes, not both");
  }
  instance.id = line.takeInteger("id", 0);
  instance.mask = line.takeInteger("mask", instance.mask);
  instance.firstHitGroup = line.takeInteger("hit-group", 0);
  std::vector<float> transform = takeFloats(line);
  if (transform.size() == 12)
    std::memcpy(instance.transform, transform.data(),
                sizeof instance.transform);
  else if (!transform.empty())
    line.refuse("a transform has 3 rows of 4 numbers");
}

bool runner::parseRayDirective(Directive &line, StringRef keyword, Job &job) {
  if (keyword == "triangles" || keyword == "boxes") {
    job.geometries.push_back(parseGeometry(line, keyword == "boxes"));
  } else if (keyword == "instance") {
    parseInstance(line, job);
  } else if (keyword == "miss" || keyword == "callable") {
    (keyword == "miss" ? job.rays.misses : job.rays.callables)
        .push_back({line.takeWord().str(), {}, {}, line.takeBytes()});
  } else if (keyword == "hit-group") {
    auto take = [&](StringRef key) {
      return line.takeOption(key).value_or("").str();
    };
    job.rays.hitGroups.push_back(
        {take("closest"), take("any"), take("intersection"), line.takeBytes()});
  } else {
    return false;
  }
  return true;
}
