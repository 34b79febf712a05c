// Runs an amplification shader and a mesh shader.

#include "Graphics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cstring>

using namespace llvm;
using namespace runner;

/// What a thread group of either stage leaves behind.
struct runner::MeshGroup {
  std::array<uint32_t, 3> launched{};
  std::shared_ptr<Payload> payload = std::make_shared<Payload>();

  std::vector<Registers> vertices, attributes;
  std::vector<std::array<uint32_t, 3>> indices;
};

static void runGroup(Execution &execution, MutableArrayRef<Lane> lanes,
                     MeshGroup &group) {
  for (Lane &lane : lanes)
    lane.mesh = &group;
  runLanes(execution, lanes);
}

static void assemble(const Shader &shader, const MeshGroup &group,
                     Primitives &made) {
  const Element *cull = findElement(shader.shared, Element::CullPrimitive);
  for (auto [attributes, indices] :
       zip_equal(group.attributes, group.indices)) {
    if (cull && shader.readRegister(attributes, cull->getRegister()) != 0)
      continue;
    Primitive primitive{{}, uint32_t(made.size()), attributes};
    for (uint32_t index :
         ArrayRef(indices).take_front(shader.primitives.primitiveSize)) {
      if (index >= group.vertices.size())
        shader.fail("a primitive has the vertex " + Twine(index) + " of " +
                    Twine(group.vertices.size()));
      primitive.vertices.push_back(group.vertices[index]);
    }
    made.push_back(std::move(primitive));
  }
}

Primitives runner::shadeMeshes(Job &job, Shader *amplification, Shader &mesh) {
  std::vector<MeshGroup> launches;
  if (amplification)
    forEachGroup(job, *amplification, job.groups,
                 [&](Execution &execution, MutableArrayRef<Lane> lanes) {
                   runGroup(execution, lanes, launches.emplace_back());
                 });
  else
    launches.push_back({job.groups});

  Primitives made;
  for (const MeshGroup &launch : launches)
    forEachGroup(job, mesh, launch.launched,
                 [&](Execution &execution, MutableArrayRef<Lane> lanes) {
                   MeshGroup group{{}, launch.payload};
                   runGroup(execution, lanes, group);
                   assemble(mesh, group, made);
                 });
  return made;
}

static void setMeshOutputCounts(Call &call) {
  const PrimitiveProperties &properties = call.getShader().primitives;
  MeshGroup &group = call.require(call.lane.mesh);
  group.vertices.resize(call.getIndex(0, properties.outputVertices + 1));
  group.attributes.resize(call.getIndex(1, properties.outputPrimitives + 1));
  group.indices.resize(call.operands[1],
                       {uint32_t(call.getShader().undefined)});
}

static void emitIndices(Call &call) {
  auto &indices = call.require(call.lane.mesh).indices;
  std::copy_n(call.operands + 1, 3,
              indices[call.getIndex(0, indices.size())].begin());
}

static void getMeshPayload(Call &call) {
  call.results[0] =
      reinterpret_cast<uintptr_t>(call.require(call.lane.mesh).payload.get());
}

static void storeOutput(Call &call, MutableArrayRef<Registers> all,
                        ArrayRef<Element> signature) {
  all[call.getIndex(4, all.size())][call.getRegister(signature)] =
      call.getReal(3);
}

static void storeVertexOutput(Call &call) {
  storeOutput(call, call.require(call.lane.mesh).vertices,
              call.getShader().outputs);
}

static void storePrimitiveOutput(Call &call) {
  storeOutput(call, call.require(call.lane.mesh).attributes,
              call.getShader().shared);
}

/// The last thread to get here has seen what all the others wrote.
static void dispatchMesh(Call &call) {
  MeshGroup &group = call.require(call.lane.mesh);
  std::copy_n(call.operands, 3, group.launched.begin());
  std::memcpy(group.payload->bytes,
              reinterpret_cast<const void *>(call.operands[3]),
              std::min<size_t>(call.operands[4], sizeof group.payload->bytes));
}

ArrayRef<Operation> runner::getMeshOperations() {
  static constexpr Operation operations[] = {
      {168, 2, setMeshOutputCounts},  {169, 4, emitIndices},
      {170, 0, getMeshPayload},       {171, 5, storeVertexOutput},
      {172, 5, storePrimitiveOutput}, {173, 5, dispatchMesh},
  };
  return operations;
}
