// Bytes and text, as DXC's interfaces pass them.

#ifndef HLSLRES_LIB_DXCOMPILER_BLOB_H
#define HLSLRES_LIB_DXCOMPILER_BLOB_H

#include "Interfaces.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace mlir::hlslres::dxc {

using llvm::StringRef;

class Blob final : public Object<Blob, IBlobText> {
public:
  static Ref<Blob> copy(StringRef bytes, uint32_t codePage = UnknownPage);
  /// `bytes` must last as long as `owner`, or else as long as the blob.
  static Ref<Blob> pin(StringRef bytes, uint32_t codePage, IUnknown *owner);
  /// From UTF-8, with a terminator. `codePage` is `UTF8Page` or `WidePage`.
  static Ref<Blob> fromText(StringRef text, CodePage codePage);

  void *find(const Guid &wanted);

  void *getPointer() override { return const_cast<char *>(bytes.data()); }
  size_t getSize() override { return bytes.size(); }
  Status getEncoding(Bool *isKnown, uint32_t *page) override;
  const void *getString() override { return bytes.data(); }
  size_t getLength() override;

private:
  size_t getCharacterSize() const {
    return codePage == WidePage ? sizeof(wchar_t) : 1;
  }

  StringRef bytes;
  uint32_t codePage = UnknownPage;
  bool isText = false;
  std::string narrow;
  std::wstring wide;
  Ref<IUnknown> owner;
};

inline StringRef getBytes(const Buffer &buffer) {
  return {static_cast<const char *>(buffer.data),
          buffer.data ? buffer.size : 0};
}

/// The blob's bytes, and the code page that it names, if any.
Buffer describe(IBlob &blob);

/// Reads the blob from its start, and keeps it alive.
Ref<IStream> openStream(IBlob &blob);

/// UTF-8 without terminators and without a byte-order mark; none if the text is
/// not what its code page says.
std::optional<std::string> decode(const Buffer &text);

/// None for a string that is no Unicode. Null counts as empty.
std::optional<std::string> toUTF8(Wide text);
std::wstring toWide(StringRef text);

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_BLOB_H
