// Takes a container apart, and puts its parts together and signs them.

#include "HLSLRes/Target/DXIL/ContainerParts.h"

#include "Digest.h"
#include "Parts.h"
#include "llvm/Support/Endian.h"

namespace mlir::hlslres {

namespace dxbc = llvm::dxbc;

llvm::Error
ContainerParts::forEach(StringRef container,
                        function_ref<void(StringRef, StringRef)> visit) {
  if (container.size() < sizeof(dxbc::Header) || !container.starts_with("DXBC"))
    return llvm::createStringError("it is no DXIL container");
  auto holds = [&](uint64_t at, uint64_t size) {
    return at + size <= container.size();
  };
  auto readWord = [&](uint64_t at) -> uint64_t {
    return llvm::support::endian::read32le(container.data() + at);
  };
  auto damaged = [] {
    return llvm::createStringError("the container is cut short or damaged");
  };
  uint64_t numParts = readWord(offsetof(dxbc::Header, PartCount));
  uint64_t end = sizeof(dxbc::Header) + numParts * sizeof(uint32_t);
  if (!holds(0, end))
    return damaged();
  for (uint64_t index : llvm::seq(numParts)) {
    uint64_t at = readWord(sizeof(dxbc::Header) + index * sizeof(uint32_t));
    uint64_t start = at + sizeof(dxbc::PartHeader);
    if (at < end || !holds(0, start))
      return damaged();
    end = start + readWord(at + offsetof(dxbc::PartHeader, Size));
    if (!holds(0, end))
      return damaged();
    visit(container.substr(at, 4), container.slice(start, end));
  }
  return llvm::Error::success();
}

llvm::Expected<ContainerParts> ContainerParts::parse(StringRef container) {
  ContainerParts result;
  if (llvm::Error error =
          forEach(container, [&](StringRef name, StringRef bytes) {
            result.parts.push_back({name.str(), bytes.str()});
          }))
    return error;
  return result;
}

const std::string *ContainerParts::find(StringRef name) const {
  auto found =
      llvm::find_if(parts, [&](const Part &part) { return part.name == name; });
  return found == parts.end() ? nullptr : &found->bytes;
}

void ContainerParts::set(StringRef name, StringRef bytes) {
  for (Part &part : parts)
    if (part.name == name)
      return (void)part.bytes.assign(bytes);
  parts.push_back({name.str(), bytes.str()});
}

void ContainerParts::erase(StringRef name) {
  llvm::erase_if(parts, [&](const Part &part) { return part.name == name; });
}

static void appendPart(dxil::Bytes &bytes, StringRef name, StringRef contents) {
  bytes.append(name.begin(), name.end());
  dxil::appendWord(bytes, contents.size());
  bytes.append(contents.begin(), contents.end());
}

std::string ContainerParts::encode() const {
  // Parts touch, and old validators forbid padding a signature. Such parts go
  // last, since readers such as LLVM's expect the others to be aligned. The
  // validator wants private data behind them all.
  auto ordered = llvm::to_vector(llvm::make_pointer_range(parts));
  auto getRank = [](const Part *part) {
    return std::pair(part->name == part_names::privateData,
                     part->bytes.size() % sizeof(uint32_t) != 0);
  };
  llvm::stable_sort(ordered, [&](const Part *a, const Part *b) {
    return getRank(a) < getRank(b);
  });

  SmallVector<uint32_t> offsets;
  uint32_t size = sizeof(dxbc::Header) + parts.size() * sizeof(uint32_t);
  for (const Part *part : ordered) {
    offsets.push_back(size);
    size += sizeof(dxbc::PartHeader) + part->bytes.size();
  }
  dxbc::Header header{};
  llvm::copy(StringRef("DXBC"), header.Magic);
  header.Version = {1, 0};
  header.FileSize = size;
  header.PartCount = parts.size();

  dxil::Bytes container;
  container.reserve(size);
  dxil::appendRecord(container, header);
  dxil::appendRecords(container, ArrayRef(offsets));
  for (const Part *part : ordered)
    appendPart(container, part->name, part->bytes);
  StringRef bytes = llvm::toStringRef(ArrayRef(container));
  llvm::copy(
      computeContainerDigest(bytes.drop_front(offsetof(dxbc::Header, Version))),
      container.begin() + offsetof(dxbc::Header, FileHash));
  return bytes.str();
}

std::string ContainerParts::encodeReflection() const {
  dxil::Bytes bytes;
  for (StringRef name : {part_names::reflection, part_names::runtimeData})
    if (const std::string *contents = find(name))
      appendPart(bytes, name, *contents);
  return {bytes.begin(), bytes.end()};
}

llvm::Expected<ContainerParts>
ContainerParts::parseReflection(StringRef bytes) {
  ContainerParts result;
  while (bytes.size() >= sizeof(dxbc::PartHeader)) {
    size_t size = llvm::support::endian::read32le(
        bytes.data() + offsetof(dxbc::PartHeader, Size));
    StringRef rest = bytes.drop_front(sizeof(dxbc::PartHeader));
    if (size > rest.size())
      return llvm::createStringError("the reflection is cut short or damaged");
    result.parts.push_back(
        {bytes.take_front(4).str(), rest.take_front(size).str()});
    bytes = rest.drop_front(size);
  }
  return result;
}

} // namespace mlir::hlslres
