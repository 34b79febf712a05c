// The structs that DXIL's operations take and return, and their overloads.

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::hlslres::dxil {

static Type getStruct(const Twine &name, ArrayRef<Type> members) {
  SmallString<32> buffer;
  auto type = LLVM::LLVMStructType::getIdentified(
      members[0].getContext(), ("dx.types." + name).toStringRef(buffer));
  if (!type.isInitialized())
    (void)type.setBody(members, /*isPacked=*/false);
  return type;
}

static Type getWords(MLIRContext *context, StringRef name, unsigned count) {
  return getStruct(name,
                   SmallVector<Type>(count, IntegerType::get(context, 32)));
}

static std::string getSuffix(Type scalar) {
  return (scalar.isInteger() ? "i" : "f") +
         std::to_string(scalar.getIntOrFloatBitWidth());
}

Type getHandleType(MLIRContext *context) {
  return getStruct("Handle", {LLVM::LLVMPointerType::get(context)});
}

Type getResBindType(MLIRContext *context) {
  Type word = IntegerType::get(context, 32);
  return getStruct("ResBind", {word, word, word, IntegerType::get(context, 8)});
}

Type getResourcePropertiesType(MLIRContext *context) {
  return getWords(context, "ResourceProperties", 2);
}

Type getSamplePositionType(MLIRContext *context) {
  Type real = Float32Type::get(context);
  return getStruct("SamplePos", {real, real});
}

Type getDimensionsType(MLIRContext *context) {
  return getWords(context, "Dimensions", 4);
}

Type getSplitDoubleType(MLIRContext *context) {
  return getWords(context, "splitdouble", 2);
}

Type getFourI32Type(MLIRContext *context) {
  return getWords(context, "fouri32", 4);
}

Type getResRetType(Type scalar) {
  Type status = IntegerType::get(scalar.getContext(), 32);
  return getStruct("ResRet." + getSuffix(scalar),
                   {scalar, scalar, scalar, scalar, status});
}

Type getCBufRetType(Type scalar) {
  unsigned lanes = 128 / scalar.getIntOrFloatBitWidth();
  return getStruct("CBufRet." + getSuffix(scalar) + (lanes == 8 ? ".8" : ""),
                   SmallVector<Type>(lanes, scalar));
}

/// Spells a struct by its identifier, which stands for all that it holds.
static void spell(Type type, raw_ostream &os) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    spell(array.getElementType(), os << array.getNumElements() << 'x');
  else if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    os << record.getName();
  else
    os << type;
}

Type getNamedStruct(MLIRContext *context, StringRef name,
                    ArrayRef<Type> members) {
  std::string body;
  llvm::raw_string_ostream os(body);
  for (Type member : members)
    spell(member, os << ',');
  auto type = LLVM::LLVMStructType::getIdentified(
      context, (name + "#" + llvm::utohexstr(llvm::xxh3_64bits(body))).str());
  (void)type.setBody(members, /*isPacked=*/false);
  return type;
}

StringRef getStructName(StringRef identifier) {
  return identifier.rsplit('#').first;
}

/// The size and the alignment. A vector is aligned as its scalars are.
static std::pair<uint64_t, uint64_t> measure(Type type) {
  auto repeat = [](Type element, uint64_t count) {
    auto [size, alignment] = measure(element);
    return std::pair(llvm::SaturatingMultiply(size, count), alignment);
  };
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return repeat(array.getElementType(), array.getNumElements());
  if (auto vector = dyn_cast<VectorType>(type))
    return repeat(vector.getElementType(), vector.getNumElements());
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record) {
    uint64_t bytes = type.isIntOrFloat() && !type.isInteger(1)
                         ? llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)
                         : 4;
    return {bytes, bytes};
  }
  uint64_t size = 0, alignment = 1;
  for (Type member : record.getBody()) {
    auto [bytes, own] = measure(member);
    size = std::min<uint64_t>(
        llvm::SaturatingAdd(llvm::alignTo(size, own), bytes), INT64_MAX);
    alignment = std::max(alignment, own);
  }
  return {llvm::alignTo(size, alignment), alignment};
}

uint64_t getAllocationSize(Type type) { return measure(type).first; }

bool isStruct(Type type, StringRef name) {
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record || !record.isIdentified() || record.getBody().empty())
    return false;
  StringRef rest = record.getName();
  return rest.consume_front("dx.types.") && rest.split('.').first == name;
}

Type getOverloadOf(Operation *op, const IntrinsicInfo &info) {
  if (info.overloads.empty() || info.overloads == "struct")
    return {};
  if (info.overloadOperand >= 0)
    return op->getOperand(info.overloadOperand).getType();
  Type result = op->getResult(0).getType();
  auto record = dyn_cast<LLVM::LLVMStructType>(result);
  return record ? record.getBody().front() : result;
}

bool IntrinsicInfo::hasOverload(Type scalar) const {
  if (!scalar.isSignlessInteger() &&
      !isa<Float16Type, Float32Type, Float64Type>(scalar))
    return false;
  return llvm::is_contained(llvm::split(overloads, ' '), getSuffix(scalar));
}

std::string IntrinsicOpInterface::getCalleeName() {
  std::string name = ("dx.op." + getInfo().className).str();
  if (Type overload = getOverload())
    name += "." + getSuffix(overload);
  return name;
}

} // namespace mlir::hlslres::dxil
