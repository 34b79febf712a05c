// Direct3D's rules for elements that share a register.

#include "RegisterPacker.h"

namespace mlir::hlslres::to_dxil {

bool RegisterPacker::Register::accepts(const Footprint &element,
                                       unsigned first) const {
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
    // A register that can be indexed holds no system value.
    if ((other->rows > 1 && element.rank != Rank::User) ||
        (element.rows > 1 && other->rank != Rank::User))
      return false;
  }
  return true;
}

std::optional<Place> RegisterPacker::placeIn(MutableArrayRef<Register> file,
                                             const Footprint &element) {
  for (unsigned row = 0; row + element.rows <= file.size(); ++row) {
    MutableArrayRef<Register> span = file.slice(row, element.rows);
    for (unsigned column = 0; column + element.columns <= 4; ++column) {
      if (!llvm::all_of(span, [&](const Register &candidate) {
            return candidate.accepts(element, column);
          }))
        continue;
      for (Register &taken : span)
        std::fill_n(&taken.columns[column], element.columns, element);
      return Place{int(row), int(column)};
    }
  }
  return std::nullopt;
}

std::optional<Place> RegisterPacker::place(const Footprint &element) {
  return placeIn(registers, element);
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
    std::optional<Place> first = place(reserved);
    if (!first)
      return std::nullopt;
    for (unsigned row = 0; row < reserved.rows; ++row)
      distanceRows.push_back(first->row + row);
  }
  if (element.rows == 2 && distanceRows[1] != distanceRows[0] + 1)
    return std::nullopt;
  return Place{distanceRows[at->row], at->column};
}

} // namespace mlir::hlslres::to_dxil
