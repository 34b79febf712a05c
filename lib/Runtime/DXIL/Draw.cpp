// Draws a list of triangles: one sample a pixel, no clipping, no depth test.

#include "Runtime.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace runner;

namespace {

struct Vertex {
  Registers outputs;
  /// x and y are in pixels, and z is divided by w.
  double x, y, z, w;
};

struct Triangle {
  std::array<Vertex, 3> vertices;
  uint32_t number;

  /// Twice the area that the edge opposite a vertex spans with a point.
  double getSide(unsigned vertex, double x, double y) const {
    const Vertex &a = vertices[(vertex + 1) % 3];
    const Vertex &b = vertices[(vertex + 2) % 3];
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  }
  /// Positive if the vertices go clockwise.
  double getArea() const { return getSide(0, vertices[0].x, vertices[0].y); }
  double getWeight(unsigned vertex, double x, double y) const {
    return getSide(vertex, x, y) / getArea();
  }
  /// The nudge gives a point on an edge to the triangle right of or below it.
  bool covers(double x, double y) const {
    return all_of(seq(3u), [&](unsigned vertex) {
      return getWeight(vertex, x + 1e-6, y + 1e-10) > 0;
    });
  }
};

} // namespace

static Resource *findAttachment(Job &job, Kind kind, uint32_t location) {
  for (Resource &resource : job.resources)
    if (resource.kind == kind && resource.location == location)
      return &resource;
  return nullptr;
}

static Registers fetchVertex(Execution &execution, uint32_t number) {
  Registers inputs;
  uint32_t location = 0;
  for (const Element &element : execution.shader.inputs) {
    if (element.semantic != Element::Arbitrary) {
      inputs[{element.firstRow, element.firstColumn}] =
          element.semantic == Element::VertexId ? number : 0;
      continue;
    }
    for (uint32_t row = 0; row < element.rows; ++row) {
      Resource *buffer =
          findAttachment(execution.job, Kind::VertexBuffer, location++);
      if (!buffer ||
          (number + 1) * buffer->format.getBytes() > buffer->data.size())
        execution.shader.fail("no vertex data for " + element.name);
      const Format &format = buffer->format;
      for (uint32_t column = 0; column < element.columns; ++column) {
        size_t at =
            number * format.getBytes() + column * format.scalar.getBytes();
        inputs[{element.firstRow + row, element.firstColumn + column}] =
            column < format.channels
                ? format.scalar.toDouble(format.scalar.load(&buffer->data[at]))
                : column == 3;
      }
    }
  }
  return inputs;
}

static Vertex shadeVertex(Execution &execution, uint32_t number,
                          const Resource &target) {
  Lane lane;
  lane.inputs = fetchVertex(execution, number);
  runLanes(execution, lane);
  for (const Element &element : execution.shader.outputs)
    if (element.semantic == Element::Position) {
      auto get = [&](uint32_t axis) {
        return lane.outputs[{element.firstRow, axis}];
      };
      double w = get(3);
      return {lane.outputs, (1 + get(0) / w) * target.size[0] / 2,
              (1 - get(1) / w) * target.size[1] / 2, get(2) / w, w};
    }
  execution.shader.fail("the vertex shader has no position");
}

static bool isGenerated(const Element &element) {
  return element.semantic == Element::IsFrontFace ||
         element.semantic == Element::PrimitiveId;
}

/// Direct3D links stages by register, and wants the names there to agree.
static void checkLinkage(const Shader &vertex, const Shader &pixel) {
  for (const Element &input : pixel.inputs)
    if (!isGenerated(input) && none_of(vertex.outputs, [&](const Element &out) {
          return StringRef(out.name).equals_insensitive(input.name) &&
                 out.semanticIndex == input.semanticIndex &&
                 out.firstRow == input.firstRow &&
                 out.firstColumn == input.firstColumn;
        }))
      pixel.fail("the vertex shader does not put " + input.name +
                 " in the register where it is read");
}

static double interpolate(Triangle &triangle, const Element &element,
                          uint32_t row, uint32_t column, double x, double y) {
  if (element.semantic == Element::IsFrontFace)
    return triangle.getArea() > 0 ? UINT32_MAX : 0;
  if (element.semantic == Element::PrimitiveId)
    return triangle.number;
  std::pair place(element.firstRow + row, element.firstColumn + column);
  if (element.isFlat)
    return triangle.vertices[0].outputs[place];

  bool isPosition = element.semantic == Element::Position;
  if (isPosition && column < 2)
    return column ? y : x;
  bool hasPerspective = isPosition ? column == 3 : element.hasPerspective;
  double sum = 0, weights = 0;
  for (auto [index, vertex] : enumerate(triangle.vertices)) {
    double weight = triangle.getWeight(index, x, y);
    weight /= hasPerspective ? vertex.w : 1;
    sum +=
        weight * (isPosition && column == 2 ? vertex.z : vertex.outputs[place]);
    weights += weight;
  }
  return sum / weights;
}

static void writeTargets(Execution &execution, Lane &lane, int x, int y) {
  for (const Element &element : execution.shader.outputs) {
    if (element.semantic != Element::Target)
      continue;
    for (uint32_t row = element.firstRow; row < element.firstRow + element.rows;
         ++row) {
      Resource *target = findAttachment(execution.job, Kind::RenderTarget, row);
      char *texel = target ? findTexel(*target, {{x, y}}) : nullptr;
      if (!texel)
        continue;
      Scalar scalar = target->format.scalar;
      for (uint32_t column = 0;
           column < std::min(element.columns, target->format.channels);
           ++column)
        scalar.store(texel + column * scalar.getBytes(),
                     scalar.fromDouble(lane.outputs[{row, column}]));
    }
  }
}

static void shadeQuad(Execution &execution, Triangle &triangle,
                      const Resource &target, uint32_t left, uint32_t top) {
  std::array<Lane, 4> quad;
  for (auto [index, lane] : enumerate(quad)) {
    double x = left + index % 2 + 0.5, y = top + (index >> 1) + 0.5;
    lane.isHelper =
        x > target.size[0] || y > target.size[1] || !triangle.covers(x, y);
    for (const Element &element : execution.shader.inputs)
      for (uint32_t row = 0; row < element.rows; ++row)
        for (uint32_t column = 0; column < element.columns; ++column)
          lane.inputs[{element.firstRow + row, element.firstColumn + column}] =
              interpolate(triangle, element, row, column, x, y);
  }
  if (all_of(quad, [](const Lane &lane) { return lane.isHelper; }))
    return;
  runLanes(execution, quad);
  for (auto [index, lane] : enumerate(quad))
    if (!lane.isHelper)
      writeTargets(execution, lane, left + index % 2, top + index / 2);
}

void runner::draw(Job &job, Shader &vertexShader, Shader &pixelShader) {
  const Resource *target = findAttachment(job, Kind::RenderTarget, 0);
  if (vertexShader.stage != "vs" || pixelShader.stage != "ps" || !target)
    fail("a draw needs a vertex shader, a pixel shader and a render target");
  checkLinkage(vertexShader, pixelShader);

  Execution vertices{vertexShader, job, job.waveSize};
  Execution pixels{pixelShader, job, job.waveSize};
  for (uint32_t number = 0; number < job.vertices / 3; ++number) {
    Triangle triangle{{}, number};
    for (auto [index, vertex] : enumerate(triangle.vertices))
      vertex = shadeVertex(vertices, 3 * number + index, *target);
    for (uint32_t y = 0; y < target->size[1]; y += 2)
      for (uint32_t x = 0; x < target->size[0]; x += 2)
        shadeQuad(pixels, triangle, *target, x, y);
  }
}
