// The operations of ray queries.

#include "Values.h"

using namespace llvm;
using namespace runner;

static Traversal &getQuery(const Call &call) {
  return *call.lane.queries[call.getIndex(0, call.lane.queries.size())];
}

static const Ray &getQueryRay(const Call &call) { return getQuery(call).ray; }

/// A shader may ask about a hit that there is not, and drop the answer.
static const Hit &orNothing(const std::optional<Hit> &hit) {
  static const Instance nowhere;
  static const Hit nothing{&nowhere};
  return hit ? *hit : nothing;
}

static const Hit &getCandidate(const Call &call) {
  return orNothing(getQuery(call).candidate);
}

static const Hit &getCommitted(const Call &call) {
  return orNothing(getQuery(call).committed);
}

static void allocate(Call &call) {
  call.results[0] = call.lane.queries.size();
  call.lane.queries.push_back(std::make_shared<Traversal>(call.operands[0]));
}

static void traceInline(Call &call) {
  Ray ray = Ray::fromOperands(call, 4);
  ray.flags = call.operands[2];
  ray.mask = call.operands[3];
  getQuery(call).start(call.getResource(1), ray);
}

/// Opaque triangles need no word from the shader.
static void proceed(Call &call) {
  Traversal &query = getQuery(call);
  while (query.advance() && query.candidate->isOpaque &&
         !query.candidate->isProcedural)
    query.commit(query.candidate->distance);
  call.results[0] = query.candidate.has_value();
}

static void abortQuery(Call &call) { getQuery(call).stop(); }

static void commit(const Call &call, bool isProcedural, double distance) {
  Traversal &query = getQuery(call);
  if (!query.candidate || query.candidate->isProcedural != isProcedural)
    call.fail("the query has no such candidate");
  query.commit(distance);
}

static void commitTriangle(Call &call) {
  commit(call, false, getCandidate(call).distance);
}

static void commitProcedural(Call &call) {
  commit(call, true, call.getReal(1));
}

static void committedStatus(Call &call) {
  const std::optional<Hit> &hit = getQuery(call).committed;
  call.results[0] = hit ? 1 + hit->isProcedural : 0;
}

static void isNonOpaque(Call &call) {
  call.results[0] = !getCandidate(call).isOpaque;
}

ArrayRef<Operation> runner::getQueryOperations() {
  static constexpr Operation operations[] = {
      {178, 1, allocate},
      {179, 12, traceInline},
      {180, 1, proceed},
      {181, 1, abortQuery},
      {182, 1, commitTriangle},
      {183, 2, commitProcedural},
      {184, 1, committedStatus},
      {185, 1, readInteger<getCandidate, &Hit::isProcedural>},
      {186, 3, readTransform<getCandidate, &Hit::toWorld>},
      {187, 3, readTransform<getCandidate, &Hit::toObject>},
      {188, 3, readTransform<getCommitted, &Hit::toWorld>},
      {189, 3, readTransform<getCommitted, &Hit::toObject>},
      {190, 1, isNonOpaque},
      {191, 1, readInteger<getCandidate, &Hit::isFront>},
      {192, 1, readInteger<getCommitted, &Hit::isFront>},
      {193, 2, readComponent<getCandidate, &Hit::barycentrics>},
      {194, 2, readComponent<getCommitted, &Hit::barycentrics>},
      {195, 1, readInteger<getQueryRay, &Ray::flags>},
      {196, 2, readComponent<getQueryRay, &Ray::origin>},
      {197, 2, readComponent<getQueryRay, &Ray::direction>},
      {198, 1, readReal<getQueryRay, &Ray::start>},
      {199, 1, readReal<getCandidate, &Hit::distance>},
      {200, 1, readReal<getQueryRay, &Ray::end>},
      {201, 1, readInteger<getCandidate, &Hit::instanceIndex>},
      {202, 1, readInstance<getCandidate, &Instance::id>},
      {203, 1, readInteger<getCandidate, &Hit::geometry>},
      {204, 1, readInteger<getCandidate, &Hit::primitive>},
      {205, 2, readComponent<getCandidate, &Hit::origin>},
      {206, 2, readComponent<getCandidate, &Hit::direction>},
      {207, 1, readInteger<getCommitted, &Hit::instanceIndex>},
      {208, 1, readInstance<getCommitted, &Instance::id>},
      {209, 1, readInteger<getCommitted, &Hit::geometry>},
      {210, 1, readInteger<getCommitted, &Hit::primitive>},
      {211, 2, readComponent<getCommitted, &Hit::origin>},
      {212, 2, readComponent<getCommitted, &Hit::direction>},
      {214, 1, readInstance<getCandidate, &Instance::firstHitGroup>},
      {215, 1, readInstance<getCommitted, &Instance::firstHitGroup>},
  };
  return operations;
}
