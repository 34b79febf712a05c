// Filtering, gathering and levels of detail, at exact precision.

#include "Runtime/DXIL/Runtime.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;
using namespace runner;

namespace {

using Vector = std::array<double, 3>;
using Color = std::array<double, 4>;
using Position = std::array<int64_t, 3>;

/// How a face of a cube lies: for its s, t and normal, an axis and a sign.
struct Face {
  std::array<unsigned, 3> axes;
  Vector signs;

  Vector project(const Vector &direction) const {
    auto get = [&](unsigned i) { return signs[i] * direction[axes[i]]; };
    return {(get(0) / get(2) + 1) / 2, (get(1) / get(2) + 1) / 2, 0};
  }
  Vector getDirection(double s, double t) const {
    Vector local{2 * s - 1, 2 * t - 1, 1}, direction;
    for (unsigned i = 0; i < 3; ++i)
      direction[axes[i]] = signs[i] * local[i];
    return direction;
  }
};

constexpr Face faces[] = {{{2, 1, 0}, {-1, -1, 1}}, {{2, 1, 0}, {1, -1, -1}},
                          {{0, 2, 1}, {1, 1, 1}},   {{0, 2, 1}, {1, -1, -1}},
                          {{0, 1, 2}, {1, -1, 1}},  {{0, 1, 2}, {-1, -1, -1}}};

unsigned selectFace(const Vector &direction) {
  unsigned major = 2;
  for (unsigned axis : {1, 0})
    if (std::abs(direction[axis]) > std::abs(direction[major]))
      major = axis;
  return 2 * major + (direction[major] < 0);
}

/// The texture, sampler and coordinates that all these operations start with.
class Lookup {
public:
  explicit Lookup(Call &call)
      : call(call), texture(call.getResource(0)),
        sampler(call.getResource(1).sampler),
        dimensions(texture.shape.dimensions) {
    if (texture.kind != Kind::Texture || texture.shape.isMultisampled ||
        call.getResource(1).kind != Kind::Sampler)
      call.fail("cannot sample " + texture.name);
    point = direction = getVector(2);
    if (texture.shape.isCube) {
      face = selectFace(direction);
      point = faces[face].project(direction);
    }
  }

  /// Reads the operands that `calculateLOD` lacks.
  Lookup &addLayerAndOffsets() {
    uint32_t perLayer = texture.shape.isCube ? 6 : 1;
    if (texture.shape.isArray)
      layer = perLayer *
              std::clamp<int64_t>(std::llrint(call.getReal(2 + getRank())), 0,
                                  texture.layers / perLayer - 1);
    for (unsigned axis = 0; axis < dimensions; ++axis)
      if (!texture.shape.isCube && !call.isUndefined(6 + axis))
        offset[axis] = call.getSigned(6 + axis);
    return *this;
  }

  Lookup &compareWith(unsigned operand) {
    if (!sampler.comparison)
      call.fail("the sampler does not compare");
    reference = call.getReal(operand);
    return *this;
  }

  double getImplicitLod() const {
    std::array<Vector, 2> gradients{};
    for (unsigned screen = 0; screen < 2; ++screen)
      for (unsigned axis = 0; axis < getRank(); ++axis)
        gradients[screen][axis] =
            call.getDerivative(2 + axis, screen, /*isFine=*/false);
    return std::max(getLod(gradients[0]), getLod(gradients[1]));
  }
  double getGradientLod(unsigned first) const {
    return std::max(getLod(getVector(first)), getLod(getVector(first + 3)));
  }
  double addBias(double lod) const { return lod + sampler.bias; }
  double clampLod(double lod) const {
    return std::fmin(std::fmax(lod, sampler.minLod), sampler.maxLod);
  }
  double clampToLevels(double lod) const {
    return std::clamp<double>(lod, 0, texture.mips - 1);
  }

  /// `least` is the operand that clamps the level of detail, if there is one.
  void sample(double lod, std::optional<unsigned> least = std::nullopt) {
    lod = clampLod(addBias(lod));
    if (least && !call.isUndefined(*least))
      lod = std::fmax(lod, call.getReal(*least));
    bool isLinear = (lod > 0 ? sampler.minFilter : sampler.magFilter) ==
                    SamplerState::Linear;
    double level = clampToLevels(lod);
    if (sampler.mipFilter == SamplerState::Nearest)
      level = std::floor(level + 0.5);
    Color color{};
    uint32_t fine = level;
    filter(color, fine, isLinear, 1 - (level - fine));
    if (level > fine)
      filter(color, fine + 1, isLinear, level - fine);
    finish(color);
  }

