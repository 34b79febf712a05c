#include "Companions.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace twin;

namespace {

/// One vector of a stage variable, which takes one location.
struct Row {
  Component getComponent(uint32_t column) const {
    return isTransposed ? Component{element, column, index}
                        : Component{element, index, column};
  }
  std::string getTypeName() const {
    static constexpr StringLiteral names[][2] = {
        {"uint", "uint16_t"}, {"int", "int16_t"}, {"float", "half"}};
    return formatv("{0}{1}", names[type.scalar.kind][type.scalar.bits == 16],
                   type.width);
  }
  std::string declare() const {
    return location ? formatv("  [[vk::location({0})]] {1} v{0} : V{0};\n",
                              *location, getTypeName())
                          .str()
                    : "  float4 v : SV_Position;\n";
  }
  std::string getName() const {
    return location ? "v" + std::to_string(*location) : "v";
  }

  const Element &element;
  NumericType type;
  uint32_t index;
  bool isTransposed;
  std::optional<uint32_t> location;
};

} // namespace

/// Those with a location, and the position.
static std::vector<Row> getRows(ArrayRef<StageVariable> variables,
                                ArrayRef<Element> signature) {
  std::vector<Row> rows;
  for (const StageVariable &variable : variables) {
    const Element *element = find_if(signature, [&](const Element &own) {
      return StringRef(own.name).equals_insensitive(variable.semantic) &&
             own.semanticIndex == variable.semanticIndex;
    });
    bool isFound = element != signature.end();
    if (!variable.location &&
        !(isFound && element->semantic == Element::Position))
      continue;
    if (!isFound)
      fail("the container has no " + variable.semantic);
    for (uint32_t index : seq(variable.type.elements)) {
      Row row{*element, variable.type, index,
              variable.type.width != element->columns, variable.location};
      if (row.location)
        *row.location += index;
      rows.push_back(row);
    }
  }
  return rows;
}

static void addVertexBuffer(const Row &row, const Inputs &inputs, Job &job) {
  Resource buffer{"vertices", Kind::VertexBuffer};
  buffer.location = *row.location;
  Scalar type = row.getComponent(0).getCellType();
  buffer.format = {type, row.type.width};
  buffer.data.resize(laneCount * buffer.format.getBytes());
  for (uint32_t vertex : seq(laneCount))
    for (uint32_t column : seq(row.type.width))
      type.store(&buffer.data[4 * (vertex * row.type.width + column)],
                 type.fromDouble(inputs.get(row.getComponent(column), vertex)));
  job.resources.push_back(buffer);
}

Companion twin::catchVertices(const Shader &container,
                              const Reflection &reflection,
                              const Inputs &inputs, Job &job) {
  job.stages = {"vs", "gs"};
  job.vertices = laneCount;
  job.primitiveSize = 1;
  for (const Row &row : getRows(reflection.inputs, container.inputs))
    if (row.location)
      addVertexBuffer(row, inputs, job);

  Companion companion{"gs"};
  std::string members, stores;
  uint32_t size = 0;
  for (const Row &row : getRows(reflection.outputs, container.outputs)) {
    members += row.declare();
    // It may be a matrix, which the targets transpose.
    if (row.element.rows > 1 && row.element.rows == row.element.columns)
      continue;
    for (uint32_t column : seq(row.type.width)) {
      Component output = row.getComponent(column);
      static constexpr StringLiteral casts[] = {"uint", "int", "float"};
      stores += formatv(
          "  caught.Store({0} + 4 * lane, asuint(({1})vertex[0].{2}[{3}]));\n",
          size, casts[output.element.type.kind], row.getName(), column);
      for (uint32_t lane : seq(laneCount))
        companion.observations.push_back(
            {output.getPlace("lane " + Twine(lane)), output.getCellType(),
             job.resources.size(), size + 4 * lane});
      size += 4 * laneCount;
    }
  }
  Resource caught{"caught", Kind::RawBuffer};
  caught.registerClass = 'u';
  caught.set = 1;
  caught.data.resize(size + 4);
  job.resources.push_back(caught);
  companion.source = formatv(R"(struct Vertex {{
{0}};
struct Nothing {{ float4 position : SV_Position; };
[[vk::binding(0, 1)]] RWByteAddressBuffer caught;
[maxvertexcount(1)]
void main(point Vertex vertex[1], uint lane : SV_PrimitiveID, inout PointStream<Nothing> next) {{
{1}}
)",
                             members, stores);
  return companion;
}

static void addTargets(const Shader &container, Job &job,
                       Companion &companion) {
  size_t first = job.resources.size();
  auto addUpTo = [&](uint32_t last) {
    while (job.resources.size() <= first + last) {
      Resource target{"target", Kind::RenderTarget};
      target.location = job.resources.size() - first;
      target.size = {targetWidth, targetHeight, 1};
      target.data.resize(target.getLevelOffset(1));
      for (size_t at = 0; at < target.data.size(); at += 4)
        Scalar().store(&target.data[at], unwritten);
      job.resources.push_back(target);
    }
  };
  addUpTo(0);
  for (const Element &element : container.outputs)
    for (uint32_t row :
         seq(element.semantic == Element::Target ? element.rows : 0)) {
      uint32_t location = element.semanticIndex + row;
      addUpTo(location);
      for (uint32_t column : seq(element.columns)) {
        Component output{element, row, column};
        job.resources[first + location].format.scalar = output.getCellType();
        for (uint32_t lane : seq(targetWidth * targetHeight)) {
          auto [x, y] = getPixel(lane);
          companion.observations.push_back(
              {output.getPlace("lane " + Twine(lane)), output.getCellType(),
               first + location, 16 * (y * targetWidth + x) + 4 * column});
        }
      }
    }
}

Companion twin::feedPixels(const Shader &container,
                           const Reflection &reflection, const Inputs &inputs,
                           Job &job) {
  job.stages = {"vs", "ps"};
  job.vertices = 3;
  Companion companion{"vs"};
  addTargets(container, job, companion);
  std::string members, stores;
  for (const Row &row : getRows(reflection.inputs, container.inputs)) {
    if (!row.location)
      continue;
    members += row.declare();
    for (uint32_t column : seq(row.type.width)) {
      Component input = row.getComponent(column);
      Scalar type = input.getCellType();
      auto get = [&](uint32_t corner) {
        return type.fromDouble(inputs.get(input, corner));
      };
      static constexpr StringLiteral casts[] = {"asuint", "asint", "asfloat"};
      stores += formatv(
          "  vertex.{0}[{1}] = {2}(uint3({3}u, {4}u, {5}u)[corner]);\n",
          row.getName(), column, casts[type.kind], get(0), get(1), get(2));
    }
  }
  // An odd seed shows the back of the triangle.
  companion.source = formatv(R"(struct Vertex {{
  float4 position : SV_Position;
{0}};
Vertex main(uint number : SV_VertexID) {{
  uint corner = {2} ? (3 - number) % 3 : number;
  Vertex vertex;
  vertex.position = float4(corner == 1 ? 3 : -1, corner == 2 ? -3 : 1, 0.375, 1);
{1}  return vertex;
}
)",
                             members, stores, inputs.seed.number % 2);
  return companion;
}
