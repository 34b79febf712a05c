// A blob as a stream that can only be read.

#include "Blob.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::hlslres::dxc {

namespace {

class Stream final : public Object<Stream, IStream> {
public:
  explicit Stream(IBlob &blob)
      : owner(Ref<IBlob>::share(&blob)), bytes(getBytes(describe(blob))) {}

  void *find(const Guid &wanted) {
    return findAmong<IStream, ISequentialStream>(wanted);
  }

  Status read(void *data, Count size, Count *done) override {
    if (!data)
      return Status::NullPointer;
    StringRef taken = bytes.substr(position, size);
    llvm::copy(taken, static_cast<char *>(data));
    position += taken.size();
    give(done, taken.size());
    return taken.size() == size ? Status::Ok : Status::False;
  }
  Status seek(int64_t offset, uint32_t origin, uint64_t *place) override {
    const uint64_t origins[] = {0, position, bytes.size()};
    if (origin >= std::size(origins) || origins[origin] + offset > bytes.size())
      return Status::InvalidArgument;
    position = origins[origin] + offset;
    give(place, position);
    return Status::Ok;
  }
  Status getFacts(StreamFacts *facts, uint32_t) override {
    constexpr uint32_t streamKind = 2;
    return give(facts, StreamFacts{nullptr, streamKind, bytes.size(), {}});
  }

  // DXC's stream of a blob has none of these either.
  Status write(const void *, Count, Count *) override { return absent; }
  Status setSize(uint64_t) override { return absent; }
  Status copyTo(IStream *, uint64_t, uint64_t *, uint64_t *) override {
    return absent;
  }
  Status commit(uint32_t) override { return absent; }
  Status revert() override { return absent; }
  Status lock(uint64_t, uint64_t, uint32_t) override { return absent; }
  Status unlock(uint64_t, uint64_t, uint32_t) override { return absent; }
  Status clone(IStream **) override { return absent; }

private:
  static constexpr Status absent = Status::NotImplemented;

  Ref<IBlob> owner;
  StringRef bytes;
  uint64_t position = 0;
};

} // namespace

Ref<IStream> openStream(IBlob &blob) { return Ref<IStream>(new Stream(blob)); }

} // namespace mlir::hlslres::dxc
