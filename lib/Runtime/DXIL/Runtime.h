// The `dx.op` operations as DXIL's specification defines them, and the lanes
// that call them.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_RUNTIME_H
#define HLSLRES_LIB_RUNTIME_DXIL_RUNTIME_H

#include "Shader.h"

#include "llvm/Support/MathExtras.h"

#include <map>
#include <ucontext.h>

namespace runner {

struct Call;
struct Fragment;
struct MeshGroup;
struct Patch;
struct RayCall;
class Strips;
class Traversal;

struct Handle {
  /// The binding, and from `annotateHandle` or the metadata the rest.
  Range range;
  uint32_t index = 0;
  bool isFromHeap = false;
  /// Why no operation may use it. Making such a handle is harmless.
  const char *defect = nullptr;
};

/// One run of a shader on a job.
struct Execution {
  Shader &shader;
  Job &job;
  uint32_t waveSize;
  llvm::StringRef routine = "main";
  std::array<void *, 2> arguments{};
  std::deque<Handle> handles;
};

struct Lane {
  Execution *execution = nullptr;
  /// Its place in its wave.
  uint32_t index = 0;
  std::array<uint32_t, 3> group{}, thread{};
  Registers inputs, outputs;
  bool isHelper = false;
  /// The inputs of a stage that takes a whole primitive.
  llvm::ArrayRef<Registers> vertices;
  /// `instance` counts a geometry shader's runs, or a patch's control points.
  uint32_t primitive = 0, instance = 0;
  std::vector<std::shared_ptr<Traversal>> queries;

  // What only some stages have.
  const Fragment *fragment = nullptr;
  MeshGroup *mesh = nullptr;
  Patch *patch = nullptr;
  RayCall *ray = nullptr;
  Strips *strips = nullptr;

  /// The call in which it waits for other lanes.
  Call *pending = nullptr;
  bool isFinished = false;
  ucontext_t context, *scheduler = nullptr;
};

/// Which lanes an operation waits for. An access to memory waits for none,
/// unless a harness wants it to.
enum class Scope { Lane, Memory, Quad, Wave, Group };

struct Operation {
  uint32_t opcode, operands;
  void (*run)(Call &);
  Scope scope = Scope::Lane;
};

struct Call {
  Lane &lane;
  const Site &site;
  /// The operands, then the iteration of each enclosing loop.
  const uint64_t *operands;
  uint64_t *results;
  /// The calls of the wave's lanes; null for a lane that is not active.
  llvm::ArrayRef<const Call *> peers;

  [[noreturn]] void fail(const llvm::Twine &why) const;

  template <typename State>
  State &require(State *state) const {
    if (!state)
      fail("the stage does not have it");
    return *state;
  }
  const Shader &getShader() const { return lane.execution->shader; }
  /// The operand, if it is an index into `count` items.
  uint32_t getIndex(unsigned index, size_t count) const {
    if (operands[index] >= count)
      fail("the index " + llvm::Twine(operands[index]) + " is not below " +
           llvm::Twine(count));
    return operands[index];
  }
  /// What the first three operands name: an element, a row and a column.
  std::pair<uint32_t, uint32_t>
  getRegister(llvm::ArrayRef<Element> signature) const;
  /// Ends the lane, from an operation that waits for no other.
  void endLane() const;

  Scalar getType(unsigned index) const { return site.operandTypes[index]; }
  bool isUndefined(unsigned index) const {
    return site.undefinedOperands >> index & 1;
  }
  int64_t getSigned(unsigned index) const {
    return llvm::SignExtend64(operands[index], getType(index).bits);
  }
  double getReal(unsigned index) const {
    return getType(index).toDouble(operands[index]);
  }
  void setReal(double value, unsigned index = 0);

  const Handle &getHandle(unsigned index) const {
    return *reinterpret_cast<const Handle *>(operands[index]);
  }
  /// What a handle operand refers to.
  Resource &getResource(unsigned index) const;
  /// As `getResource(0)`, for a UAV. A helper lane gets none.
  Resource *getWritable() const;

  /// The change of an operand along an axis of the quad.
  double getDerivative(unsigned index, unsigned axis, bool isFine) const;
};

llvm::ArrayRef<Operation> getBitFieldOperations();
llvm::ArrayRef<Operation> getBufferOperations();
llvm::ArrayRef<Operation> getGeometryOperations();
llvm::ArrayRef<Operation> getHandleOperations();
llvm::ArrayRef<Operation> getMathOperations();
llvm::ArrayRef<Operation> getMeshOperations();
llvm::ArrayRef<Operation> getPatchOperations();
llvm::ArrayRef<Operation> getPixelOperations();
llvm::ArrayRef<Operation> getQueryOperations();
llvm::ArrayRef<Operation> getRayOperations();
llvm::ArrayRef<Operation> getSampleOperations();
llvm::ArrayRef<Operation> getStageOperations();
llvm::ArrayRef<Operation> getTexelOperations();
llvm::ArrayRef<Operation> getWaveOperations();

const Operation *findOperation(uint64_t opcode);

/// The opcodes of what the runtime does beside `dx.op` calls. Arithmetic on
/// floats has `FirstInstruction` plus LLVM's opcode.
enum OwnOpcode : uint32_t {
  /// Takes an address, a variable, the variable's size, the access's size and
  /// whether it is groupshared. Gives the address.
  BoundsCheck = 1 << 30,
  /// Starts each round of a loop.
  LoopRound,
  FirstInstruction
};

/// The one function that retargeted code calls.
void perform(Lane &lane, const Site &site, const uint64_t *operands,
             uint64_t *results);

/// Runs the lanes of a thread group, a quad or a vertex to their ends.
void runLanes(Execution &execution, llvm::MutableArrayRef<Lane> lanes);

/// Runs each thread group. `run` gets its lanes and calls `runLanes`.
void forEachGroup(
    Job &job, Shader &shader, const std::array<uint32_t, 3> &groups,
    llvm::function_ref<void(Execution &, llvm::MutableArrayRef<Lane>)> run);

void dispatch(Job &job, Shader &shader);
void draw(Job &job, llvm::ArrayRef<std::unique_ptr<Shader>> shaders);
void traceRays(Job &job, Shader &library);

/// x, y and z, a layer, a level and a sample.
struct TexelAddress {
  std::array<int64_t, 3> position{};
  int64_t layer = 0, mip = 0, sample = 0;
};

/// The bytes of a texel or of a typed buffer's element; null if out of bounds.
char *findTexel(Resource &resource, const TexelAddress &address);
/// The same, for the three coordinates that start at the operand `first`.
char *findTexel(const Call &call, Resource &resource, unsigned first);
/// Gives the call a texel's four channels and a status.
void loadTexel(Call &call, const Resource &resource, const char *texel);
/// Writes the four values and the mask that start at the operand `first`.
void storeTexel(const Call &call, const Resource &resource, char *texel,
                unsigned first);

/// The statuses of a load. Only raw and structured buffers can be tiled.
constexpr uint64_t fullyMapped = 0x600D, notFullyMapped = 0xBAD;

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_RUNTIME_H
