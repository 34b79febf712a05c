// The builtins of geometry, hull, mesh and amplification shaders.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

Value appendVertex(C c) {
  if (const StageView *stream = c.lowering.findView(c.handle, c.objectType))
    c.lowering.emitVertex(*stream, *c.find("vertex"));
  return {};
}

Value restartStrip(C c) {
  if (const StageView *stream = c.lowering.findView(c.handle, c.objectType))
    StreamCutOp::create(c.b, stream->stream);
  return {};
}

/// DXC lets outputs be written just before the call. Both APIs want them after.
Value setMeshCounts(C c) {
  auto early = llvm::filter_to_vector(
      llvm::make_pointer_range(*c.b.getInsertionBlock()),
      llvm::IsaPred<OutputStoreAtOp, MeshStoreIndicesOp>);
  Operation *last = MeshSetCountsOp::create(c.b, c.x, c.y);
  for (Operation *store : early)
    store->moveAfter(std::exchange(last, store));
  return {};
}

Value dispatchMesh(C c) {
  const Place &payload = *c.find("payload");
  auto dispatch = [&](Value reference) {
    MeshDispatchOp::create(c.b, c.x, c.y, c.z, reference);
  };
  bool isShared = payload.isInVariable() &&
                  cast<RefType>(payload.root.getType()).getSpace() ==
                      MemorySpace::Groupshared;
  if (isShared && payload.path.empty()) {
    dispatch(payload.root);
    return {};
  }
  // The copy must see what the other threads have written.
  if (isShared)
    BarrierOp::create(c.b, BarrierFlags::GroupMemory | BarrierFlags::GroupSync);
  c.lowering.passWhole(payload, /*isWritten=*/false, dispatch);
  return {};
}

enum class Blend { Average, Least, Most };

/// Brings tessellation factors into the range of the hull shader's
/// partitioning.
class Factors {
public:
  explicit Factors(C c) : b(c.b), partitioning(c.lowering.root->partitioning) {
    if (partitioning == Partitioning::None)
      c.refuse("only a hull shader can use '" + c.expr.builtin->name + "'");
  }

  Value atLeast(Value x, double least) {
    return b.make<arith::MaxNumFOp>(x, b.real(x, least));
  }
  Value atMost(Value x, double most) {
    return b.make<arith::MinNumFOp>(x, b.real(x, most));
  }

  Value clamp(Value x) {
    return atMost(
        atLeast(x, partitioning == Partitioning::FractionalEven ? 2 : 1),
        isOdd() ? 63 : 64);
  }

  Value round(Value x) {
    if (partitioning != Partitioning::Pow2)
      return partitioning == Partitioning::Integer ? b.make<math::CeilOp>(x)
                                                   : x;
    // Any bit of the mantissa carries into the exponent.
    constexpr int64_t mantissa = 0x7FFFFF;
    Value bits = b.convert<arith::BitcastOp>(b.getI32Type(), x);
    bits = b.add(bits, b.integer(bits, mantissa));
    return b.convert<arith::BitcastOp>(
        b.getF32Type(), b.both(bits, b.integer(bits, ~mantissa)));
  }

  /// One factor from each of `groups` runs of edges.
  Value blend(Value edges, unsigned groups, Blend kind) {
    MathBuilder::Lanes lanes = b.split(edges), blended;
    size_t count = lanes.size() / groups;
    for (unsigned group : llvm::seq(groups)) {
      Value all = lanes[group * count];
      for (Value lane : ArrayRef(lanes).slice(group * count + 1, count - 1))
        all = kind == Blend::Average ? b.add(all, lane)
              : kind == Blend::Least ? b.make<arith::MinNumFOp>(all, lane)
                                     : b.make<arith::MaxNumFOp>(all, lane);
      blended.push_back(
          kind == Blend::Average ? b.mul(all, b.real(all, 1.0 / count)) : all);
    }
    return b.join(blended);
  }

  /// Below 3, odd partitioning has no point inside, so `other` counts there.
  Value liftSmall(Value x, Value other) {
    Value lifted = atMost(other, 3);
    return b.select(b.compare(MathBuilder::Reals::OLT, x, b.real(x, 3)), lifted,
                    x);
  }

