// Describes the types of variables as DXC's debug information does.

#include "DebugTypes.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::hlslres::dxil {

namespace dwarf = llvm::dwarf;
namespace bitc = llvm::bitc;

DebugTypes::Node DebugTypes::addMember(StringRef name, Type type,
                                       ScalarFlags flags, uint64_t offset) {
  constexpr unsigned isPublic = 3;
  return program.addRecord(
      bitc::METADATA_DERIVED_TYPE,
      {/*distinct*/ 0, unsigned(dwarf::DW_TAG_member), program.getString(name),
       /*file*/ 0, /*line*/ 0, /*scope*/ 0, get(type, flags), sizes.get(type),
       /*alignment*/ 0, offset, isPublic, /*extra*/ 0});
}

DebugTypes::Node DebugTypes::addComposite(unsigned tag, StringRef name,
                                          Type type, Node element,
                                          ArrayRef<Node> parts,
                                          ArrayRef<Node> parameters) {
  return program.addRecord(
      bitc::METADATA_COMPOSITE_TYPE,
      {/*distinct*/ 0, tag, name.empty() ? Node() : program.getString(name),
       /*file*/ 0, /*line*/ 0, /*scope*/ 0, element, sizes.get(type),
       /*alignment*/ 0, /*offset*/ 0, /*flags*/ 0, program.getTuple(parts),
       /*language*/ 0, /*virtual table*/ 0,
       parameters.empty() ? Node() : program.getTuple(parameters),
       /*identifier*/ 0});
}

/// Debuggers know vectors and matrices by the names of DXC's templates.
DebugTypes::Node DebugTypes::describeNumbers(Type type, ScalarFlags flags) {
  Type scalar = getInnermostScalar(type);
  auto matrix = dyn_cast<MatrixType>(type);
  uint32_t rows = matrix ? matrix.getRows() : 1,
           columns = matrix ? matrix.getColumns() : getNumParts(type);
  std::string name =
      (matrix ? "matrix<" : "vector<") + DebugScalar(scalar, flags).getName();
  SmallVector<Node> members,
      parameters{program.addRecord(
          bitc::METADATA_TEMPLATE_TYPE,
          {/*distinct*/ 0, program.getString("element"), get(scalar, flags)})};
  auto addCount = [&](StringRef parameter, uint32_t count) {
    name += ", " + std::to_string(count);
    parameters.push_back(program.addRecord(
        bitc::METADATA_TEMPLATE_VALUE,
        {/*distinct*/ 0, unsigned(dwarf::DW_TAG_template_value_parameter),
         program.getString(parameter),
         get(IntegerType::get(type.getContext(), 32), ScalarFlags::Signed),
         program.getWord(count)}));
  };
  if (matrix)
    addCount("row_count", rows);
  addCount(matrix ? "col_count" : "element_count", columns);
  for (uint32_t index : llvm::seq(rows * columns))
    members.push_back(addMember(
        matrix || columns > 4
            ? llvm::formatv("_{0}{1}", index / columns + 1, index % columns + 1)
            : std::string(1, "xyzw"[index]),
        scalar, flags, index * sizes.get(scalar)));
  return addComposite(dwarf::DW_TAG_class_type, name + ">", type, nullptr,
                      members, parameters);
}

DebugTypes::Node DebugTypes::describe(Type type, ScalarFlags flags) {
  if (auto record = dyn_cast<StructType>(type)) {
    SmallVector<Node> members;
    for (auto [index, member] : llvm::enumerate(record.getMembers()))
      members.push_back(addMember(member.name, member.type, member.scalar,
                                  sizes.getOffset(type, index)));
    return addComposite(dwarf::DW_TAG_structure_type, record.getName(), type,
                        nullptr, members);
  }
  if (isa<ArrayType>(type)) {
    SmallVector<Node> ranges;
    Type element = type;
    for (; isa<ArrayType>(element); element = getPartType(element))
      ranges.push_back(program.addRecord(
          bitc::METADATA_SUBRANGE,
          {/*distinct*/ 0, getNumParts(element), /*first index*/ 0}));
    return addComposite(dwarf::DW_TAG_array_type, "", type, get(element, flags),
                        ranges);
  }
  if (!type.isIntOrFloat())
    return describeNumbers(type, flags);
  // In the order of DebugScalar::Kind.
  constexpr unsigned encodings[] = {dwarf::DW_ATE_boolean, dwarf::DW_ATE_float,
                                    dwarf::DW_ATE_signed,
                                    dwarf::DW_ATE_unsigned};
  DebugScalar scalar(type, flags);
  return program.addRecord(bitc::METADATA_BASIC_TYPE,
                           {/*distinct*/ 0, unsigned(dwarf::DW_TAG_base_type),
                            program.getString(scalar.getName()), scalar.bits,
                            /*alignment*/ scalar.bits, encodings[scalar.kind]});
}

DebugTypes::Node DebugTypes::get(Type type, ScalarFlags flags) {
  std::pair key(type, unsigned(flags));
  if (!types.contains(key))
    types.try_emplace(key, describe(type, flags));
  return types.lookup(key);
}

DebugTypes::Node DebugTypes::getPiece(Type type, ArrayRef<int32_t> path) {
  uint64_t offset = 0, whole = sizes.get(type);
  for (int32_t step : path) {
    offset += sizes.getOffset(type, step);
    type = getDebugPart(type, step);
  }
  // A piece must be less than its variable.
  uint64_t size = sizes.get(type) == whole ? 0 : sizes.get(type);
  Node &piece = pieces[{offset, size}];
  if (!piece)
    piece =
        size ? program.addRecord(bitc::METADATA_EXPRESSION,
                                 {/*distinct*/ 0,
                                  unsigned(dwarf::DW_OP_bit_piece), offset,
                                  size})
             : program.addRecord(bitc::METADATA_EXPRESSION, /*distinct*/ {0});
  return piece;
}

} // namespace mlir::hlslres::dxil
