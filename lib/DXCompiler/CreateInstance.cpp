// The two functions that libdxcompiler exports.

#include "Interfaces.h"

using namespace mlir::hlslres::dxc;

// NOLINTBEGIN(readability-identifier-naming): DXC has named them.

extern "C" Status DxcCreateInstance(const Guid &kind, const Guid &wanted,
                                    void **object) {
  constexpr std::pair<Guid, Status (*)(const Guid &, void **)> classes[] = {
      {{0x73E22D93, 0xE6CE, 0x47F3, 0xB5BFF0664F39C1B0}, createCompiler},
      {{0x6245D6AF, 0x66E0, 0x48FD, 0x80B44D271796748C}, createUtils},
      {{0x3E56AE82, 0x224D, 0x470F, 0xA1A1FE3016EE9F9D}, createArguments},
      {{0xB9F54489, 0x55B8, 0x400C, 0xBA3A1675E4728B91},
       createContainerReflection}};
  for (const auto &[id, create] : classes)
    if (kind == id)
      return create(wanted, object);
  return give(object, Ref<IUnknown>(), Status::NoSuchClass);
}

/// The allocator is not used.
extern "C" Status DxcCreateInstance2(IMalloc *, const Guid &kind,
                                     const Guid &wanted, void **object) {
  return DxcCreateInstance(kind, wanted, object);
}

// NOLINTEND(readability-identifier-naming)