  bool isOdd() const { return partitioning == Partitioning::FractionalOdd; }

private:
  ValueBuilder &b;
  Partitioning partitioning;
};

Value processIsolines(C c) {
  Factors factors(c);
  c.give("roundedDetail", factors.round(factors.clamp(c.x)));
  c.give("roundedDensity", factors.round(factors.clamp(c.y)));
  return {};
}

template <Blend Kind>
Value processFactors(C c) {
  Factors factors(c);
  c.give("roundedEdges", factors.round(factors.clamp(c.x)));
  unsigned axes = c.expr.parameterTypes[1]->columns;
  Value edges = factors.atLeast(c.x, 1),
        scale = factors.atMost(factors.atLeast(c.y, 0), 1);
  Value inside =
      factors.clamp(c.b.mul(factors.blend(edges, axes, Kind), scale));
  if (factors.isOdd()) {
    inside = factors.liftSmall(
        inside, factors.blend(edges, axes,
                              Kind == Blend::Most ? Kind : Blend::Average));
    if (axes == 2)
      inside = factors.liftSmall(
          inside, c.b.spread(factors.blend(inside, 1, Blend::Most), 2));
  }
  if (axes == 1)
    inside = c.b.spread(inside, c.expr.parameterTypes[3]->columns);
  c.give("roundedInside", factors.round(inside));
  c.give("inside", inside);
  return {};
}

constexpr auto isStream = [](const ObjectClass &o) {
  return o.family == ObjectClass::Stream;
};

template <Blend Kind>
constexpr Builtin ofFactors(StringLiteral name, StringLiteral signature) {
  return {name, signature, Scalars::Any, processFactors<Kind>};
}

// clang-format off
constexpr StringLiteral
  ofTriangle = "void (float3 edges, float scale, out float3 roundedEdges, out float roundedInside, out float inside)",
  ofQuad = "void (float4 edges, float scale, out float4 roundedEdges, out float2 roundedInside, out float2 inside)",
  ofAxes = "void (float4 edges, float2 scale, out float4 roundedEdges, out float2 roundedInside, out float2 inside)";

constexpr Builtin primitiveBuiltins[] = {
  {"Append", "void (E vertex)", Scalars::Any, appendVertex, Traits::Effects, 0, isStream},
  {"RestartStrip", "void ()", Scalars::Any, restartStrip, Traits::Effects, 0, isStream},
  {"SetMeshOutputCounts", "void (uint vertices, uint primitives)", Scalars::Any, setMeshCounts, Traits::Effects, 5},
  {"DispatchMesh", "void (uint x, uint y, uint z, Struct payload)", Scalars::Any, dispatchMesh, Traits::Effects, 5},
  {"ProcessIsolineTessFactors", "void (float detail, float density, out float roundedDetail, "
   "out float roundedDensity)", Scalars::Any, processIsolines},
  ofFactors<Blend::Average>("ProcessTriTessFactorsAvg", ofTriangle),
  ofFactors<Blend::Least>("ProcessTriTessFactorsMin", ofTriangle),
  ofFactors<Blend::Most>("ProcessTriTessFactorsMax", ofTriangle),
  ofFactors<Blend::Average>("ProcessQuadTessFactorsAvg", ofQuad),
  ofFactors<Blend::Least>("ProcessQuadTessFactorsMin", ofQuad),
  ofFactors<Blend::Most>("ProcessQuadTessFactorsMax", ofQuad),
  ofFactors<Blend::Average>("Process2DQuadTessFactorsAvg", ofAxes),
  ofFactors<Blend::Least>("Process2DQuadTessFactorsMin", ofAxes),
  ofFactors<Blend::Most>("Process2DQuadTessFactorsMax", ofAxes),
};
// clang-format on

} // namespace

BuiltinFamily getPrimitiveBuiltins() {
  return {"Geometry, tessellation and meshes", primitiveBuiltins};
}

} // namespace mlir::hlslres::frontend
