// Runs a geometry shader. Only its stream 0 goes on.

#include "Graphics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace runner;

/// Cuts the strips of one run into primitives.
class runner::Strips {
public:
  explicit Strips(Primitives &primitives) : primitives(primitives) {}

  void emit(const Call &call) {
    const PrimitiveProperties &properties = call.getShader().primitives;
    // An emit leaves the outputs undefined.
    Registers vertex = std::exchange(call.lane.outputs, {});
    if (++emitted > properties.outputVertices || call.operands[0] != 0)
      return;
    strip.push_back(std::move(vertex));
    if (strip.size() < properties.primitiveSize)
      return;
    Primitive primitive{ArrayRef(strip).take_back(properties.primitiveSize),
                        call.lane.primitive};
    // Every triangle keeps the first one's winding.
    if (properties.primitiveSize == 3 && strip.size() % 2 == 0)
      std::swap(primitive.vertices[1], primitive.vertices[2]);
    primitives.push_back(std::move(primitive));
  }

  void cut(const Call &call) {
    if (call.operands[0] == 0)
      strip.clear();
  }

private:
  Primitives &primitives;
  std::vector<Registers> strip;
  uint32_t emitted = 0;
};

Primitives runner::shadeGeometry(Job &job, Shader &shader,
                                 const Primitives &primitives) {
  Execution execution{shader, job, job.waveSize};
  Primitives made;
  for (const Primitive &primitive : primitives)
    for (uint32_t instance : seq(shader.primitives.instances)) {
      Strips strips(made);
      Lane lane;
      lane.vertices = primitive.vertices;
      lane.primitive = primitive.number;
      lane.instance = instance;
      lane.strips = &strips;
      runLanes(execution, lane);
    }
  return made;
}

static void emitStream(Call &call) {
  call.require(call.lane.strips).emit(call);
}

static void cutStream(Call &call) { call.require(call.lane.strips).cut(call); }

static void emitThenCutStream(Call &call) {
  emitStream(call);
  cutStream(call);
}

ArrayRef<Operation> runner::getGeometryOperations() {
  static constexpr Operation operations[] = {
      {97, 1, emitStream},
      {98, 1, cutStream},
      {99, 1, emitThenCutStream},
  };
  return operations;
}
