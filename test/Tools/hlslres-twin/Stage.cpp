// Starts the lanes of each stage, and turns what they write into cells.

#include "Stage.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace llvm;
using namespace twin;

std::array<uint32_t, 3> twin::getGroups(const Shader &shader) {
  auto [x, y, z] = shader.threads;
  return {2, x * y * z > 128 ? 1u : 2u, 1};
}

std::array<uint32_t, 2> twin::getPixel(uint32_t lane) {
  uint32_t quad = lane / 4, quadsInRow = targetWidth / 2;
  return {quad % quadsInRow * 2 + lane % 2,
          quad / quadsInRow * 2 + lane / 2 % 2};
}

std::string Component::getPlace(const Twine &owner) const {
  return formatv("{0}: {1}{2}.{3}", owner.str(),
                 StringRef(element.name).upper(), element.semanticIndex + row,
                 "xyzw"[column]);
}

void Stage::keepRegisters(const Registers &registers,
                          ArrayRef<Element> signature, const Twine &owner,
                          uint32_t stream) {
  for (const Element &element : signature)
    for (uint32_t row : seq(element.stream == stream ? element.rows : 0))
      for (uint32_t column : seq(element.columns)) {
        Component output{element, row, column};
        Scalar own = element.type, wide = output.getCellType();
        auto found = registers.find(element.getRegister(row, column));
        uint64_t bits = found == registers.end()
                            ? shader.undefined & maxUIntN(own.bits)
                            : own.fromDouble(found->second);
        outcome.cells[output.getPlace(owner)] = {
            wide, wide.fromDouble(own.toDouble(bits))};
      }
}

void Stage::keepOperands(const Call &call, unsigned first, unsigned end,
                         const Twine &name) {
  for (unsigned index : seq(first, end))
    outcome.cells[(name + ": operand " + Twine(index)).str()] = {
        call.getType(index), call.operands[index]};
}

void Stage::keepFields(const void *payload, ArrayRef<Field> fields,
                       const Twine &name) {
  for (auto [index, field] : enumerate(fields))
    outcome.cells[(name + ": field " + Twine(index)).str()] = {
        field.type,
        field.type.load(static_cast<const char *>(payload) + field.offset)};
}

void Stage::fillFields(void *payload, ArrayRef<Field> fields, Key key) const {
  for (auto [index, field] : enumerate(fields))
    field.type.store(static_cast<char *>(payload) + field.offset,
                     inputs.seed.getValue(key + index, field.type));
}

std::string Stage::nameEvent(const Lane &lane, StringRef kind) {
  return formatv("{0} lane {1}, {2} {3}", owner, lane.thread[0], kind,
                 events[&lane]++);
}

void Stage::launchGroups(Job &job) {
  payloads.resize(1);
  forEachGroup(
      job, shader, getGroups(shader),
      [&](Execution &execution, MutableArrayRef<Lane> lanes) {
        owner = formatv("group {0} {1}", lanes[0].group[0], lanes[0].group[1]);
        for (const Site &site : shader.sites)
          if (shader.stage == "ms")
            fillFields(payloads.data(), site.fields, Key() + owner);
        runLanes(execution, lanes);
        for (auto [index, vertex] : enumerate(std::exchange(meshVertices, {})))
          keepRegisters(vertex, shader.outputs,
                        owner + ", vertex " + Twine(index));
        for (auto [index, own] : enumerate(std::exchange(meshPrimitives, {})))
          keepRegisters(own, shader.shared,
                        owner + ", primitive " + Twine(index));
      });
}

void Stage::launchLanes(Job &job, StringRef routine) {
  std::vector<Lane> lanes(shader.stage == "ps" ? targetWidth * targetHeight
                                               : laneCount);
  const PrimitiveProperties &own = shader.primitives;
  uint32_t runs = shader.stage == "hs" ? own.outputVertices : own.instances;
  for (auto [number, lane] : enumerate(lanes)) {
    lane.thread[0] = number;
    lane.instance = number % std::max(runs, 1u);
    lane.primitive = shader.stage == "ps" ? 0 : number;
  }
  Execution execution{shader, job, job.waveSize, routine};
  runLanes(execution, lanes);
  // The one sample of Vulkan's target may not be covered.
  for (const Element &output : shader.outputs)
    if (output.semantic == Element::Coverage && inputs.isLikeVulkan)
      for (Lane &lane : lanes)
        lane.isHelper |= uint64_t(lane.outputs[output.getRegister()]) % 2 == 0;
  for (auto [number, lane] : enumerate(lanes))
    if (!lane.isHelper && shader.stage != "gs")
      keepRegisters(lane.outputs,
                    routine == "patch" ? shader.shared : shader.outputs,
                    (routine == "patch" ? "patch " : "lane ") + Twine(number));
}

void Stage::launchRays(Job &job, StringRef name, const Routine &routine) {
  owner = name;
  payloads.resize(2);
  for (uint32_t number : seq(laneCount)) {
    Key key = Key() + name + number;
    for (auto [index, fields] : enumerate(routine.argumentFields))
      fillFields(&payloads[index], fields, key + index);
    Outcome before = std::exchange(outcome, {});
    std::string place = formatv("{0} lane {1}, payload", name, number);
    keepFields(payloads.data(), routine.argumentFields[0], place);
    std::swap(before, outcome);

    Execution execution{
        shader, job, job.waveSize, name, {&payloads[0], &payloads[1]}};
    Lane lane;
    lane.thread[0] = number;
    events.clear();
    runLanes(execution, lane);
    keepFields(payloads.data(), routine.argumentFields[0], place);
    // The code of the other compiler may never touch the payload.
    for (const auto &[field, cell] : before.cells)
      outcome.cells[field].before = cell.bits;
  }
}

void Stage::launch(Job &job) {
  if (is_contained({"cs", "as", "ms"}, shader.stage))
    return launchGroups(job);
  for (const auto &[name, routine] : shader.routines)
    if (shader.stage == "lib")
      launchRays(job, name, routine);
    else
      launchLanes(job, name);
}
