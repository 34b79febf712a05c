// The `llvm` types of variables.

#include "MemoryTypes.h"

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::hlslres::to_dxil {

static Type convertMatrix(MatrixType matrix) {
  Type scalar = matrix.getElementType();
  StringRef name = scalar.isF16()   ? "half"
                   : scalar.isF32() ? "float"
                   : scalar.isF64() ? "double"
                                    : "int";
  return dxil::getNamedStruct(
      matrix.getContext(),
      llvm::formatv("class.matrix.{0}.{1}.{2}", name, matrix.getRows(),
                    matrix.getColumns())
          .str(),
      LLVM::LLVMArrayType::get(VectorType::get(matrix.getColumns(), scalar),
                               matrix.getRows()));
}

Type MemoryTypes::convert(Type type, bool keepsVectors) {
  if (auto record = dyn_cast<StructType>(type))
    return dxil::getNamedStruct(
        type.getContext(), "struct." + record.getName().str(),
        llvm::map_to_vector(record.getMembers(), [&](const Member &member) {
          return get(member.type, keepsVectors);
        }));
  if (auto matrix = dyn_cast<MatrixType>(type); matrix && keepsVectors)
    return convertMatrix(matrix);
  if (isa<VectorType>(type) && keepsVectors)
    return type;
  if (uint32_t count = getNumParts(type))
    return LLVM::LLVMArrayType::get(get(getPartType(type), keepsVectors),
                                    count);
  return isa<ResourceType>(type) ? dxil::getHandleType(type.getContext())
                                 : type;
}

Type MemoryTypes::get(Type type, bool keepsVectors) {
  if (type.isIntOrFloat())
    return type;
  if (Type found = known[keepsVectors].lookup(type))
    return found;
  Type converted = convert(type, keepsVectors);
  return known[keepsVectors][type] = converted;
}

} // namespace mlir::hlslres::to_dxil