  void gather(uint64_t channel) {
    if (channel > 3)
      call.fail("no such channel");
    Color color;
    for (auto [index, position] : enumerate(getGatheredPositions()))
      color[index] = fetch(position, 0)[channel];
    finish(color);
  }

  void gatherRaw() {
    Scalar type = call.site.resultType;
    if (texture.format.getBytes() != type.getBytes())
      call.fail("the texels of " + texture.name + " have another size");
    for (auto [index, position] : enumerate(getGatheredPositions())) {
      const char *texel = findTexel(texture, getAddress(position, 0));
      call.results[index] = texel ? type.load(texel) : 0;
    }
    call.results[4] = fullyMapped;
  }

private:
  std::array<Position, 4> getGatheredPositions() const {
    if (dimensions != 2)
      call.fail("cannot gather from " + texture.name);
    auto [x, y, z] = getCorner(0, 0.5).first;
    return {{{x, y + 1, z}, {x + 1, y + 1, z}, {x + 1, y, z}, {x, y, z}}};
  }

  unsigned getRank() const { return texture.shape.isCube ? 3 : dimensions; }

  Vector getVector(unsigned first) const {
    Vector vector{};
    for (unsigned axis = 0; axis < getRank(); ++axis)
      vector[axis] = call.getReal(first + axis);
    return vector;
  }

  double getLod(Vector gradient) const {
    if (texture.shape.isCube) {
      constexpr double step = 1e-6;
      Vector moved = direction;
      for (unsigned axis = 0; axis < 3; ++axis)
        moved[axis] += step * gradient[axis];
      moved = faces[face].project(moved);
      gradient = {(moved[0] - point[0]) / step, (moved[1] - point[1]) / step};
    }
    return std::log2(std::hypot(gradient[0] * texture.size[0],
                                gradient[1] * texture.size[1],
                                gradient[2] * texture.size[2]));
  }

  /// The texel that holds the point less `shift`, and the place within it.
  std::pair<Position, Vector> getCorner(uint32_t mip, double shift) const {
    Position corner{};
    Vector fraction{};
    for (unsigned axis = 0; axis < dimensions; ++axis) {
      double scaled = point[axis] * texture.getExtent(axis, mip) - shift;
      corner[axis] = std::llrint(std::floor(scaled)) + offset[axis];
      fraction[axis] = scaled - std::floor(scaled);
    }
    return {corner, fraction};
  }

  static int64_t wrap(int64_t at, int64_t size, SamplerState::Address mode) {
    switch (mode) {
    case SamplerState::Repeat:
      return mod(at, size);
    case SamplerState::Mirror:
      return std::min(mod(at, 2 * size), mod(-1 - at, 2 * size));
    case SamplerState::Clamp:
      return std::clamp<int64_t>(at, 0, size - 1);
    case SamplerState::MirrorOnce:
      return std::min(std::max(at, -1 - at), size - 1);
    case SamplerState::Border:
      return at;
    }
    llvm_unreachable("unknown address mode");
  }

  TexelAddress getAddress(const Position &position, uint32_t mip) const {
    TexelAddress address{position, layer, mip};
    if (!texture.shape.isCube) {
      for (unsigned axis = 0; axis < dimensions; ++axis)
        address.position[axis] =
            wrap(position[axis], texture.getExtent(axis, mip),
                 sampler.address[axis]);
      return address;
    }
    // A texel past the edge of a face is one of the neighbouring face.
    double size = texture.getExtent(0, mip);
    Vector center = faces[face].getDirection((position[0] + 0.5) / size,
                                             (position[1] + 0.5) / size);
    unsigned neighbour = selectFace(center);
    Vector there = faces[neighbour].project(center);
    for (unsigned axis = 0; axis < 2; ++axis)
      address.position[axis] = std::clamp(there[axis] * size, 0.0, size - 1);
    address.layer += neighbour;
    return address;
  }

  Color fetch(const Position &position, uint32_t mip) const {
    // Only three texels meet at the corner of a cube.
    int64_t last = texture.getExtent(0, mip) - 1;
    auto [x, y, z] = position;
    int64_t innerX = std::clamp<int64_t>(x, 0, last),
            innerY = std::clamp<int64_t>(y, 0, last);
    if (!texture.shape.isCube || x == innerX || y == innerY)
      return fetchOne(position, mip);
    Color mean{};
    for (Position near : {Position{x, innerY}, {innerX, y}, {innerX, innerY}})
      for (auto [sum, value] : zip_equal(mean, fetchOne(near, mip)))
        sum += value / 3;
    return mean;
  }

