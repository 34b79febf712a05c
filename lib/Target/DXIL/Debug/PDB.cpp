// Wraps a container's debug parts in the streams of a PDB file, and unwraps
// them.

#include "HLSLRes/Target/DXIL/ContainerParts.h"

#include "Target/DXIL/Container/Parts.h"
#include "llvm/DebugInfo/MSF/MSFBuilder.h"
#include "llvm/DebugInfo/MSF/MappedBlockStream.h"
#include "llvm/DebugInfo/PDB/Native/PDBFile.h"
#include "llvm/DebugInfo/PDB/Native/RawConstants.h"
#include "llvm/Support/BinaryByteStream.h"
#include "llvm/Support/BinaryStreamWriter.h"

namespace mlir::hlslres {

namespace msf = llvm::msf;
using llvm::cantFail;

/// Where DXC's readers look.
enum PDBStream : uint32_t { IdentityStream = 1, ContainerStream = 5 };
constexpr size_t pdbHashOffset = 12, pdbHashSize = 16;

/// The stream that identifies the file by the shader's hash.
static std::string encodeIdentity(StringRef hashPart) {
  dxil::Bytes bytes;
  dxil::appendRecords<uint32_t>(
      bytes, {llvm::pdb::PdbImplVC70, /*time*/ 0, /*age*/ 1});
  llvm::append_range(bytes, hashPart.take_back(pdbHashSize));
  // No names, in a hash table of one bucket.
  dxil::appendRecords<uint32_t>(bytes, {0, 0, 1, 0, 0, 0, 0});
  return {bytes.begin(), bytes.end()};
}

static std::string encodeStreams(ArrayRef<std::string> streams) {
  constexpr uint32_t blockSize = 4096;
  llvm::BumpPtrAllocator allocator;
  msf::MSFBuilder builder =
      cantFail(msf::MSFBuilder::create(allocator, blockSize));
  for (const std::string &stream : streams)
    cantFail(builder.addStream(stream.size()));
  msf::MSFLayout layout = cantFail(builder.generateLayout());

  // The builder itself can write only to a path.
  std::string file(uint64_t(layout.SB->NumBlocks) * blockSize, '\0');
  llvm::MutableBinaryByteStream whole(
      {reinterpret_cast<uint8_t *>(file.data()), file.size()},
      llvm::endianness::little);
  llvm::BinaryStreamWriter header(whole);
  cantFail(header.writeObject(*layout.SB));
  header.setOffset(uint64_t(layout.SB->BlockMapAddr) * blockSize);
  cantFail(header.writeArray(layout.DirectoryBlocks));

  auto directory = msf::WritableMappedBlockStream::createDirectoryStream(
      layout, whole, allocator);
  llvm::BinaryStreamWriter sizes(*directory);
  cantFail(sizes.writeInteger<uint32_t>(streams.size()));
  cantFail(sizes.writeArray(layout.StreamSizes));
  for (auto [index, stream] : llvm::enumerate(streams)) {
    cantFail(sizes.writeArray(layout.StreamMap[index]));
    cantFail(msf::WritableMappedBlockStream::createIndexedStream(
                 layout, whole, index, allocator)
                 ->writeBytes(0, llvm::arrayRefFromStringRef(stream)));
  }
  return file;
}

std::string ContainerParts::encodePDB() const {
  using namespace part_names;
  ContainerParts kept;
  for (StringRef name : {debugProgram, debugName, sources, reflection, hash})
    if (const std::string *bytes = find(name))
      kept.set(name, *bytes);
  const std::string *digest = find(hash);
  std::string streams[ContainerStream + 1];
  streams[IdentityStream] =
      encodeIdentity(digest ? *digest : std::string(pdbHashSize, 0));
  streams[ContainerStream] = kept.encode();
  return encodeStreams(streams);
}

bool isPDB(StringRef bytes) {
  return bytes.starts_with({msf::Magic, sizeof(msf::Magic)});
}

static llvm::Error readStream(const llvm::pdb::PDBFile &file, PDBStream index,
                              std::string &bytes) {
  auto stream = file.safelyCreateIndexedStream(index);
  if (!stream)
    return stream.takeError();
  // A damaged directory may name one block again and again.
  if ((*stream)->getLength() > file.getFileSize())
    return llvm::createStringError("a stream is larger than the file");
  ArrayRef<uint8_t> view;
  if (llvm::Error error = (*stream)->readBytes(0, (*stream)->getLength(), view))
    return error;
  bytes = llvm::toStringRef(view);
  return llvm::Error::success();
}

llvm::Expected<PDBContents> readPDB(StringRef file) {
  llvm::BumpPtrAllocator allocator;
  llvm::pdb::PDBFile pdb(
      "",
      std::make_unique<llvm::BinaryByteStream>(file, llvm::endianness::little),
      allocator);
  PDBContents contents;
  std::string identity;
  if (llvm::errorToBool(pdb.parseFileHeaders()) ||
      llvm::errorToBool(pdb.parseStreamData()) ||
      llvm::errorToBool(readStream(pdb, IdentityStream, identity)) ||
      llvm::errorToBool(readStream(pdb, ContainerStream, contents.container)) ||
      identity.size() < pdbHashOffset + pdbHashSize)
    return llvm::createStringError("the PDB is damaged, or is no shader's");
  contents.hash = identity.substr(pdbHashOffset, pdbHashSize);
  return contents;
}

} // namespace mlir::hlslres
