// Shows the parts of a container.

#include "Blob.h"
#include "HLSLRes/Target/DXIL/ContainerParts.h"
#include "Reflection/Reflection.h"
#include "llvm/Support/Endian.h"

namespace mlir::hlslres::dxc {

namespace {

class ContainerReflection final
    : public Object<ContainerReflection, IContainerReflection> {
  Status load(IBlob *blob) override {
    parts.clear();
    container = Ref<IBlob>::share(blob);
    auto add = [&](StringRef name, StringRef bytes) {
      parts.emplace_back(llvm::support::endian::read32le(name.data()), bytes);
    };
    if (!blob || !llvm::errorToBool(
                     ContainerParts::forEach(getBytes(describe(*blob)), add)))
      return Status::Ok;
    load(nullptr);
    return Status::InvalidArgument;
  }
  Status getNumParts(uint32_t *count) override {
    return container ? give(count, parts.size()) : Status::NotReady;
  }
  Status getPartName(uint32_t index, uint32_t *name) override {
    return index < parts.size() ? give(name, parts[index].first)
                                : Status::OutOfBounds;
  }
  Status getPartContents(uint32_t index, IBlob **contents) override {
    return give(contents,
                index < parts.size() ? Blob::pin(parts[index].second,
                                                 UnknownPage, container.get())
                                     : Ref<Blob>(),
                Status::OutOfBounds);
  }
  Status findPart(uint32_t name, uint32_t *index) override {
    for (auto [place, part] : llvm::enumerate(parts))
      if (part.first == name)
        return give(index, place);
    return Status::NotFound;
  }
  Status reflectPart(uint32_t index, const Guid &wanted,
                     void **reflection) override {
    return index < parts.size() ? reflect(getBytes(describe(*container.get())),
                                          wanted, reflection)
                                : Status::OutOfBounds;
  }

  Ref<IBlob> container;
  std::vector<std::pair<uint32_t, StringRef>> parts;
};

} // namespace

Status createContainerReflection(const Guid &wanted, void **object) {
  return (new ContainerReflection)->handOver(wanted, object);
}

} // namespace mlir::hlslres::dxc
