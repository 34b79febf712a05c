// Registration of the dxil dialect, and its attributes.

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::hlslres::dxil;

#include "HLSLRes/Dialect/DXIL/Dialect.cpp.inc"
#include "HLSLRes/Dialect/DXIL/Enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "HLSLRes/Dialect/DXIL/Attributes.cpp.inc"

namespace {
/// Prints `dx.types.ResRet.f32` as `!ResRet_f32`.
struct StructAliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &os) const override {
    auto record = dyn_cast<LLVM::LLVMStructType>(type);
    StringRef name = record && record.isIdentified() ? record.getName() : "";
    if (!name.consume_front("dx.types."))
      return AliasResult::NoAlias;
    for (char letter : name)
      os << (letter == '.' ? '_' : letter);
    return AliasResult::FinalAlias;
  }
};
} // namespace

void DXILDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "HLSLRes/Dialect/DXIL/Attributes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "HLSLRes/Dialect/DXIL/Ops.cpp.inc"
      >();
  addInterfaces<StructAliases>();
}

LogicalResult VariableAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                   StringAttr, uint32_t, uint32_t, uint32_t,
                                   StringAttr typeName, ComponentType,
                                   uint32_t bits, uint32_t rows,
                                   uint32_t columns, bool, bool,
                                   ArrayAttr members) {
  if (members && !llvm::all_of(members, llvm::IsaPred<VariableAttr>))
    return emitError() << "each of 'members' must be a #dxil.variable";
  if (!typeName && (bits < 1 || bits > 64))
    return emitError() << "a variable needs a type name, or 1 to 64 bits";
  if (rows > 4 || columns > 4 || (rows && !columns))
    return emitError() << "a variable has at most 4 rows and 4 columns, and "
                          "no rows without columns";
  return success();
}

LogicalResult SignatureElementAttr::verify(
    function_ref<InFlightDiagnostic()> emitError, StringAttr, uint32_t,
    SemanticKind, ComponentType, InterpolationMode, uint32_t rows,
    uint32_t columns, int32_t startRow, int32_t startColumn, uint32_t used,
    uint32_t indexed, DenseI32ArrayAttr indices, uint32_t stream) {
  if (stream > 3)
    return emitError() << "an element's stream is 0 to 3, not " << stream;
  if (indices && indices.size() != rows)
    return emitError() << "an element needs an index for each row: " << rows
                       << ", not " << indices.size();
  if (rows < 1 || rows > 32 || columns < 1 || columns > 4)
    return emitError() << "an element has 1 to 32 rows and 1 to 4 columns, not "
                       << rows << " and " << columns;
  bool takesRegister = startRow != -1 || startColumn != -1;
  if (takesRegister && (startRow < 0 || startRow + rows > 32 ||
                        startColumn < 0 || startColumn + columns > 4))
    return emitError() << "the element lies outside the 32 registers of 4 "
                          "columns: it takes "
                       << rows << " x " << columns << " from row " << startRow
                       << ", column " << startColumn;
  if ((used | indexed) >> columns)
    return emitError()
           << "a mask names a column that the element lacks: it has " << columns
           << ", and the masks need " << llvm::bit_width(used | indexed);
  return success();
}
