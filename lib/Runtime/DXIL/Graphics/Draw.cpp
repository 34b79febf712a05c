// Fetches vertices, and hands primitives from stage to stage.

#include "Graphics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace runner;

Resource *runner::findAttachment(Job &job, Kind kind, uint32_t location) {
  for (Resource &resource : job.resources)
    if (resource.kind == kind && resource.location == location)
      return &resource;
  return nullptr;
}

const Element *runner::findElement(ArrayRef<Element> signature,
                                   Element::Semantic semantic) {
  const Element *found = find_if(signature, [&](const Element &element) {
    return element.semantic == semantic && element.stream == 0;
  });
  return found == signature.end() ? nullptr : found;
}

static Registers fetchVertex(Execution &execution, uint32_t number) {
  Registers inputs;
  uint32_t location = 0;
  for (const Element &element : execution.shader.inputs) {
    if (element.semantic != Element::Arbitrary) {
      inputs[element.getRegister()] =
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
        inputs[element.getRegister(row, column)] =
            column < format.channels
                ? format.scalar.toDouble(format.scalar.load(&buffer->data[at]))
                : column == 3;
      }
    }
  }
  return inputs;
}

static Primitives shadeVertices(Job &job, Shader &shader) {
  Execution execution{shader, job, job.waveSize};
  Primitives primitives(job.vertices / job.primitiveSize);
  for (auto [number, primitive] : enumerate(primitives)) {
    primitive.number = number;
    for (uint32_t corner : seq(job.primitiveSize)) {
      Lane lane;
      lane.inputs = fetchVertex(execution, number * job.primitiveSize + corner);
      runLanes(execution, lane);
      primitive.vertices.push_back(std::move(lane.outputs));
    }
  }
  return primitives;
}

/// Direct3D links stages by register, and wants the names there to agree.
static void checkLinkage(ArrayRef<Element> outputs, const Shader &next,
                         ArrayRef<Element> inputs) {
  for (const Element &input : inputs)
    if (!is_contained(
            {Element::IsFrontFace, Element::PrimitiveId, Element::Barycentrics},
            input.semantic) &&
        none_of(outputs, [&](const Element &output) {
          return StringRef(output.name).equals_insensitive(input.name) &&
                 output.semanticIndex == input.semanticIndex &&
                 output.getRegister() == input.getRegister();
        }))
      next.fail("the stage before does not put " + input.name +
                " in the register where it is read");
}

void runner::draw(Job &job, ArrayRef<std::unique_ptr<Shader>> shaders) {
  for (auto [first, next] : zip(shaders, drop_begin(shaders))) {
    // A mesh shader's outputs are found by name.
    if (job.work == Work::Draw)
      checkLinkage(first->outputs, *next, next->inputs);
    if (first->stage == "hs")
      checkLinkage(first->shared, *next, next->shared);
  }

  Primitives primitives;
  Shader *previous = nullptr;
  for (Shader &shader : make_pointee_range(shaders)) {
    if (is_contained({"hs", "gs"}, shader.stage) && !primitives.empty() &&
        primitives.front().vertices.size() != shader.primitives.inputVertices)
      shader.fail("the shader takes primitives of " +
                  Twine(shader.primitives.inputVertices) + " vertices");
    if (shader.stage == "vs")
      primitives = shadeVertices(job, shader);
    else if (shader.stage == "ds")
      primitives = shadePatches(job, *previous, shader, primitives);
    else if (shader.stage == "gs")
      primitives = shadeGeometry(job, shader, primitives);
    else if (shader.stage == "ms")
      primitives = shadeMeshes(job, previous, shader);
    else if (shader.stage == "ps")
      rasterize(job, *previous, shader, primitives);
    previous = &shader;
  }
}
