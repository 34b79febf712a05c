// What debug info says of a scalar beyond its bits.

#include "ScalarFlags.h"

#include "llvm/BinaryFormat/Dwarf.h"

namespace mlir::hlslres::importer {

ScalarFlags findScalarFlags(Type type, llvm::hlslres::DebugType debug) {
  if (!isa_and_present<IntegerType>(getInnermostScalar(type)))
    return ScalarFlags::None;
  switch (debug.getEncoding()) {
  case llvm::dwarf::DW_ATE_signed:
    return ScalarFlags::Signed;
  case llvm::dwarf::DW_ATE_unsigned:
    return ScalarFlags::Unsigned;
  case llvm::dwarf::DW_ATE_boolean:
    return ScalarFlags::Bool;
  default:
    return ScalarFlags::None;
  }
}

} // namespace mlir::hlslres::importer
