// Runs the shaders of a ray-tracing library, one lane at a time.

#include "Values.h"

#include "llvm/ADT/Sequence.h"

#include <cstring>

using namespace llvm;
using namespace runner;

namespace {

/// A hit's attributes. The host's vectors may need more room than DXIL's.
struct alignas(32) Attributes {
  char bytes[128] = {};
  uint32_t kind = 0;
};

/// One call of `TraceRay`.
struct Trace {
  Traversal traversal;
  void *payload;
  uint32_t firstGroup, groupStride;
  Attributes committed;
  bool isEnded = false;
};

} // namespace

/// One run of a ray shader.
struct runner::RayCall {
  std::array<uint32_t, 3> index;
  unsigned depth = 0;
  Trace *trace = nullptr;
  const Hit *hit = nullptr;
  /// `RayTCurrent`, where it is not the ray's end.
  std::optional<double> distance;
  uint32_t kind = 0;
  enum Verdict { Accept, Ignore, End } verdict = Accept;
};

static const ShaderRecord &
getRecord(const Call &call, ArrayRef<ShaderRecord> table, uint64_t index) {
  if (index >= table.size())
    call.fail("the shader table has no record " + Twine(index));
  return table[index];
}

static const ShaderRecord &getHitGroup(const Call &call, const Trace &trace,
                                       const Hit &hit) {
  return getRecord(call, call.lane.execution->job.rays.hitGroups,
                   hit.instance->firstHitGroup + trace.firstGroup +
                       trace.groupStride * hit.geometry);
}

static void invoke(Job &job, Shader &library, StringRef name, RayStage stage,
                   RayCall &state, std::array<void *, 2> arguments) {
  auto routine = library.routines.find(name);
  if (routine == library.routines.end() || routine->second.stage != stage)
    library.fail("there is no shader '" + name +
                 "' of the stage that the job needs");
  Execution execution{library, job, job.waveSize, name, arguments};
  Lane lane;
  lane.ray = &state;
  runLanes(execution, lane);
}

/// Runs a shader, if it has a name, with its record in the job's
/// `ShaderRecord`.
static RayCall::Verdict invoke(const Call &call, StringRef name, RayStage stage,
                               const ShaderRecord &record, RayCall state,
                               std::array<void *, 2> arguments) {
  constexpr unsigned maxDepth = 64;
  if (name.empty())
    return RayCall::Accept;
  const RayCall &caller = call.require(call.lane.ray);
  state.index = caller.index;
  state.depth = caller.depth + 1;
  if (state.depth > maxDepth)
    call.fail("shaders call each other more than " + Twine(maxDepth) + " deep");

  Job &job = call.lane.execution->job;
  std::string data = record.data;
  auto swapRecord = [&] {
    for (Resource &resource : job.resources)
      if (resource.kind == Kind::ShaderRecord)
        return resource.data.swap(data);
  };
  swapRecord();
  invoke(job, call.lane.execution->shader, name, stage, state, arguments);
  swapRecord();
  return state.verdict;
}

/// Commits the candidate, unless its any-hit shader ignores it.
static bool offer(const Call &call, Trace &trace, double distance,
                  Attributes attributes) {
  Traversal &traversal = trace.traversal;
  const Hit &hit = *traversal.candidate;
  RayCall::Verdict verdict = RayCall::Accept;
  if (!hit.isOpaque) {
    const ShaderRecord &group = getHitGroup(call, trace, hit);
    verdict = invoke(call, group.anyHit, RayStage::AnyHit, group,
                     {{}, 0, &trace, &hit, distance, attributes.kind},
                     {trace.payload, attributes.bytes});
  }
  if (verdict == RayCall::Ignore)
    return false;
  traversal.commit(distance);
  trace.committed = attributes;
  trace.isEnded =
      verdict == RayCall::End || traversal.ray.flags & Ray::AcceptFirstHit;
  return true;
}

