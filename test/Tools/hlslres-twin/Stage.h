// Stands in for the pipeline around one shader: gives it seeded inputs, and
// keeps what it hands on.

#ifndef HLSLRES_TWIN_STAGE_H
#define HLSLRES_TWIN_STAGE_H

#include "Outcome.h"
#include "Seed.h"

#include "Runtime/DXIL/Runtime.h"

namespace twin {

using namespace runner;

/// A pixel shader fills a target of this size, inside one triangle.
constexpr uint32_t targetWidth = 8, targetHeight = 4;
/// The vertices, primitives or rays of the other stages without thread groups.
constexpr uint32_t laneCount = 16;

std::array<uint32_t, 3> getGroups(const Shader &shader);
/// Each four lanes of a pixel shader are a square.
std::array<uint32_t, 2> getPixel(uint32_t lane);

/// One number of a signature.
struct Component {
  /// The name of its cell for a lane, a vertex or a primitive.
  std::string getPlace(const llvm::Twine &owner) const;
  /// A cell holds 32 bits.
  Scalar getCellType() const { return {element.type.kind, 32}; }

  const Element &element;
  uint32_t row, column;
};

struct Inputs {
  /// `item` is a vertex, or a corner of the pixel shader's triangle.
  double get(const Component &input, uint32_t item) const;
  double interpolate(const Component &input, double x, double y) const;

  Seed seed;
  bool isLikeVulkan;
};

class Stage {
public:
  Stage(Shader &shader, Inputs inputs, Outcome &outcome)
      : shader(shader), inputs(inputs), outcome(outcome) {}

  void launch(Job &job);
  /// Returns false for a call that has nothing to do with the pipeline.
  bool answer(Call &call);

private:
  void launchGroups(Job &job);
  void launchLanes(Job &job, llvm::StringRef routine);
  void launchRays(Job &job, llvm::StringRef name, const Routine &routine);

  bool answerInput(Call &call);
  bool answerPrimitives(Call &call);
  bool answerRays(Call &call);
  void emit(Call &call);

  /// Names the lane's next output of a sequence.
  std::string nameEvent(const Lane &lane, llvm::StringRef kind);
  void keepRegisters(const Registers &registers,
                     llvm::ArrayRef<Element> signature,
                     const llvm::Twine &owner, uint32_t stream = 0);
  void keepOperands(const Call &call, unsigned first, unsigned end,
                    const llvm::Twine &name);
  void keepFields(const void *payload, llvm::ArrayRef<Field> fields,
                  const llvm::Twine &name);
  void fillFields(void *payload, llvm::ArrayRef<Field> fields, Key key) const;

  Shader &shader;
  Inputs inputs;
  Outcome &outcome;
  /// The thread group or the ray shader that is running.
  std::string owner;
  std::map<const Lane *, uint32_t> events;
  std::vector<Registers> meshVertices, meshPrimitives;
  std::vector<Payload> payloads;
};

} // namespace twin

#endif // HLSLRES_TWIN_STAGE_H
