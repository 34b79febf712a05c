// Draws triangles and points: one sample a pixel, no clipping, no depth test.

#include "Graphics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace runner;

namespace {

/// x and y are in pixels, and z is divided by w.
struct Corner {
  double x, y, z, w;
};

/// A triangle, or a point, which is a square of one pixel.
struct Figure {
  bool isPoint() const { return corners.size() == 1; }

  /// Twice the area that the edge opposite a corner spans with a point.
  double getSide(unsigned corner, double x, double y) const {
    const Corner &a = corners[(corner + 1) % 3], &b = corners[(corner + 2) % 3];
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  }
  /// Positive if the corners go clockwise.
  double getArea() const {
    return isPoint() ? 1 : getSide(0, corners[0].x, corners[0].y);
  }
  double getWeight(unsigned corner, double x, double y) const {
    return isPoint() ? 1 : getSide(corner, x, y) / getArea();
  }
  /// The nudge gives a point on an edge to the figure right of or below it.
  bool covers(double x, double y) const {
    x += 1e-6;
    y += 1e-10;
    if (isPoint())
      return std::max(std::abs(x - corners[0].x), std::abs(y - corners[0].y)) <
             0.5;
    return all_of(seq(3u),
                  [&](unsigned corner) { return getWeight(corner, x, y) > 0; });
  }

  const Shader &source;
  const Primitive &primitive;
  SmallVector<Corner, 3> corners;
};

} // namespace

/// A place in a figure.
struct runner::Fragment {
  double interpolate(const Element &input, uint32_t row, uint32_t column) const;
  /// What one vertex, or else the primitive, gives for an input.
  std::optional<double> read(const Element &input, uint32_t row,
                             uint32_t column, unsigned corner) const;

  const Figure *figure;
  double x, y;
};

std::optional<double> Fragment::read(const Element &input, uint32_t row,
                                     uint32_t column, unsigned corner) const {
  const Shader &source = figure->source;
  auto readFrom = [&](ArrayRef<Element> outputs,
                      const Registers &registers) -> std::optional<double> {
    for (const Element &output : outputs)
      if (StringRef(output.name).equals_insensitive(input.name) &&
          output.semanticIndex == input.semanticIndex && output.stream == 0)
        return source.readRegister(registers, output.getRegister(row, column));
    return std::nullopt;
  };
  std::optional<double> value =
      readFrom(source.outputs, figure->primitive.vertices[corner]);
  return value || source.stage != "ms"
             ? value
             : readFrom(source.shared, figure->primitive.attributes);
}

double Fragment::interpolate(const Element &input, uint32_t row,
                             uint32_t column) const {
  if (input.semantic == Element::IsFrontFace)
    return figure->getArea() > 0 ? UINT32_MAX : 0;
  if (input.semantic == Element::PrimitiveId)
    return read(input, 0, 0, 0).value_or(figure->primitive.number);
  auto get = [&](unsigned corner) -> double {
    if (input.semantic == Element::Barycentrics)
      return corner == column;
    if (std::optional<double> value = read(input, row, column, corner))
      return *value;
    figure->source.fail("the shader does not write " + input.name);
  };
  if (input.isFlat)
    return get(0);

  bool isPosition = input.semantic == Element::Position;
  if (isPosition && column < 2)
    return column ? y : x;
  bool hasPerspective = isPosition ? column == 3 : input.hasPerspective;
  double sum = 0, weights = 0;
  for (auto [index, corner] : enumerate(figure->corners)) {
    double weight =
        figure->getWeight(index, x, y) / (hasPerspective ? corner.w : 1);
    sum += weight * (isPosition && column == 2 ? corner.z : get(index));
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

static void shadeQuad(Execution &execution, const Figure &figure,
                      const Resource &target, uint32_t left, uint32_t top) {
  std::array<Lane, 4> quad;
  std::array<Fragment, 4> fragments;
  for (auto [index, lane, fragment] : enumerate(quad, fragments)) {
    fragment = {&figure, left + index % 2 + 0.5, top + (index >> 1) + 0.5};
    lane.fragment = &fragment;
    lane.isHelper = fragment.x > target.size[0] ||
                    fragment.y > target.size[1] ||
                    !figure.covers(fragment.x, fragment.y);
  }
  if (all_of(quad, [](const Lane &lane) { return lane.isHelper; }))
    return;
  for (Lane &lane : quad)
    for (const Element &input : execution.shader.inputs)
      for (uint32_t row : seq(input.rows))
        for (uint32_t column : seq(input.columns))
          lane.inputs[input.getRegister(row, column)] =
              lane.fragment->interpolate(input, row, column);
  runLanes(execution, quad);
  for (auto [index, lane] : enumerate(quad))
    if (!lane.isHelper)
      writeTargets(execution, lane, left + index % 2, top + index / 2);
}

void runner::rasterize(Job &job, const Shader &source, Shader &pixelShader,
                       const Primitives &primitives) {
  const Resource *target = findAttachment(job, Kind::RenderTarget, 0);
  if (!target)
    fail("a pixel shader needs a render target");
  const Element *position = findElement(source.outputs, Element::Position);
  if (!position)
    source.fail("the shader writes no position");

  Execution execution{pixelShader, job, job.waveSize};
  for (const Primitive &primitive : primitives) {
    if (primitive.vertices.size() != 1 && primitive.vertices.size() != 3)
      source.fail("the executor draws only points and triangles");
    Figure figure{source, primitive};
    for (const Registers &vertex : primitive.vertices) {
      auto get = [&](uint32_t axis) {
        return source.readRegister(vertex, position->getRegister(0, axis));
      };
      double w = get(3);
      figure.corners.push_back({(1 + get(0) / w) * target->size[0] / 2,
                                (1 - get(1) / w) * target->size[1] / 2,
                                get(2) / w, w});
    }
    for (uint32_t y = 0; y < target->size[1]; y += 2)
      for (uint32_t x = 0; x < target->size[0]; x += 2)
        shadeQuad(execution, figure, *target, x, y);
  }
}

static const Element &getInput(const Call &call) {
  ArrayRef<Element> inputs = call.getShader().inputs;
  call.getRegister(inputs);
  return inputs[call.operands[0]];
}

static void evaluate(Call &call, double right, double down) {
  Fragment fragment = call.require(call.lane.fragment);
  fragment.x += right;
  fragment.y += down;
  call.setReal(
      fragment.interpolate(getInput(call), call.operands[1], call.operands[2]));
}

/// An offset has four bits, and counts sixteenths of a pixel.
static void evalSnapped(Call &call) {
  evaluate(call, SignExtend32<4>(call.operands[3]) / 16.0,
           SignExtend32<4>(call.operands[4]) / 16.0);
}

static void evalAtCentre(Call &call) { evaluate(call, 0, 0); }

static void attributeAtVertex(Call &call) {
  const Fragment &fragment = call.require(call.lane.fragment);
  call.setReal(fragment
                   .read(getInput(call), call.operands[1], call.operands[2],
                         call.getIndex(3, fragment.figure->corners.size()))
                   .value_or(0));
}

ArrayRef<Operation> runner::getPixelOperations() {
  static constexpr Operation operations[] = {
      {87, 5, evalSnapped},
      {88, 4, evalAtCentre},
      {89, 3, evalAtCentre},
      {137, 4, attributeAtVertex},
  };
  return operations;
}