static void traceRay(Call &call) {
  Ray ray = Ray::fromOperands(call, 6);
  ray.flags = call.operands[1];
  ray.mask = call.operands[2];
  Trace trace{Traversal(), reinterpret_cast<void *>(call.operands[14]),
              uint32_t(call.operands[3] & 0xF),
              uint32_t(call.operands[4] & 0xF)};
  Traversal &traversal = trace.traversal;
  traversal.start(call.getResource(0), ray);
  while (!trace.isEnded && traversal.advance()) {
    const Hit &hit = *traversal.candidate;
    if (hit.isProcedural) {
      const ShaderRecord &group = getHitGroup(call, trace, hit);
      invoke(call, group.intersection, RayStage::Intersection, group,
             {{}, 0, &trace, &hit}, {});
      continue;
    }
    constexpr uint32_t frontFace = 254, backFace = 255;
    Attributes attributes{{}, hit.isFront ? frontFace : backFace};
    float barycentrics[] = {float(hit.barycentrics[0]),
                            float(hit.barycentrics[1])};
    std::memcpy(attributes.bytes, barycentrics, sizeof barycentrics);
    offer(call, trace, hit.distance, attributes);
  }

  if (!traversal.committed) {
    const ShaderRecord &miss = getRecord(
        call, call.lane.execution->job.rays.misses, call.operands[5] & 0xFFFF);
    invoke(call, miss.main, RayStage::Miss, miss, {{}, 0, &trace},
           {trace.payload});
  } else if (!(ray.flags & Ray::SkipClosestHit)) {
    const ShaderRecord &group = getHitGroup(call, trace, *traversal.committed);
    invoke(call, group.main, RayStage::ClosestHit, group,
           {{}, 0, &trace, &*traversal.committed, {}, trace.committed.kind},
           {trace.payload, trace.committed.bytes});
  }
}

static const RayCall &getState(const Call &call) {
  return call.require(call.lane.ray);
}

static const Ray &getRay(const Call &call) {
  return call.require(getState(call).trace).traversal.ray;
}

static const Hit &getHit(const Call &call) {
  return call.require(getState(call).hit);
}

static void reportHit(Call &call) {
  double distance = call.getReal(0);
  Attributes attributes{{}, uint32_t(call.operands[1])};
  std::memcpy(attributes.bytes,
              reinterpret_cast<const void *>(call.operands[2]),
              std::min<size_t>(call.operands[3], sizeof attributes.bytes));
  const Ray &ray = getRay(call);
  Trace &trace = *getState(call).trace;
  call.results[0] = distance >= ray.start && distance <= ray.end &&
                    offer(call, trace, distance, attributes);
  if (trace.isEnded)
    call.endLane();
}

static void callShader(Call &call) {
  const ShaderRecord &record = getRecord(
      call, call.lane.execution->job.rays.callables, call.operands[0]);
  invoke(call, record.main, RayStage::Callable, record, {},
         {reinterpret_cast<void *>(call.operands[1])});
}

template <RayCall::Verdict Verdict>
static void decide(Call &call) {
  call.require(call.lane.ray).verdict = Verdict;
  call.endLane();
}

static void raysIndex(Call &call) {
  call.results[0] = getState(call).index[call.getIndex(0, 3)];
}

static void raysDimensions(Call &call) {
  call.results[0] = call.lane.execution->job.groups[call.getIndex(0, 3)];
}

static void currentDistance(Call &call) {
  call.setReal(getState(call).distance.value_or(getRay(call).end));
}

ArrayRef<Operation> runner::getRayOperations() {
  static constexpr Operation operations[] = {
      {141, 0, readInstance<getHit, &Instance::id>},
      {142, 0, readInteger<getHit, &Hit::instanceIndex>},
      {143, 0, readInteger<getState, &RayCall::kind>},
      {144, 0, readInteger<getRay, &Ray::flags>},
      {145, 1, raysIndex},
      {146, 1, raysDimensions},
      {147, 1, readComponent<getRay, &Ray::origin>},
      {148, 1, readComponent<getRay, &Ray::direction>},
      {149, 1, readComponent<getHit, &Hit::origin>},
      {150, 1, readComponent<getHit, &Hit::direction>},
      {151, 2, readTransform<getHit, &Hit::toWorld>},
      {152, 2, readTransform<getHit, &Hit::toObject>},
      {153, 0, readReal<getRay, &Ray::start>},
      {154, 0, currentDistance},
      {155, 0, decide<RayCall::Ignore>},
      {156, 0, decide<RayCall::End>},
      {157, 16, traceRay},
      {158, 4, reportHit},
      {159, 3, callShader},
      {161, 0, readInteger<getHit, &Hit::primitive>},
      {213, 0, readInteger<getHit, &Hit::geometry>},
  };
  return operations;
}

void runner::traceRays(Job &job, Shader &library) {
  for (uint32_t z : seq(job.groups[2]))
    for (uint32_t y : seq(job.groups[1]))
      for (uint32_t x : seq(job.groups[0])) {
        RayCall state{{x, y, z}};
        invoke(job, library, job.rays.generation, RayStage::Generation, state,
               {});
      }
}
