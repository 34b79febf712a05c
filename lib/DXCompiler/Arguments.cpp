// A command line that is built up word by word.

#include "Arguments.h"

#include "Blob.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlir::hlslres::dxc {

Ref<Arguments> Arguments::build(Wide name, Wide entry, Wide profile,
                                Wide *arguments, uint32_t numArguments,
                                const Define *defines, uint32_t numDefines) {
  Ref<Arguments> built(new Arguments);
  if (name && *name)
    built->append(name);
  if (isFailure(built->add(arguments, numArguments)) ||
      isFailure(built->addDefines(defines, numDefines)))
    return Ref<Arguments>();
  // Last, since they override the same flags among the arguments.
  for (auto [flag, value] : {std::pair(L"-E", entry), {L"-T", profile}}) {
    if (value && *value) {
      built->append(flag);
      built->append(value);
    }
  }
  return built;
}

void Arguments::append(std::wstring word) {
  pointers.push_back(words.emplace_back(std::move(word)).c_str());
}

Status Arguments::add(Wide *arguments, uint32_t count) {
  if (count && !arguments)
    return Status::InvalidArgument;
  for (Wide word : std::vector<Wide>(arguments, arguments + count))
    append(word ? word : L"");
  return Status::Ok;
}

Status Arguments::addUTF8(const char **arguments, uint32_t count) {
  if (count && !arguments)
    return Status::InvalidArgument;
  for (const char *word : llvm::ArrayRef(arguments, count))
    append(toWide(word));
  return Status::Ok;
}

Status Arguments::addDefines(const Define *defines, uint32_t count) {
  if (count && !defines)
    return Status::InvalidArgument;
  for (auto [name, value] : llvm::ArrayRef(defines, count)) {
    if (!name)
      return Status::InvalidArgument;
    append(L"-D");
    append(value ? std::wstring(name) + L"=" + value : name);
  }
  return Status::Ok;
}

Status createArguments(const Guid &wanted, void **object) {
  return (new Arguments)->handOver(wanted, object);
}

} // namespace mlir::hlslres::dxc
