// Runs a container in the CPU executor.

#include "Opcodes.h"
#include "Runs.h"
#include "Stage.h"

#include "Runtime/DXIL/Harness.h"

#include <csetjmp>
#include <cstring>

using namespace llvm;
using namespace twin;

namespace {

class ExecutorRun : public Harness {
public:
  ExecutorRun(Container &container, Contents &contents,
              const Variation &variation, bool settlesTypes)
      : container(container), shader(*container.shader), contents(contents),
        variation(variation), settlesTypes(settlesTypes),
        stage(shader, {contents.seed, variation.isLikeVulkan}, outcome) {}

  Outcome run() {
    Job job;
    job.waveSize = variation.waveSize;
    job.isBackwards = variation.isBackwards;
    shader.undefined = variation.undefined * 0x0101010101010101;
    shader.harness = this;
    // SPIR-V cannot ask for a size.
    auto asked = shader.waveSizes;
    if (variation.isLikeVulkan)
      shader.waveSizes = {};
    stage.launch(job);
    shader.waveSizes = asked;
    for (const auto &[name, copy] : copies)
      addChanges(*copy.first, contents.get(*copy.first, name.second),
                 copy.second, outcome);
    return std::move(outcome);
  }

  bool waits(const Call &call) const override {
    const Operation &operation = *call.site.operation;
    if (operation.scope != Scope::Memory)
      // Where a compiler makes a handle must not change the order of lanes.
      return operation.scope != Scope::Lane &&
             !is_contained(
                 {CreateHandle, CreateHandleFromBinding, CreateHandleFromHeap},
                 operation.opcode);
    return variation.isLockstep &&
           (operation.opcode == BoundsCheck
                ? call.operands[4] != 0
                : call.getHandle(0).range.resourceClass ==
                      dxil::ResourceClass::UAV);
  }

  void perform(Call &call) override {
    uint32_t opcode = call.site.operation->opcode;
    if (++outcome.calls > variation.mostCalls && opcode == LoopRound) {
      outcome.isFinished = false;
      call.endLane();
    }
    if (settlesTypes)
      container.reached.insert(&call.site);
    if (setjmp(abandoned)) {
      // An access outside a variable reads garbage and writes nothing.
      outcome.leavesBounds |= opcode == BoundsCheck || opcode == LoadInput;
      if (opcode == BoundsCheck) {
        std::memset(outside, variation.undefined, sizeof outside);
        call.results[0] = reinterpret_cast<uintptr_t>(outside);
      }
      return;
    }
    if (settlesTypes && is_contained({BufferLoad, RawBufferLoad}, opcode))
      settleTypes(call);
    if (!variation.answerAsVulkan(call) && !stage.answer(call))
      call.site.operation->run(call);
  }

  void abandon() override {
    outcome.hasInvalidOperation = true;
    std::longjmp(abandoned, 1);
  }

  void notePartialBarrier() override { outcome.hasPartialBarrier = true; }

  double approximate(const Call &call, double exact) override {
    return variation.approximate(call, exact);
  }

  Resource &getResource(const Handle &handle) override {
    const Range &range = handle.range;
    Resource *&resource =
        resources[{range.resourceClass, range.kind, range.space, handle.index,
                   range.bytes, range.format.scalar.kind, range.format.channels,
                   range.compares, handle.isFromHeap}];
    if (resource)
      return *resource;
    const Declaration &declaration = findDeclaration(handle);
    uint32_t element = handle.index - range.first;
    uint32_t &last = outcome.lastElements[declaration.identity];
    last = std::max(last, element);
    // Random indices must not use up the memory.
    constexpr size_t mostResources = 1024;
    if (resources.size() > mostResources) {
      outcome.isFinished = false;
      element = 0;
    }
    resource = &contents.get(declaration, element);
    if (resource->isWritable)
      resource = &copies
                      .try_emplace({declaration.identity, element},
                                   &declaration, *resource)
                      .first->second.second;
    return *resource;
  }

  bool hasChangedContents = false;

private:
  const Declaration &findDeclaration(const Handle &handle) {
    const Range &range = handle.range;
    if (!handle.isFromHeap)
      for (const Declaration &declared : container.reflection.declarations)
        if (const Resource &own = declared.prototype;
            !declared.isHeap && own.space == range.space &&
            own.firstRegister == range.first &&
            own.registerClass == "tubs"[int(range.resourceClass)])
          return declared;
    Declaration made = Declaration::fromHandle(range, handle.isFromHeap);
    if (const Declaration *view = container.reflection.find(made.identity))
      return *view;
    return undeclared.try_emplace(made.identity, made).first->second;
  }

  void settleTypes(const Call &call) {
    if (call.getHandle(0).range.kind != dxil::ResourceKind::RawBuffer)
      return;
    Resource &buffer = call.getResource(0);
    const Declaration &declaration = findDeclaration(call.getHandle(0));
    Scalar type = call.site.resultType;
    if (shader.hasMinimumPrecision)
      type.bits = std::max(type.bits, 32u);
    // The older load has no mask.
    uint64_t mask = call.site.operandTypes.size() > 3
                        ? call.operands[3]
                        : call.site.floatResults | 1;
    for (unsigned lane = 0; lane < 4; ++lane) {
      type.kind =
          call.site.floatResults >> lane & 1 ? Scalar::Float : Scalar::Unsigned;
      if (mask >> lane & 1)
        hasChangedContents |= contents.settleType(
            declaration, buffer, call.operands[1] + lane * type.getBytes(),
            type);
    }
  }

  Container &container;
  Shader &shader;
  Contents &contents;
  Variation variation;
  bool settlesTypes;
  Outcome outcome;
  Stage stage;
  std::jmp_buf abandoned;
  alignas(32) char outside[1024];

  std::map<std::tuple<dxil::ResourceClass, dxil::ResourceKind, uint32_t,
                      uint32_t, uint32_t, Scalar::Kind, unsigned, bool, bool>,
           Resource *>
      resources;
  std::map<std::pair<std::string, uint32_t>,
           std::pair<const Declaration *, Resource>>
      copies;
  /// What one compiler keeps and the reflection lacks.
  std::map<std::string, Declaration> undeclared;
};

} // namespace

Outcome Container::run(Contents &contents, const Variation &variation) {
  return ExecutorRun(*this, contents, variation, /*settlesTypes=*/false).run();
}

Outcome Container::explore(Contents &contents, uint64_t mostCalls) {
  Variation variation;
  variation.mostCalls = mostCalls;
  ExecutorRun first(*this, contents, variation, /*settlesTypes=*/true);
  Outcome outcome = first.run();
  return first.hasChangedContents && outcome.isFinished
             ? run(contents, variation)
             : outcome;
}
