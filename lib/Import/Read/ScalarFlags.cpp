// Clang gives a minimum-precision type 16 or 32 bits, so only its name shows
// it.

#include "ScalarFlags.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace mlir::hlslres::importer {

static ScalarFlags readTypeName(StringRef word) {
  using Flags = ScalarFlags;
  return llvm::StringSwitch<Flags>(word.rtrim("1234x"))
      .Cases({"int", "int16_t", "int32_t", "int64_t"}, Flags::Signed)
      .Cases({"uint", "dword", "unsigned", "uint16_t", "uint32_t", "uint64_t"},
             Flags::Unsigned)
      .Case("bool", Flags::Bool)
      .Case("min16float", Flags::Min16)
      .Case("min16int", Flags::Min16 | Flags::Signed)
      .Case("min16uint", Flags::Min16 | Flags::Unsigned)
      .Default(Flags::None);
}

ScalarFlags findScalarFlags(Type type, llvm::hlslres::DebugType debug,
                            ArrayRef<StringRef> specifiers) {
  Type scalar = getInnermostScalar(type);
  if (!scalar)
    return ScalarFlags::None;
  ScalarFlags flags = ScalarFlags::None;
  for (StringRef word : specifiers)
    if (flags == ScalarFlags::None)
      flags = readTypeName(word);
  ScalarFlags precision = flags & ScalarFlags::Min16;
  if (isa<FloatType>(scalar))
    return precision;
  switch (debug.getEncoding()) {
  case llvm::dwarf::DW_ATE_signed:
    return precision | ScalarFlags::Signed;
  case llvm::dwarf::DW_ATE_unsigned:
    return precision | ScalarFlags::Unsigned;
  case llvm::dwarf::DW_ATE_boolean:
    return ScalarFlags::Bool;
  default:
    return flags;
  }
}

} // namespace mlir::hlslres::importer
