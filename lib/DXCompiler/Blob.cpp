// Bytes and text, as DXC's interfaces pass them.

#include "Blob.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

namespace mlir::hlslres::dxc {

Ref<Blob> Blob::pin(StringRef bytes, uint32_t codePage, IUnknown *owner) {
  Ref<Blob> blob(new Blob);
  blob->bytes = bytes;
  blob->codePage = codePage;
  blob->owner = Ref<IUnknown>::share(owner);
  return blob;
}

Ref<Blob> Blob::copy(StringRef bytes, uint32_t codePage) {
  Ref<Blob> blob = pin({}, codePage, nullptr);
  blob->bytes = blob->narrow = bytes.str();
  return blob;
}

Ref<Blob> Blob::fromText(StringRef text, CodePage codePage) {
  Ref<Blob> blob = copy(codePage == WidePage ? "" : text, codePage);
  blob->isText = true;
  size_t length = text.size();
  const void *characters = blob->narrow.c_str();
  if (codePage == WidePage) {
    blob->wide = toWide(text);
    length = blob->wide.size();
    characters = blob->wide.c_str();
  }
  // Callers take a size other than 0 to mean that there are messages.
  blob->bytes = {static_cast<const char *>(characters),
                 length ? (length + 1) * blob->getCharacterSize() : 0};
  return blob;
}

void *Blob::find(const Guid &wanted) {
  if (isText && wanted == (codePage == WidePage ? wideId : utf8Id))
    return static_cast<IBlobText *>(this);
  return findAmong<IBlob, IBlobEncoding>(wanted);
}

Status Blob::getEncoding(Bool *isKnown, uint32_t *page) {
  return page ? (*page = codePage, give(isKnown, codePage != UnknownPage))
              : Status::NullPointer;
}

size_t Blob::getLength() {
  return bytes.empty() ? 0 : bytes.size() / getCharacterSize() - 1;
}

Buffer describe(IBlob &blob) {
  Buffer buffer{blob.getPointer(), blob.getSize(), UnknownPage};
  // Room for a caller whose headers have the wider `BOOL`.
  Bool isKnown[sizeof(int)] = {};
  if (auto encoded = Ref<IBlobEncoding>::query(blob);
      encoded && (isFailure(encoded->getEncoding(isKnown, &buffer.codePage)) ||
                  !isKnown[0]))
    buffer.codePage = UnknownPage;
  return buffer;
}

std::optional<std::string> decode(const Buffer &buffer) {
  // The converters want aligned characters.
  std::string aligned = getBytes(buffer).str(), text;
  llvm::ArrayRef<char> bytes(aligned.data(), aligned.size());
  if (buffer.codePage == UTF32Page) {
    if (bytes.size() % 4 || !llvm::convertUTF32ToUTF8String(bytes, text))
      return std::nullopt;
  } else if (buffer.codePage == UTF16Page ||
             llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, text))
      return std::nullopt;
  } else {
    text = std::move(aligned);
  }
  StringRef plain = StringRef(text).rtrim('\0');
  plain.consume_front("\xEF\xBB\xBF");
  return plain.str();
}

std::optional<std::string> toUTF8(Wide text) {
  std::string result;
  if (text && !llvm::convertWideToUTF8(text, result))
    return std::nullopt;
  return result;
}

std::wstring toWide(StringRef text) {
  std::wstring result;
  llvm::ConvertUTF8toWide(llvm::json::isUTF8(text) ? text.str()
                                                   : llvm::json::fixUTF8(text),
                          result);
  return result;
}

} // namespace mlir::hlslres::dxc
