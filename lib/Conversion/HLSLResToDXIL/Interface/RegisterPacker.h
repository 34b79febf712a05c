// Packs the elements of a signature into registers of four columns.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_REGISTERPACKER_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_REGISTERPACKER_H

#include "HLSLRes/Dialect/DXIL/Dialect.h"

namespace mlir::hlslres::to_dxil {

/// Within a register, elements stand from left to right in this order.
enum class Rank { User, System, Generated };

struct Footprint {
  unsigned rows, columns;
  Rank rank;
  dxil::InterpolationMode interpolation;
  bool isNarrow;
  bool isDistance = false, isTessFactor = false;
};

struct Place {
  int row, column;
};

/// First fit, in declaration order: no element moves an earlier one, so two
/// stages agree on the part that their signatures share.
class RegisterPacker {
public:
  static constexpr unsigned numRegisters = 32;

  std::optional<Place> place(const Footprint &element);

  /// For `-pack-optimized`: the same first fit, but with the elements sorted so
  /// that they leave fewer gaps. The results are in the order of `elements`.
  SmallVector<std::optional<Place>> placeSorted(ArrayRef<Footprint> elements);

private:
  /// Clip and cull distances share at most two registers, with nothing else.
  std::optional<Place> placeDistance(const Footprint &element);
  /// The same, but other elements may stand beside them.
  void placeDistances(ArrayRef<Footprint> elements, ArrayRef<size_t> order,
                      MutableArrayRef<std::optional<Place>> places);
  struct Register {
    /// The elements that lie in it, one entry for each column.
    std::array<std::optional<Footprint>, 4> columns;
    /// Whether an index can lead from it to the register above (1) or below
    /// (2).
    unsigned reach = 0;

    bool accepts(const Footprint &element, unsigned first,
                 unsigned ownReach) const;
  };

  static std::optional<Place> placeIn(MutableArrayRef<Register> file,
                                      const Footprint &element);

  std::array<Register, numRegisters> registers;
  std::array<Register, 2> distances;
  /// Where each register of `distances` lies among the others.
  SmallVector<int, 2> distanceRows;
};

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_INTERFACE_REGISTERPACKER_H
