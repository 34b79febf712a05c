// Writes local variables, their types and their values for debuggers.

#include "DebugWriter.h"

#include "Target/Debug/Frames.h"

namespace mlir::hlslres::spirv_writer {

Id DebugWriter::declareStruct(StructType type) {
  constexpr uint32_t structure = 1, isPublic = 3;
  Id name = getString(type.getName()), noLine = module.getWord(0);
  Words operands{name,
                 module.getWord(structure),
                 mainSource,
                 noLine,
                 noLine,
                 unit,
                 name,
                 module.getWord(sizes.get(type)),
                 module.getWord(isPublic)};
  for (auto [index, member] : llvm::enumerate(type.getMembers()))
    operands.push_back(write(
        module.declarations, Instruction::TypeMember,
        {getString(member.name), getType(member.type, member.scalar),
         mainSource, noLine, noLine,
         module.getWord(sizes.getOffset(type, index)),
         module.getWord(sizes.get(member.type)), module.getWord(isPublic)}));
  return write(module.declarations, Instruction::TypeComposite, operands);
}

/// As with DXC, a matrix is an array of its rows.
Id DebugWriter::declareType(Type type, ScalarFlags flags) {
  if (auto record = dyn_cast<StructType>(type))
    return declareStruct(record);
  if (!type.isIntOrFloat()) {
    auto matrix = dyn_cast<MatrixType>(type);
    uint32_t count = matrix ? matrix.getRows() : getNumParts(type);
    return write(module.declarations,
                 isa<VectorType>(type) && count <= 4 ? Instruction::TypeVector
                                                     : Instruction::TypeArray,
                 {getType(getDebugPart(type), flags), module.getWord(count)});
  }
  // In the order of DebugScalar::Kind.
  constexpr uint32_t encodings[] = {2, 3, 4, 6};
  DebugScalar scalar(type, flags);
  return write(module.declarations, Instruction::TypeBasic,
               {getString(scalar.getName()), module.getWord(scalar.bits),
                module.getWord(encodings[scalar.kind]),
                /*flags*/ module.getWord(0)});
}

Id DebugWriter::getType(Type type, ScalarFlags flags) {
  std::pair key(type, unsigned(flags));
  if (!types.contains(key))
    types.try_emplace(key, declareType(type, flags));
  return types.lookup(key);
}

Id DebugWriter::getVariable(LocalAttr local, FileLineColLoc place) {
  constexpr uint32_t isLocal = 4;
  Id &variable = variables[{local, lastScope.first}];
  if (variable)
    return variable;
  Words operands{getString(local.getName()),
                 getType(local.getType(), local.getScalar()),
                 getSource(place.getFilename()),
                 module.getWord(local.getLine()),
                 /*column*/ module.getWord(0),
                 lastScope.first,
                 module.getWord(isLocal)};
  if (local.getArgument())
    operands.push_back(module.getWord(local.getArgument()));
  return variable =
             write(module.declarations, Instruction::LocalVariable, operands);
}

void DebugWriter::writeValue(spirv_ext::DebugValueOp op, Id value) {
  FileLineColLoc place = getSourceFrame(op.getLoc()).place;
  if (!options.isNonSemantic || !lastScope.first || !place)
    return;
  if (!plainExpression)
    plainExpression = write(module.declarations, Instruction::Expression, {});
  Words operands{getVariable(op.getVariable(), place),
                 value ? value
                       : module.getUndefined(IntegerType::get(context, 32)),
                 plainExpression};
  for (int32_t step : op.getPath())
    operands.push_back(module.getWord(step));
  write(module.functions, Instruction::Value, operands);
}

} // namespace mlir::hlslres::spirv_writer
