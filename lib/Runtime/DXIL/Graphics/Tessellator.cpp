// Cuts a domain into rings, and joins each ring to the next. Whole factors give
// Direct3D's points; the diagonals, and where the two short pieces of a
// fractional edge lie, are our own choice.

#include "Graphics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>
#include <set>

using namespace llvm;
using namespace runner;

using Properties = PrimitiveProperties;
/// Rising from 0 to 1.
using Cuts = std::vector<double>;

namespace {

/// The points of one side of a ring, each with its cut of the whole edge.
using Side = std::vector<std::pair<double, DomainPoint>>;

class Tessellator {
public:
  explicit Tessellator(const Properties &properties) : properties(properties) {}

  void cutLines(ArrayRef<double> edges) {
    uint32_t lines =
        std::ceil(std::min<double>(edges[0], properties.maxFactor));
    if (properties.partitioning == Properties::PowerOfTwo)
      lines = PowerOf2Ceil(lines);
    Cuts cuts = cut(edges[1]);
    for (uint32_t line : seq(lines))
      for (auto [from, to] : zip(cuts, drop_begin(cuts))) {
        double v = double(line) / lines;
        made.push_back({snap({from, v}), snap({to, v})});
      }
  }

  void cutTriangle(ArrayRef<double> edges, double inside) {
    // Each side is opposite its corner: u, v and w are 0 in turn.
    const DomainPoint corners[] = {{1, 0}, {0, 1}, {0, 0}};
    if (isWhole(edges) && isWhole(inside))
      return add(corners[0], corners[1], corners[2]);
    Cuts cuts = cutInside(inside);
    size_t count = cuts.size() - 1;
    auto getCorner = [&](unsigned corner, size_t ring) {
      return mix(corners[corner % 3], {1 / 3.0, 1 / 3.0}, 2 * cuts[ring]);
    };
    for (unsigned side : seq(3u)) {
      Side outer = getSide(corners[(side + 1) % 3], corners[(side + 2) % 3],
                           cut(edges[side]));
      for (size_t ring = 1; 2 * ring <= count; ++ring) {
        Side inner =
            getSide(getCorner(side + 1, ring), getCorner(side + 2, ring),
                    ArrayRef(cuts).drop_front(ring).drop_back(ring));
        join(outer, inner);
        outer = inner;
      }
    }
    if (count % 2)
      add(getCorner(0, count / 2), getCorner(1, count / 2),
          getCorner(2, count / 2));
  }

  void cutQuad(ArrayRef<double> edges, ArrayRef<double> insides) {
    if (isWhole(edges) && isWhole(insides))
      return addQuad(0, 1, 0, 1);
    Cuts allU = cutInside(insides[0]), allV = cutInside(insides[1]);
    ArrayRef<double> u = ArrayRef(allU).drop_front().drop_back(),
                     v = ArrayRef(allV).drop_front().drop_back();
    for (auto [left, right] : zip(u, u.drop_front()))
      for (auto [top, bottom] : zip(v, v.drop_front()))
        addQuad(left, right, top, bottom);
    join(getSide({0, 0}, {0, 1}, cut(edges[0])),
         getSide({u.front(), v.front()}, {u.front(), v.back()}, v));
    join(getSide({0, 0}, {1, 0}, cut(edges[1])),
         getSide({u.front(), v.front()}, {u.back(), v.front()}, u));
    join(getSide({1, 0}, {1, 1}, cut(edges[2])),
         getSide({u.back(), v.front()}, {u.back(), v.back()}, v));
    join(getSide({0, 1}, {1, 1}, cut(edges[3])),
         getSide({u.front(), v.back()}, {u.back(), v.back()}, u));
  }

  std::vector<std::vector<DomainPoint>> made;

private:
  Cuts cut(double factor) const {
    bool isEven = properties.partitioning == Properties::FractionalEven;
    bool isOdd = properties.partitioning == Properties::FractionalOdd;
    factor = std::fmax(
        std::fmin(factor, std::min(properties.maxFactor, isOdd ? 63.f : 64.f)),
        isEven ? 2 : 1);
    uint32_t count = std::ceil(factor);
    if (isEven || isOdd)
      count += count % 2 != isOdd;
    else
      factor = count = properties.partitioning == Properties::Integer
                           ? count
                           : PowerOf2Ceil(count);

    // The short pieces lie next to the middle, and the halves mirror each
    // other.
    Cuts cuts(count + 1, 0.5);
    for (uint32_t index = 0; 2 * index < count; ++index) {
      cuts[index] =
          index && 2 * index + 1 == count ? 0.5 - 0.5 / factor : index / factor;
      cuts[count - index] = 1 - cuts[index];
    }
    return cuts;
  }
  /// A ring needs room inside the outer one.
  Cuts cutInside(double factor) const {
    return cut(std::fmax(factor, 1 + 0x1p-14));
  }
  bool isWhole(ArrayRef<double> factors) const {
    return all_of(factors,
                  [&](double factor) { return cut(factor).size() == 2; });
  }

  static DomainPoint mix(DomainPoint from, DomainPoint to, double share) {
    return {from[0] + (to[0] - from[0]) * share,
            from[1] + (to[1] - from[1]) * share};
  }
  /// So that two ways to one point give the same.
  static DomainPoint snap(DomainPoint point) {
    return {std::round(point[0] * 0x1p30) / 0x1p30,
            std::round(point[1] * 0x1p30) / 0x1p30};
  }
  static Side getSide(DomainPoint from, DomainPoint to, ArrayRef<double> cuts) {
    Side side;
    double length = cuts.back() - cuts.front();
    for (double own : cuts)
      side.emplace_back(
          own, mix(from, to, length > 0 ? (own - cuts.front()) / length : 0));
    return side;
  }

  void join(const Side &outer, const Side &inner) {
    for (size_t out = 0, in = 0;
         out + 1 < outer.size() || in + 1 < inner.size();) {
      DomainPoint first = outer[out].second, second = inner[in].second;
      bool goesOutside = in + 1 == inner.size() ||
                         (out + 1 < outer.size() &&
                          outer[out + 1].first <= inner[in + 1].first);
      add(first, second,
          goesOutside ? outer[++out].second : inner[++in].second);
    }
  }
  void addQuad(double left, double right, double top, double bottom) {
    add({left, top}, {right, top}, {left, bottom});
    add({right, top}, {right, bottom}, {left, bottom});
  }
  /// v points down.
  void add(DomainPoint a, DomainPoint b, DomainPoint c) {
    bool isClockwise =
        (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    if (isClockwise != (properties.output == Properties::Clockwise))
      std::swap(b, c);
    made.push_back({snap(a), snap(b), snap(c)});
  }

  const Properties &properties;
};

} // namespace

std::vector<std::vector<DomainPoint>>
runner::tessellate(const Properties &properties, ArrayRef<double> edges,
                   ArrayRef<double> insides) {
  if (!all_of(edges, [](double factor) { return factor > 0; }))
    return {};
  Tessellator tessellator(properties);
  if (properties.domain == Properties::Isoline)
    tessellator.cutLines(edges);
  else if (properties.domain == Properties::Triangle)
    tessellator.cutTriangle(edges, insides[0]);
  else
    tessellator.cutQuad(edges, insides);
  if (properties.output != Properties::Points)
    return std::move(tessellator.made);

  std::set<std::vector<DomainPoint>> points;
  for (const std::vector<DomainPoint> &primitive : tessellator.made)
    for (DomainPoint point : primitive)
      points.insert(std::vector{point});
  return {points.begin(), points.end()};
}
