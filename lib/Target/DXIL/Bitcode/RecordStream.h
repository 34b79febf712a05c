// Writes records in the blocks, and with the abbreviations, that DXC uses.

#ifndef HLSLRES_LIB_TARGET_DXIL_BITCODE_RECORDSTREAM_H
#define HLSLRES_LIB_TARGET_DXIL_BITCODE_RECORDSTREAM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Bitstream/BitstreamWriter.h"

namespace mlir::hlslres::typed {

class RecordStream {
public:
  using Field = llvm::BitCodeAbbrevOp;
  /// Its first field is the record's code.
  using Abbreviation = std::initializer_list<Field>;

  /// Starts the module's block.
  RecordStream(SmallVectorImpl<char> &buffer, size_t numTypes);

  void enterBlock(unsigned id);
  void exitBlock();

  /// Adds one to those that every block of the current kind has.
  void abbreviate(Abbreviation fields);
  static Field fixed(unsigned width) { return Field(Field::Fixed, width); }
  static Field variable(unsigned width) { return Field(Field::VBR, width); }
  static Field array() { return Field(Field::Array); }
  static Field letter() { return Field(Field::Char6); }
  Field typeId() const { return fixed(typeWidth); }

  void add(std::initializer_list<uint64_t> fields) { record.append(fields); }
  void addText(StringRef text) { llvm::append_range(record, text.bytes()); }
  /// Ends the current record with `fields`. It takes the block's last
  /// abbreviation that fits, if there is one.
  void emit(unsigned code, std::initializer_list<uint64_t> fields = {});

private:
  using Abbreviations = SmallVector<std::shared_ptr<llvm::BitCodeAbbrev>, 8>;

  void writeBlockInfo();
  bool fits(const llvm::BitCodeAbbrev &abbreviation, unsigned code) const;

  llvm::BitstreamWriter stream;
  unsigned typeWidth;
  SmallVector<uint64_t, 64> record;
  SmallVector<std::pair<unsigned, Abbreviations>, 3> blockInfo;
  /// For each open block.
  SmallVector<Abbreviations, 3> abbreviations;
};

} // namespace mlir::hlslres::typed

#endif // HLSLRES_LIB_TARGET_DXIL_BITCODE_RECORDSTREAM_H
