// Direct3D's rules for elements that share a register.

#include "RegisterPacker.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::hlslres::to_dxil {

bool RegisterPacker::Register::accepts(const Footprint &element, unsigned first,
                                       unsigned ownReach) const {
  for (auto [column, other] : llvm::enumerate(columns)) {
    if (!other)
      continue;
    bool isLeft = column < first;
    if (!isLeft && column < first + element.columns)
      return false;
    if (other->interpolation != element.interpolation ||
        other->isNarrow != element.isNarrow)
      return false;
    if (isLeft ? other->rank > element.rank : other->rank < element.rank)
      return false;
    // A register that can be indexed holds no system value, but for
    // tessellation factors that reach as far as any index does.
    auto forbids = [](const Footprint &fixed, unsigned own, unsigned wanted) {
      return fixed.rank != Rank::User &&
             (wanted & ~(fixed.isTessFactor ? own : 0));
    };
    if (forbids(element, ownReach, reach) || forbids(*other, reach, ownReach))
      return false;
  }
  return true;
}

std::optional<Place> RegisterPacker::placeIn(MutableArrayRef<Register> file,
                                             const Footprint &element) {
  auto getReach = [&](size_t row) {
    return unsigned(row > 0) | unsigned(row + 1 < element.rows) << 1;
  };
  // An array of tessellation factors leaves the other columns free.
  unsigned leftmost = element.isTessFactor && element.rows > 1 ? 3 : 0;
  for (unsigned row = 0; row + element.rows <= file.size(); ++row) {
    MutableArrayRef<Register> span = file.slice(row, element.rows);
    for (unsigned column = leftmost; column + element.columns <= 4; ++column) {
      if (!llvm::all_of(llvm::seq(span.size()), [&](size_t own) {
            return span[own].accepts(element, column, getReach(own));
          }))
        continue;
      for (auto [own, taken] : llvm::enumerate(span)) {
        std::fill_n(&taken.columns[column], element.columns, element);
        taken.reach |= getReach(own);
      }
      return Place{int(row), int(column)};
    }
  }
  return std::nullopt;
}

std::optional<Place> RegisterPacker::place(const Footprint &element) {
  return element.isDistance ? placeDistance(element)
                            : placeIn(registers, element);
}

std::optional<Place> RegisterPacker::placeDistance(const Footprint &element) {
  // Among themselves, distances follow no order and may be arrays.
  Footprint unranked = element;
  unranked.rank = Rank::User;
  std::optional<Place> at = placeIn(distances, unranked);
  if (!at)
    return std::nullopt;

  if (size_t end = at->row + element.rows; end > distanceRows.size()) {
    Footprint reserved = element;
    reserved.rows = end - distanceRows.size();
    reserved.columns = 4;
    std::optional<Place> first = placeIn(registers, reserved);
    if (!first)
      return std::nullopt;
    for (unsigned row = 0; row < reserved.rows; ++row)
      distanceRows.push_back(first->row + row);
  }
  if (element.rows == 2 && distanceRows[1] != distanceRows[0] + 1)
    return std::nullopt;
  return Place{distanceRows[at->row], at->column};
}

void RegisterPacker::placeDistances(
    ArrayRef<Footprint> elements, ArrayRef<size_t> order,
    MutableArrayRef<std::optional<Place>> places) {
  bool hasArray = llvm::any_of(
      order, [&](size_t index) { return elements[index].rows > 1; });
  // What each register holds, or with an array what both do.
  std::optional<Footprint> blocks[2];
  for (size_t index : order) {
    Footprint unranked = elements[index];
    unranked.rank = Rank::User;
    if (!(places[index] = placeIn(distances, unranked)))
      continue;
    std::optional<Footprint> &block = blocks[hasArray ? 0 : places[index]->row];
    if (!block)
      block = elements[index];
    block->rows = hasArray ? 2 : 1;
    block->columns =
        std::max(block->columns, places[index]->column + unranked.columns);
  }
  std::optional<Place> starts[2];
  for (auto [block, start] : llvm::zip_equal(blocks, starts))
    if (block)
      start = placeIn(registers, *block);
  for (size_t index : order) {
    std::optional<Place> &own = places[index];
    std::optional<Place> start =
        own ? starts[hasArray ? 0 : own->row] : std::nullopt;
    own = start ? std::optional(Place{start->row + (hasArray ? own->row : 0),
                                      start->column + own->column})
                : std::nullopt;
  }
}

SmallVector<std::optional<Place>>
RegisterPacker::placeSorted(ArrayRef<Footprint> elements) {
  enum Group { Whole, Factors, User, System, Distance, Generated };
  auto getGroup = [](const Footprint &element) {
    return element.isDistance                         ? Distance
           : element.rank == Rank::Generated          ? Generated
           : element.isTessFactor && element.rows > 1 ? Factors
           : element.columns == 4                     ? Whole
           : element.rank == Rank::User               ? User
                                                      : System;
  };
  SmallVector<std::optional<Place>> places(elements.size());
  for (Group group : {Whole, Factors, User, System, Distance, Generated}) {
    auto order =
        llvm::filter_to_vector(llvm::seq(elements.size()), [&](size_t index) {
          return getGroup(elements[index]) == group;
        });
    llvm::stable_sort(order, [&](size_t first, size_t second) {
      const Footprint &a = elements[first], &b = elements[second];
      return std::tie(a.interpolation, b.rows, b.columns) <
             std::tie(b.interpolation, a.rows, a.columns);
    });
    if (group == Distance)
      placeDistances(elements, order, places);
    else
      for (size_t index : order)
        places[index] = placeIn(registers, elements[index]);
  }
  return places;
}

} // namespace mlir::hlslres::to_dxil
