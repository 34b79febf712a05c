// Reads the parts PSV0 and ISG1. LLVM's reader refuses DXC's newer PSV0.

#include "Container.h"

#include "Runtime/Job/Job.h"
#include "llvm/BinaryFormat/DXContainer.h"

#include <cstring>

using namespace llvm;
using namespace runner;

template <typename T>
static T readAt(StringRef bytes, size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T))
    fail("the container is cut short");
  T value;
  std::memcpy(static_cast<void *>(&value), bytes.data() + offset, sizeof(T));
  return value;
}

static StringRef findPart(StringRef container, StringRef name) {
  auto header = readAt<dxbc::Header>(container, 0);
  for (uint32_t index = 0; index < header.PartCount; ++index) {
    auto offset = readAt<uint32_t>(container, sizeof(header) + 4 * index);
    auto part = readAt<dxbc::PartHeader>(container, offset);
    if (part.getName() == name)
      return container.substr(offset + sizeof(part), part.Size);
  }
  fail("the container has no part " + name);
}

static char getRegisterClass(dxbc::PSV::ResourceType type) {
  using Type = dxbc::PSV::ResourceType;
  return type == Type::Sampler   ? 's'
         : type == Type::CBV     ? 'b'
         : type < Type::UAVTyped ? 't'
                                 : 'u';
}

Container::Container(StringRef path) : bytes(readFile(path)) {
  StringRef state = findPart(bytes, "PSV0");
  state = state.substr(4 + readAt<uint32_t>(state, 0));
  for (uint32_t index = 0; index < readAt<uint32_t>(state, 0); ++index) {
    auto binding = readAt<dxbc::PSV::v0::ResourceBindInfo>(
        state, 8 + index * readAt<uint32_t>(state, 4));
    ranges.push_back({getRegisterClass(binding.Type), binding.Space,
                      binding.LowerBound, binding.UpperBound});
  }

  StringRef signature = findPart(bytes, "ISG1");
  auto header = readAt<dxbc::ProgramSignatureHeader>(signature, 0);
  for (uint32_t index = 0; index < header.ParamCount; ++index) {
    using Element = dxbc::ProgramSignatureElement;
    auto element = readAt<Element>(signature, header.FirstParamOffset +
                                                  index * sizeof(Element));
    if (element.SystemValue == dxbc::D3DSystemValue::Undefined)
      inputs.push_back(
          {signature.substr(element.NameOffset).split('\0').first.str(),
           element.Index});
  }
}
