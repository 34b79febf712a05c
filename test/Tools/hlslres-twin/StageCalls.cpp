// Answers the operations by which a shader talks to the pipeline.

#include "Opcodes.h"
#include "Stage.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace twin;

double Inputs::get(const Component &input, uint32_t item) const {
  const Element &element = input.element;
  if (element.semantic == Element::VertexId)
    return item;
  if (element.semantic == Element::IsFrontFace)
    return seed.number % 2 ? 0 : UINT32_MAX;
  if (element.semantic == Element::Barycentrics)
    return item == input.column;
  if (element.semantic != Element::Arbitrary && isLikeVulkan &&
      element.type.isInteger())
    return 0;
  uint32_t row = input.row, column = input.column;
  // The targets transpose a matrix, and a square one looks like an array.
  if (isLikeVulkan && element.rows == element.columns && row > column)
    std::swap(row, column);
  Key key = Key() + StringRef(element.name).upper() +
            (element.semanticIndex + row) + column + item;
  // Compilers differ on the sign of a system value.
  Scalar type = element.type;
  if (element.semantic != Element::Arbitrary && type.isInteger())
    type.kind = Scalar::Unsigned;
  return type.toDouble(seed.getValue(key, type));
}

double Inputs::interpolate(const Component &input, double x, double y) const {
  if (input.element.semantic == Element::Position)
    return std::array{x, y, 0.375, isLikeVulkan ? 1 : 2.5}[input.column];
  if (input.element.isFlat || input.element.type.isInteger())
    return get(input, 0);
  double right = x / (2 * targetWidth), down = y / (2 * targetHeight);
  return (1 - right - down) * get(input, 0) + right * get(input, 1) +
         down * get(input, 2);
}

static Component getComponent(const Call &call, ArrayRef<Element> signature) {
  call.getRegister(signature);
  return {signature[call.operands[0]], uint32_t(call.operands[1]),
          uint32_t(call.operands[2])};
}

bool Stage::answerInput(Call &call) {
  uint32_t opcode = call.site.operation->opcode, lane = call.lane.thread[0];
  auto give = [&](ArrayRef<Element> signature, uint32_t item) {
    call.setReal(inputs.get(getComponent(call, signature), item));
  };
  const PrimitiveProperties &own = shader.primitives;
  auto getVertex = [&](uint32_t count) {
    return 32 * lane + call.getIndex(3, count);
  };
  auto getOffset = [&](unsigned index) {
    return opcode == EvalSnapped ? SignExtend32<4>(call.operands[index]) / 16.0
                                 : 0;
  };
  if (opcode == LoadInput && shader.stage != "ps") {
    give(shader.inputs,
         shader.stage == "vs" ? lane : getVertex(own.inputVertices));
  } else if (is_contained(
                 {LoadInput, EvalSnapped, EvalSampleIndex, EvalCentroid},
                 opcode)) {
    auto [x, y] = getPixel(lane);
    call.setReal(inputs.interpolate(getComponent(call, shader.inputs),
                                    x + 0.5 + getOffset(3),
                                    y + 0.5 + getOffset(4)));
  } else if (opcode == AttributeAtVertex) {
    give(shader.inputs, call.operands[3]);
  } else if (opcode == LoadOutputControlPoint) {
    give(shader.outputs, ~getVertex(own.outputVertices));
  } else if (opcode == LoadPatchConstant) {
    give(shader.shared, lane);
  } else if (opcode == DomainLocation) {
    call.setReal(
        (Key(lane) + inputs.seed.number + call.operands[0]).getReal(0, 1));
  } else {
    return false;
  }
  return true;
}

void Stage::emit(Call &call) {
  keepRegisters(std::exchange(call.lane.outputs, {}), shader.outputs,
                nameEvent(call.lane, "vertex"), call.operands[0]);
}

bool Stage::answerPrimitives(Call &call) {
  auto store = [&](MutableArrayRef<Registers> all,
                   ArrayRef<Element> signature) {
    all[call.getIndex(4, all.size())][call.getRegister(signature)] =
        call.getReal(3);
  };
  const PrimitiveProperties &most = shader.primitives;
  switch (uint32_t opcode = call.site.operation->opcode) {
  case Emit:
  case Cut:
  case EmitThenCut:
    if (opcode != Cut)
      emit(call);
    if (opcode != Emit)
      keepOperands(call, 0, 1, nameEvent(call.lane, "cut"));
    return true;
  case StorePatchConstant:
    call.lane.outputs[call.getRegister(shader.shared)] = call.getReal(3);
    return true;
  case SetMeshOutputCounts:
    keepOperands(call, 0, 2, owner + ", counts");
    meshVertices.resize(
        std::min<size_t>(call.operands[0], most.outputVertices));
    meshPrimitives.resize(
        std::min<size_t>(call.operands[1], most.outputPrimitives));
    return true;
  case EmitIndices:
    keepOperands(call, 1, 1 + most.primitiveSize,
                 owner + ", indices " + Twine(call.operands[0]));
    return true;
  case GetMeshPayload:
    call.results[0] = reinterpret_cast<uintptr_t>(payloads.data());
    return true;
  case StoreVertexOutput:
    store(meshVertices, shader.outputs);
    return true;
  case StorePrimitiveOutput:
    store(meshPrimitives, shader.shared);
    return true;
  case DispatchMesh:
    keepOperands(call, 0, 3, owner + ", launch");
    keepFields(reinterpret_cast<void *>(call.operands[3]), call.site.fields,
               owner + ", payload");
    return true;
  default:
    return false;
  }
}

bool Stage::answerRays(Call &call) {
  uint32_t opcode = call.site.operation->opcode, lane = call.lane.thread[0];
  unsigned count = call.site.operandTypes.size();
  if (opcode == RaysIndex || opcode == RaysDimensions) {
    using Index = std::array<uint32_t, 3>;
    call.results[0] =
        (opcode == RaysIndex ? Index{lane % 8, lane / 8, 0}
                             : Index{8, laneCount / 8, 1})[call.getIndex(0, 3)];
  } else if ((opcode >= InstanceId && opcode <= CurrentDistance) ||
             opcode == PrimitiveIndex || opcode == GeometryIndex) {
    Key key = Key(opcode) + lane;
    for (unsigned index : seq(count))
      key = key + call.operands[index];
    call.results[0] = inputs.seed.getValue(key, call.site.resultType);
  } else if (opcode == IgnoreHit || opcode == AcceptHit) {
    outcome.cells[nameEvent(call.lane, "verdict")] = {Scalar(), opcode};
    call.endLane();
  } else if (opcode >= TraceRay && opcode <= CallShader) {
    std::string name = nameEvent(call.lane, "call");
    if (opcode == TraceRay)
      name += " into " + call.getResource(0).name;
    // The last two are the payload and its size.
    keepOperands(call, opcode == TraceRay, count - 2, name);
    auto *payload = reinterpret_cast<void *>(call.operands[count - 2]);
    keepFields(payload, call.site.fields, name);
    if (opcode != ReportHit)
      fillFields(payload, call.site.fields, Key() + name);
    call.results[0] = (Key() + name).choose(2);
  } else {
    return false;
  }
  return true;
}

bool Stage::answer(Call &call) {
  return answerInput(call) || answerPrimitives(call) || answerRays(call);
}
