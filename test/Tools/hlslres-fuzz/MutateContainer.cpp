// Changes one part of a container. A program is changed record by record, since
// a change to its bits seldom leaves the rest of them readable.

#include "HLSLRes/Target/DXIL/ContainerParts.h"
#include "Mutate.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/Bitstream/BitstreamWriter.h"

#include <random>

using namespace mlir;
using llvm::BitstreamEntry;

namespace {

struct Entry {
  decltype(BitstreamEntry::Kind) kind;
  /// That of the block or the record.
  unsigned code = 0;
  SmallVector<uint64_t> operands = {};
};

} // namespace

/// The entries of the first block, or none if it is damaged.
static std::vector<Entry> readEntries(StringRef bitstream) {
  llvm::BitstreamCursor cursor(bitstream);
  std::optional<llvm::BitstreamBlockInfo> info;
  std::vector<Entry> entries;
  int depth = 0;
  do {
    BitstreamEntry next;
    if (errorToBool(cursor.advance().moveInto(next)) ||
        next.Kind == BitstreamEntry::Error)
      return {};
    if (next.Kind == BitstreamEntry::SubBlock &&
        next.ID == llvm::bitc::BLOCKINFO_BLOCK_ID) {
      if (errorToBool(cursor.ReadBlockInfoBlock().moveInto(info)) || !info)
        return {};
      cursor.setBlockInfo(&*info);
      continue;
    }
    Entry &entry = entries.emplace_back(Entry{next.Kind});
    if (next.Kind == BitstreamEntry::EndBlock) {
      --depth;
    } else if (next.Kind == BitstreamEntry::SubBlock) {
      ++depth;
      if (errorToBool(cursor.EnterSubBlock(entry.code = next.ID)))
        return {};
    } else if (errorToBool(cursor.readRecord(next.ID, entry.operands)
                               .moveInto(entry.code))) {
      return {};
    }
  } while (depth > 0);
  return depth == 0 && !entries.empty() &&
                 entries.front().kind == BitstreamEntry::SubBlock
             ? entries
             : std::vector<Entry>();
}

static std::string writeEntries(ArrayRef<Entry> entries) {
  SmallVector<char> bytes;
  {
    llvm::BitstreamWriter writer(bytes);
    for (const Entry &entry : entries)
      if (entry.kind == BitstreamEntry::SubBlock)
        writer.EnterSubblock(entry.code, /*CodeLen=*/3);
      else if (entry.kind == BitstreamEntry::EndBlock)
        writer.ExitBlock();
      else
        writer.EmitRecord(entry.code, entry.operands);
  }
  return {bytes.begin(), bytes.end()};
}

static void changeRecord(Entry &entry, std::mt19937 &random) {
  if (entry.kind != BitstreamEntry::Record)
    return;
  SmallVector<uint64_t> &operands = entry.operands;
  if (operands.empty() || random() % 8 == 0)
    return operands.resize(random() % (operands.size() + 3));
  uint64_t &operand = operands[random() % operands.size()];
  uint64_t choices[] = {0, operand + 1, operand - 1, random() % 64,
                        (uint64_t(2) << random() % 64) - 2};
  operand = choices[random() % std::size(choices)];
}

std::optional<std::string> mutateContainer(StringRef bytes, unsigned seed) {
  using namespace hlslres;
  std::optional<ContainerParts> parts =
      expectedToOptional(ContainerParts::parse(bytes));
  if (!parts)
    return std::nullopt;
  StringRef name = parts->find(part_names::reflection) ? part_names::reflection
                                                       : part_names::program;
  constexpr size_t headerSize = sizeof(llvm::dxbc::ProgramHeader) + 4;
  const std::string *program = parts->find(name);
  std::vector<Entry> entries;
  if (program && program->size() > headerSize)
    entries = readEntries(StringRef(*program).drop_front(headerSize));
  if (entries.empty())
    return std::nullopt;
  std::mt19937 random(seed);
  for (unsigned count = 1 + random() % 4; count > 0; --count)
    changeRecord(entries[random() % entries.size()], random);
  parts->set(name, program->substr(0, headerSize) + writeEntries(entries));
  return parts->encode();
}