  Color fetchOne(const Position &position, uint32_t mip) const {
    const char *texel = findTexel(texture, getAddress(position, mip));
    Scalar type = texture.format.scalar;
    Color color{0, 0, 0, 1};
    for (unsigned channel = 0; channel < texture.format.channels; ++channel)
      color[channel] =
          texel ? type.toDouble(type.load(texel + channel * type.getBytes()))
                : 0;
    if (reference)
      // The comparison's three bits admit less, equal and greater.
      for (double &value : color)
        value = (*sampler.comparison & (*reference < value    ? 1
                                        : *reference == value ? 2
                                                              : 4)) != 0;
    return color;
  }

  void filter(Color &sum, uint32_t mip, bool isLinear, double share) const {
    auto [corner, fraction] = getCorner(mip, isLinear ? 0.5 : 0);
    unsigned axes = isLinear ? dimensions : 0;
    for (unsigned neighbour = 0; neighbour < 1u << axes; ++neighbour) {
      Position position = corner;
      double weight = share;
      for (unsigned axis = 0; axis < axes; ++axis) {
        bool isFar = neighbour >> axis & 1;
        position[axis] += isFar;
        weight *= isFar ? fraction[axis] : 1 - fraction[axis];
      }
      Color texel = fetch(position, mip);
      for (unsigned channel = 0; channel < 4; ++channel)
        sum[channel] += weight * texel[channel];
    }
  }

  void finish(const Color &color) {
    for (unsigned channel = 0; channel < 4; ++channel)
      call.setReal(color[channel], channel);
    call.results[4] = fullyMapped;
  }

  Call &call;
  Resource &texture;
  const SamplerState &sampler;
  unsigned dimensions, face = 0;
  Vector direction, point;
  Position offset{};
  int64_t layer = 0;
  std::optional<double> reference;
};

enum class Level { Implicit, Biased, Explicit, Zero, Gradients };

} // namespace

/// After the offsets come the comparison's value, what selects the level, and
/// the clamp, each only if the operation has it.
template <Level Source, bool Compares = false>
static void sample(Call &call) {
  Lookup lookup(call);
  lookup.addLayerAndOffsets();
  unsigned next = 9;
  if (Compares)
    lookup.compareWith(next++);
  switch (Source) {
  case Level::Implicit:
    return lookup.sample(lookup.getImplicitLod(), next);
  case Level::Biased:
    return lookup.sample(lookup.getImplicitLod() + call.getReal(next),
                         next + 1);
  case Level::Explicit:
    return lookup.sample(call.getReal(next));
  case Level::Zero:
    return lookup.sample(0);
  case Level::Gradients:
    return lookup.sample(lookup.getGradientLod(next), next + 6);
  }
}

static void textureGather(Call &call) {
  Lookup(call).addLayerAndOffsets().gather(call.operands[8]);
}

static void textureGatherCmp(Call &call) {
  Lookup(call).addLayerAndOffsets().compareWith(9).gather(call.operands[8]);
}

static void textureGatherRaw(Call &call) {
  Lookup(call).addLayerAndOffsets().gatherRaw();
}

static void calculateLod(Call &call) {
  Lookup lookup(call);
  double lod = lookup.addBias(lookup.getImplicitLod());
  call.setReal(call.operands[5] ? lookup.clampToLevels(lookup.clampLod(lod))
                                : lod);
}

ArrayRef<Operation> runner::getSampleOperations() {
  static constexpr Operation operations[] = {
      {60, 10, sample<Level::Implicit>, Scope::Quad},
      {61, 11, sample<Level::Biased>, Scope::Quad},
      {62, 10, sample<Level::Explicit>},
      {63, 16, sample<Level::Gradients>},
      {64, 11, sample<Level::Implicit, true>, Scope::Quad},
      {65, 10, sample<Level::Zero, true>},
      {73, 9, textureGather},
      {74, 10, textureGatherCmp},
      {81, 6, calculateLod, Scope::Quad},
      {223, 8, textureGatherRaw},
      {224, 11, sample<Level::Explicit, true>},
      {254, 17, sample<Level::Gradients, true>},
      {255, 12, sample<Level::Biased, true>, Scope::Quad},
  };
  return operations;
}
