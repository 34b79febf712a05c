// The numbers that say what the values in DXIL's metadata are.

#ifndef HLSLRES_LIB_TARGET_DXIL_METADATATAGS_H
#define HLSLRES_LIB_TARGET_DXIL_METADATATAGS_H

#include <cstdint>

namespace mlir::hlslres::dxil {

enum class ElementTag : uint32_t { Stream = 0, IndexedMask = 2, UsedMask = 3 };

enum class EntryTag : uint32_t {
  Flags = 0,
  Geometry = 1,
  Domain = 2,
  Hull = 3,
  Threads = 4,
  PayloadBytes = 6,
  AttributeBytes = 7,
  Stage = 8,
  Mesh = 9,
  Amplification = 10,
  WaveSize = 11,
  RootSignature = 12,
  WaveSizes = 23,
};

enum class FieldTag : uint32_t {
  Matrix = 2,
  Offset = 3,
  Name = 6,
  Component = 7,
  Used = 9,
  BitFields = 11,
  Width = 12,
};

/// The third number of a matrix's annotation.
enum class MatrixTag : uint32_t { RowMajor = 1, ColumnMajor = 2 };

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_METADATATAGS_H
