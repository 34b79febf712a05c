#include "RecordStream.h"

#include "llvm/Bitcode/LLVMBitCodes.h"

namespace mlir::hlslres::typed {

using namespace llvm::bitc;

RecordStream::RecordStream(SmallVectorImpl<char> &buffer, size_t numTypes)
    : stream(buffer), typeWidth(llvm::Log2_32_Ceil(numTypes + 1)) {
  for (unsigned char byte : StringRef("BC\xC0\xDE"))
    stream.Emit(byte, 8);
  enterBlock(MODULE_BLOCK_ID);
  emit(MODULE_CODE_VERSION, {1});
  writeBlockInfo();
}

void RecordStream::writeBlockInfo() {
  stream.EnterBlockInfoBlock();
  auto define = [&](unsigned block, std::initializer_list<Abbreviation> list) {
    Abbreviations &known =
        blockInfo.emplace_back(block, Abbreviations()).second;
    for (Abbreviation fields : list)
      stream.EmitBlockInfoAbbrev(
          block,
          known.emplace_back(std::make_shared<llvm::BitCodeAbbrev>(fields)));
  };
  Field operand = variable(6), id = variable(8), opcode = fixed(4);
  define(VALUE_SYMTAB_BLOCK_ID,
         {{fixed(3), id, array(), fixed(8)},
          {Field(VST_CODE_ENTRY), id, array(), fixed(7)},
          {Field(VST_CODE_ENTRY), id, array(), letter()},
          {Field(VST_CODE_BBENTRY), id, array(), letter()}});
  define(CONSTANTS_BLOCK_ID, {{Field(CST_CODE_SETTYPE), typeId()},
                              {Field(CST_CODE_INTEGER), variable(8)},
                              {Field(CST_CODE_CE_CAST), opcode, typeId(), id},
                              {Field(CST_CODE_NULL)}});
  define(
      FUNCTION_BLOCK_ID,
      {{Field(FUNC_CODE_INST_LOAD), operand, typeId(), variable(4), fixed(1)},
       {Field(FUNC_CODE_INST_BINOP), operand, operand, opcode},
       {Field(FUNC_CODE_INST_BINOP), operand, operand, opcode, fixed(7)},
       {Field(FUNC_CODE_INST_CAST), operand, typeId(), opcode},
       {Field(FUNC_CODE_INST_RET)},
       {Field(FUNC_CODE_INST_RET), operand},
       {Field(FUNC_CODE_INST_UNREACHABLE)},
       {Field(FUNC_CODE_INST_GEP), fixed(1), typeId(), array(), operand}});
  stream.ExitBlock();
}

void RecordStream::enterBlock(unsigned id) {
  bool hasMany =
      llvm::is_contained<unsigned>({TYPE_BLOCK_ID_NEW, CONSTANTS_BLOCK_ID,
                                    VALUE_SYMTAB_BLOCK_ID, FUNCTION_BLOCK_ID},
                                   id);
  stream.EnterSubblock(id, /*CodeLen=*/hasMany ? 4 : 3);
  abbreviations.emplace_back();
  for (const auto &[block, known] : blockInfo)
    if (block == id)
      abbreviations.back() = known;
}

void RecordStream::exitBlock() {
  stream.ExitBlock();
  abbreviations.pop_back();
}

void RecordStream::abbreviate(Abbreviation fields) {
  stream.EmitAbbrev(abbreviations.back().emplace_back(
      std::make_shared<llvm::BitCodeAbbrev>(fields)));
}

static bool holds(const RecordStream::Field &field, uint64_t value) {
  using Field = RecordStream::Field;
  if (field.isLiteral())
    return value == field.getLiteralValue();
  if (field.getEncoding() == Field::Char6)
    return llvm::isUInt<7>(value) && Field::isChar6(value);
  return field.getEncoding() == Field::VBR ||
         value >> field.getEncodingData() == 0;
}

bool RecordStream::fits(const llvm::BitCodeAbbrev &abbreviation,
                        unsigned code) const {
  // DXC defines the one for null, and never uses it.
  if (!holds(abbreviation.getOperandInfo(0), code) ||
      (abbreviation.getNumOperandInfos() == 1 && code == CST_CODE_NULL))
    return false;
  ArrayRef<uint64_t> rest = record;
  for (unsigned index : llvm::seq(1u, abbreviation.getNumOperandInfos())) {
    const Field &field = abbreviation.getOperandInfo(index);
    if (field.isEncoding() && field.getEncoding() == Field::Array)
      return llvm::all_of(rest, [&](uint64_t value) {
        return holds(abbreviation.getOperandInfo(index + 1), value);
      });
    if (rest.empty() || !holds(field, rest.consume_front()))
      return false;
  }
  return rest.empty();
}

void RecordStream::emit(unsigned code, std::initializer_list<uint64_t> fields) {
  add(fields);
  const Abbreviations &known = abbreviations.back();
  size_t count = known.size();
  while (count && !fits(*known[count - 1], code))
    --count;
  stream.EmitRecord(code, record,
                    count ? FIRST_APPLICATION_ABBREV + count - 1 : 0);
  record.clear();
}

} // namespace mlir::hlslres::typed
