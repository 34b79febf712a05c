// Runs a hull shader and a domain shader.

#include "Graphics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <map>

using namespace llvm;
using namespace runner;

struct runner::Patch {
  std::vector<Registers> controlPoints;
  Registers constants;
  DomainPoint location{};
};

static Patch shadeHull(Job &job, Shader &hull, const Primitive &input) {
  Patch patch;
  auto run = [&](StringRef routine, uint32_t point) {
    Execution execution{hull, job, job.waveSize, routine};
    Lane lane;
    lane.vertices = input.vertices;
    lane.primitive = input.number;
    lane.instance = point;
    lane.patch = &patch;
    runLanes(execution, lane);
    return std::move(lane.outputs);
  };
  for (uint32_t point : seq(hull.primitives.outputVertices))
    patch.controlPoints.push_back(run("main", point));
  run("patch", 0);
  return patch;
}

static SmallVector<double> getFactors(const Shader &hull, const Patch &patch,
                                      Element::Semantic semantic,
                                      uint32_t count) {
  SmallVector<double> factors;
  const Element *element = findElement(hull.shared, semantic);
  if ((element ? element->rows : 0) != count)
    hull.fail("the tessellation factors do not fit the domain");
  for (uint32_t row : seq(count))
    factors.push_back(
        hull.readRegister(patch.constants, element->getRegister(row)));
  return factors;
}

Primitives runner::shadePatches(Job &job, Shader &hull, Shader &domain,
                                const Primitives &patches) {
  const PrimitiveProperties &properties = hull.primitives;
  if (domain.primitives.domain != properties.domain ||
      domain.primitives.inputVertices > properties.outputVertices)
    domain.fail("the hull shader has another domain, or fewer control points");
  Execution execution{domain, job, job.waveSize};
  Primitives made;
  for (const Primitive &input : patches) {
    Patch patch = shadeHull(job, hull, input);
    std::map<DomainPoint, Registers> shaded;
    for (const std::vector<DomainPoint> &points :
         tessellate(properties,
                    getFactors(hull, patch, Element::TessFactor,
                               properties.domain + 1),
                    getFactors(hull, patch, Element::InsideTessFactor,
                               properties.domain - 1))) {
      Primitive &primitive = made.emplace_back(Primitive{{}, input.number});
      for (DomainPoint point : points) {
        if (!shaded.count(point)) {
          Lane lane;
          lane.vertices = patch.controlPoints;
          lane.primitive = input.number;
          lane.patch = &patch;
          patch.location = point;
          runLanes(execution, lane);
          shaded[point] = std::move(lane.outputs);
        }
        primitive.vertices.push_back(shaded[point]);
      }
    }
  }
  return made;
}

static void loadOutputControlPoint(Call &call) {
  ArrayRef<Registers> points = call.require(call.lane.patch).controlPoints;
  const Shader &shader = call.getShader();
  call.setReal(shader.readRegister(points[call.getIndex(3, points.size())],
                                   call.getRegister(shader.outputs)));
}

static void loadPatchConstant(Call &call) {
  const Shader &shader = call.getShader();
  call.setReal(shader.readRegister(call.require(call.lane.patch).constants,
                                   call.getRegister(shader.shared)));
}

static void domainLocation(Call &call) {
  auto [u, v] = call.require(call.lane.patch).location;
  bool isTriangle =
      call.getShader().primitives.domain == PrimitiveProperties::Triangle;
  call.setReal(
      std::array{u, v, isTriangle ? 1 - u - v : 0}[call.getIndex(0, 3)]);
}

static void storePatchConstant(Call &call) {
  call.require(call.lane.patch)
      .constants[call.getRegister(call.getShader().shared)] = call.getReal(3);
}

ArrayRef<Operation> runner::getPatchOperations() {
  static constexpr Operation operations[] = {
      {103, 4, loadOutputControlPoint},
      {104, 3, loadPatchConstant},
      {105, 1, domainLocation},
      {106, 4, storePatchConstant},
  };
  return operations;
}
