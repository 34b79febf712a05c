// Reads the types and the metadata of a DXIL program.

#include "MetadataReader.h"

#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/Support/Endian.h"

namespace mlir::hlslres::dxc {

using namespace llvm::bitc;
using llvm::Error;

static const Node &getAbsentNode() {
  static const Node absent;
  return absent;
}

const Node &Node::operator[](size_t index) const {
  return index < size() ? *operands[index] : getAbsentNode();
}

const Node &Node::findNumber(uint32_t tag) const {
  for (size_t index = 0; index < size(); index += 2)
    if ((*this)[index].number == tag)
      return (*this)[index + 1];
  return getAbsentNode();
}

const Node &ProgramMetadata::operator[](StringRef name) const {
  auto found = named.find(name);
  return found == named.end() ? getAbsentNode() : found->second;
}

class MetadataReader {
public:
  MetadataReader(StringRef bitcode, ProgramMetadata &result)
      : cursor(bitcode), result(result) {}
  Error read();

private:
  using Record = ArrayRef<uint64_t>;

  Error readBlock(unsigned block);
  Error readInnerBlock(unsigned outer, unsigned block);
  void addType(unsigned code, Record record);
  void addMetadata(unsigned code, Record record);
  const ProgramType *getType(uint64_t id) const;

  llvm::BitstreamCursor cursor;
  ProgramMetadata &result;
  std::optional<llvm::BitstreamBlockInfo> blockInfo;
  /// For each value of the module, its number if it is an integer.
  std::vector<uint64_t> values;
  /// A node may name later ones, so operands are resolved at the end.
  std::vector<std::pair<Node *, std::vector<uint64_t>>> unresolved;
  std::string pendingName;
};

static Error makeDamageError() {
  return llvm::createStringError("the program is damaged");
}

const ProgramType *MetadataReader::getType(uint64_t id) const {
  static const ProgramType unknown;
  return id < result.types.size() ? &result.types[id] : &unknown;
}

void MetadataReader::addType(unsigned code, Record record) {
  auto at = [&](size_t index) {
    return index < record.size() ? record[index] : 0;
  };
  ProgramType type;
  switch (code) {
  case TYPE_CODE_NUMENTRY:
    return;
  case TYPE_CODE_STRUCT_NAME:
    pendingName.assign(record.begin(), record.end());
    return;
  case TYPE_CODE_INTEGER:
    type = {ProgramType::Number, at(0)};
    break;
  case TYPE_CODE_HALF:
    type = {ProgramType::Number, 16};
    break;
  case TYPE_CODE_FLOAT:
    type = {ProgramType::Number, 32};
    break;
  case TYPE_CODE_DOUBLE:
    type = {ProgramType::Number, 64};
    break;
  case TYPE_CODE_POINTER:
    type = {ProgramType::Pointer, 0, {getType(at(0))}};
    break;
  case TYPE_CODE_ARRAY:
  case TYPE_CODE_VECTOR:
    type = {code == TYPE_CODE_ARRAY ? ProgramType::Array : ProgramType::Vector,
            at(0),
            {getType(at(1))}};
    break;
  case TYPE_CODE_STRUCT_ANON:
  case TYPE_CODE_STRUCT_NAMED:
  case TYPE_CODE_OPAQUE:
    type = {ProgramType::Struct, 0, {}, std::exchange(pendingName, {})};
    for (size_t index = 1; index < record.size(); ++index)
      type.elements.push_back(getType(record[index]));
    break;
  default:
    break;
  }
  result.types.push_back(std::move(type));
}

void MetadataReader::addMetadata(unsigned code, Record record) {
  if (code == METADATA_KIND)
    return;
  if (code == METADATA_NAME) {
    pendingName.assign(record.begin(), record.end());
    return;
  }
  Node &node = code == METADATA_NAMED_NODE ? result.named[pendingName]
                                           : result.nodes.emplace_back();
  node.exists = true;
  if (code == METADATA_STRING_OLD) {
    node.text.assign(record.begin(), record.end());
  } else if (code == METADATA_VALUE && record.size() == 2) {
    node.type = getType(record[0]);
    node.number = record[1] < values.size() ? values[record[1]] : 0;
  } else if (code == METADATA_NAMED_NODE) {
    unresolved.emplace_back(&node, record);
  } else if (code == METADATA_NODE || code == METADATA_DISTINCT_NODE) {
    // These count from 1, with 0 for null.
    for (uint64_t &id : unresolved.emplace_back(&node, record).second)
      --id;
  }
}

Error MetadataReader::readInnerBlock(unsigned outer, unsigned block) {
  if (outer == MODULE_BLOCK_ID && block == BLOCKINFO_BLOCK_ID && !blockInfo) {
    if (Error error = cursor.ReadBlockInfoBlock().moveInto(blockInfo))
      return error;
    if (!blockInfo)
      return makeDamageError();
    cursor.setBlockInfo(&*blockInfo);
    return Error::success();
  }
  if (outer == MODULE_BLOCK_ID &&
      llvm::is_contained<unsigned>(
          {TYPE_BLOCK_ID_NEW, CONSTANTS_BLOCK_ID, METADATA_BLOCK_ID}, block))
    return readBlock(block);
  return cursor.SkipBlock();
}

Error MetadataReader::readBlock(unsigned block) {
  if (Error error = cursor.EnterSubBlock(block))
    return error;
  for (SmallVector<uint64_t, 64> record;; record.clear()) {
    llvm::BitstreamEntry entry;
    if (Error error = cursor.advance().moveInto(entry))
      return error;
    if (entry.Kind == llvm::BitstreamEntry::EndBlock)
      return Error::success();
    if (entry.Kind == llvm::BitstreamEntry::Error)
      return makeDamageError();
    if (entry.Kind == llvm::BitstreamEntry::SubBlock) {
      if (Error error = readInnerBlock(block, entry.ID))
        return error;
      continue;
    }
    unsigned code = 0;
    if (Error error = cursor.readRecord(entry.ID, record).moveInto(code))
      return error;
    if (block == TYPE_BLOCK_ID_NEW)
      addType(code, record);
    else if (block == METADATA_BLOCK_ID)
      addMetadata(code, record);
    else if (block == CONSTANTS_BLOCK_ID && code != CST_CODE_SETTYPE)
      values.push_back(code != CST_CODE_INTEGER || record.empty() ? 0
                       : record[0] & 1 ? -(record[0] >> 1)
                                       : record[0] >> 1);
    else if (block == MODULE_BLOCK_ID && code == MODULE_CODE_DATALAYOUT)
      result.hasMinimumPrecision =
          StringRef(std::string(record.begin(), record.end()))
              .contains("i16:32");
    else if (block == MODULE_BLOCK_ID &&
             (code == MODULE_CODE_GLOBALVAR || code == MODULE_CODE_FUNCTION))
      values.push_back(0);
  }
}

Error MetadataReader::read() {
  llvm::BitstreamEntry entry;
  // Past the magic number.
  if (Error error = cursor.JumpToBit(32))
    return error;
  if (Error error = cursor.advance().moveInto(entry))
    return error;
  if (entry.Kind != llvm::BitstreamEntry::SubBlock ||
      entry.ID != MODULE_BLOCK_ID)
    return makeDamageError();
  if (Error error = readBlock(MODULE_BLOCK_ID))
    return error;
  for (auto &[node, ids] : unresolved)
    for (uint64_t id : ids)
      node->operands.push_back(id < result.nodes.size() ? &result.nodes[id]
                                                        : &getAbsentNode());
  return Error::success();
}

Error ProgramMetadata::read(StringRef part) {
  StringRef bitcode = part.substr(sizeof(llvm::dxbc::ProgramHeader));
  if (!bitcode.starts_with("BC\xC0\xDE"))
    return makeDamageError();
  version = llvm::support::endian::read32le(part.data());
  return MetadataReader(bitcode, *this).read();
}

} // namespace mlir::hlslres::dxc
