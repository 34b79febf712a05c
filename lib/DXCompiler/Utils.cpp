// DXC's helper object: blobs, files, arguments and the parts of containers.

#include "Arguments.h"
#include "Blob.h"
#include "HLSLRes/Target/DXIL/ContainerParts.h"
#include "Reflection/Reflection.h"
#include "Support/ReadFiles.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::hlslres::dxc {

static Status readBlob(Wide path, uint32_t codePage, Ref<Blob> &blob) {
  std::optional<std::string> name = toUTF8(path);
  if (!path || !name)
    return Status::InvalidArgument;
  auto file = readFile(*name);
  if (!file) {
    llvm::consumeError(file.takeError());
    return llvm::sys::fs::is_regular_file(*name) ? Status::Failure
                                                 : Status::FileNotFound;
  }
  blob = Blob::copy((*file)->getBuffer(), codePage);
  return Status::Ok;
}

static Status convert(IBlob *blob, CodePage codePage, IBlobText **result) {
  if (!blob)
    return Status::InvalidArgument;
  std::optional<std::string> text = decode(describe(*blob));
  return give(result, text ? Blob::fromText(*text, codePage) : Ref<Blob>(),
              Status::BadText);
}

namespace {

class FileIncludes final : public Object<FileIncludes, IIncludeHandler> {
  Status loadSource(Wide path, IBlob **source) override {
    Ref<Blob> blob;
    Status status = readBlob(path, UnknownPage, blob);
    return give(source, std::move(blob), status);
  }
};

class Utils final : public Object<Utils, IUtils, ILibrary> {
  /// No memory of ours ever reaches the caller's allocator.
  Status setMalloc(IMalloc *) override { return Status::NotImplemented; }

  Status slice(IBlob *whole, uint32_t offset, uint32_t size,
               IBlob **part) override {
    if (!whole || uint64_t(offset) + size > whole->getSize())
      return Status::InvalidArgument;
    Buffer buffer = describe(*whole);
    return give(part, Blob::pin(getBytes(buffer).substr(offset, size),
                                buffer.codePage, whole));
  }
  Status pin(const void *data, uint32_t size, uint32_t codePage,
             IBlobEncoding **blob) override {
    return give(blob, Blob::pin(getBytes({data, size}), codePage, nullptr));
  }
  Status copy(const void *data, uint32_t size, uint32_t codePage,
              IBlobEncoding **blob) override {
    return give(blob, Blob::copy(getBytes({data, size}), codePage));
  }
  Status move(const void *data, IMalloc *allocator, uint32_t size,
              uint32_t codePage, IBlobEncoding **blob) override {
    if (!allocator || !blob)
      return Status::InvalidArgument;
    Status status = copy(data, size, codePage, blob);
    allocator->free(const_cast<void *>(data));
    return status;
  }
  Status loadFile(Wide path, uint32_t *codePage,
                  IBlobEncoding **result) override {
    Ref<Blob> blob;
    Status status = readBlob(path, codePage ? *codePage : UnknownPage, blob);
    return give(result, std::move(blob), status);
  }

  Status createStream(IBlob *blob, IStream **stream) override {
    return give(stream, blob ? openStream(*blob) : Ref<IStream>(),
                Status::InvalidArgument);
  }
  Status readPDB(IBlob *pdb, IBlob **hash, IBlob **container) override {
    std::optional<PDBContents> contents = llvm::expectedToOptional(
        hlslres::readPDB(pdb ? getBytes(describe(*pdb)) : ""));
    give(hash, contents ? Blob::copy(contents->hash) : Ref<Blob>());
    return give(container,
                contents ? Blob::copy(contents->container) : Ref<Blob>(),
                Status::Failure);
  }

  Status createIncludeHandler(IIncludeHandler **handler) override {
    return give(handler, Ref(new FileIncludes));
  }
  Status convertToUTF8(IBlob *blob, IBlobText **text) override {
    return convert(blob, UTF8Page, text);
  }
  Status convertToWide(IBlob *blob, IBlobText **text) override {
    return convert(blob, WidePage, text);
  }

  Status getPart(const Buffer *container, uint32_t wanted, void **data,
                 uint32_t *size) override {
    if (!container || !data || !size)
      return Status::InvalidArgument;
    *data = nullptr;
    *size = 0;
    auto take = [&](StringRef name, StringRef bytes) {
      if (llvm::support::endian::read32le(name.data()) != wanted)
        return;
      *data = const_cast<char *>(bytes.data());
      *size = bytes.size();
    };
    if (llvm::errorToBool(ContainerParts::forEach(getBytes(*container), take)))
      return Status::BadContainer;
    return *data ? Status::Ok : Status::MissingPart;
  }
  Status createReflection(const Buffer *data, const Guid &wanted,
                          void **reflection) override {
    return data ? reflect(getBytes(*data), wanted, reflection)
                : Status::InvalidArgument;
  }
  Status buildArguments(Wide name, Wide entry, Wide profile, Wide *arguments,
                        uint32_t numArguments, const Define *defines,
                        uint32_t numDefines, IArguments **built) override {
    return give(built,
                Arguments::build(name, entry, profile, arguments, numArguments,
                                 defines, numDefines),
                Status::InvalidArgument);
  }
};

} // namespace

Status createUtils(const Guid &wanted, void **object) {
  return (new Utils)->handOver(wanted, object);
}

} // namespace mlir::hlslres::dxc
